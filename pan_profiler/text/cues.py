"""What the agreement finders of all languages share."""

import re
from dataclasses import dataclass

_QUOTATION = re.compile(r'«[^«»\n]*+»|“[^“”\n]*+”|„[^„“”\n]*+[“”]|"[^"\n]*+"')


@dataclass(frozen=True)
class Cue:
    """A word whose grammatical gender is its writer's. `stated` if the first person is explicit."""

    word: str
    feminine: bool
    stated: bool


def without_quotations(text: str) -> str:
    """Quoted speech is someone else's first person. A Latin name keeps its place as a subject."""
    return _QUOTATION.sub(" x ", text)
