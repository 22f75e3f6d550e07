"""What the cue finders of all languages share."""

import re
from dataclasses import dataclass
from enum import IntEnum

_QUOTATIONS = (re.compile(r"«[^«»\n]*+»"), re.compile(r'"[^"\n]*+"'))


class Kind(IntEnum):
    """How sure a cue is: an explicit first person, a likely one, or only a tendency."""

    SURE = 0
    LIKELY = 1
    HINT = 2


@dataclass(frozen=True)
class Cue:
    word: str
    value: str
    kind: Kind


def gender_cue(word: str, feminine: bool, kind: Kind) -> Cue:
    return Cue(word, "female" if feminine else "male", kind)


def without_quotations(text: str) -> str:
    """Quoted speech is someone else's first person. An x keeps the place of a quoted title."""
    for pattern in _QUOTATIONS:
        text = pattern.sub(" x ", text)
    return text


def spaced(text: str) -> str:
    """In lower case, and with a space before each word that opens a line.

    A pattern can then open with a space, which is much faster to search for than a word boundary.
    """
    return " " + text.lower().replace("\n", " \n ")


def own_words(text: str) -> str:
    return spaced(without_quotations(text)).replace("¡", " ")
