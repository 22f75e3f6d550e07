"""What a Russian word can be, over all of pymorphy3's parses."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from pan_profiler.text.partners import RUSSIAN_PARTNER

_GENDERS = {"masc": False, "femn": True}


@dataclass(frozen=True)
class Word:
    """A gender is True for feminine.

    `agrees` is the gender of a past verb or short adjective. `subjects` are the genders in which
    the word can be a nominative singular noun, and `person` says that it surely is an animate one.
    """

    agrees: bool | None = None
    likely_verb: bool = False
    likely_short: bool = False
    finite: bool = False
    first_person: bool = False
    transitive: bool = False
    subjects: frozenset[bool] = frozenset()
    person: bool = False
    accusative: bool = False
    infinitive: bool = False


@lru_cache(maxsize=200_000)
def analyse(token: str) -> Word:
    if not "а" <= token[0] <= "я" or len(token) > 30:
        return Word()
    if token == RUSSIAN_PARTNER:
        return Word(subjects=frozenset({False, True}), person=True)
    # The first parse of рада, села or загуглила is a noun, so every parse counts.
    parses = [(parse.tag.grammemes, parse.score) for parse in _analyser().parse(token)]

    def chance(*grammemes: str) -> float:
        return float(sum(score for tag, score in parses if tag.issuperset(grammemes)))

    def genders(*kinds: set[str]) -> list[bool]:
        tags = [tag for tag, _ in parses if "Abbr" not in tag and any(map(tag.issuperset, kinds))]
        return [
            feminine
            for tag in tags
            for gender, feminine in _GENDERS.items()
            if gender in tag or "ms-f" in tag
        ]

    return Word(
        agrees=next(iter(genders({"VERB", "past"}) or genders({"ADJS"}, {"PRTS"})), None),
        likely_verb=chance("VERB") >= 0.3,
        likely_short=chance("ADJS") + chance("PRTS") >= 0.3,
        finite=chance("VERB", "indc") > 0,
        first_person=chance("VERB", "1per", "sing") >= 0.3,
        transitive=chance("VERB", "tran") > 0,
        subjects=frozenset(genders({"NOUN", "nomn", "sing"}) if chance("NOUN") >= 0.3 else ()),
        person=chance("NOUN", "nomn", "anim") >= 0.5,
        accusative=chance("NOUN", "accs") > 0,
        infinitive=chance("INFN") >= 0.5,
    )


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
