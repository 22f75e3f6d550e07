"""What the cue finders of all languages share."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from pan_profiler.text.word_search import WordSearch

# Matches where a line opens, after a mark of punctuation or an emoji, or before a capital.
CLAUSE_START = r"(?:(?<![^\n¡(.,;:!?])|(?<=[^\w\s] )|(?=(?-i:[A-Z][a-z])))"


class Kind(IntEnum):
    """How sure a cue is: an explicit first person, a likely one, or only a tendency.

    Saved models hold a weight for each kind, by its number.
    """

    SURE = 0
    LIKELY = 1
    HINT = 2


class Cue(NamedTuple):
    """A word in lower case, the class that it shows, and the name of the rule that says so."""

    word: str
    value: str
    kind: Kind
    rule: str


@dataclass(frozen=True)
class Rule:
    """A pattern whose one group is the cue, and whose matches open with one of `first_words`.

    It is named by an example of what it finds.
    """

    name: str
    kind: Kind
    first_words: str
    pattern: str


class RuleSet:
    """Rules that are searched for in one pass. Where two match, the earlier one counts."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules
        self._search = WordSearch(*((rule.first_words.split(), rule.pattern) for rule in rules))

    def matches(self, text: str) -> Iterator[tuple[Rule, str]]:
        """Each rule that fires, with its word in lower case."""
        for index, match in self._search.finditer(text):
            yield self._rules[index], match[1].lower()


def gender_cue(word: str, feminine: bool, kind: Kind, rule: str) -> Cue:
    return Cue(word, "female" if feminine else "male", kind, rule)
