"""First-person gender agreement in Russian, from pymorphy3's morphology."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from pan_profiler.text.cues import Cue, without_quotations

_SENTENCE = re.compile(r"[^.!?…\n]++[.!?…]*+")
_TOKEN = re.compile(r"[а-я]++(?:-[а-я]++)*+|[a-z@]\w*+|[,;:()—–-]")
# Direct speech without quotation marks: a line or sentence that opens with a dash.
_DIALOGUE = re.compile(r"^[ \t]*+[—–-][^\n]*+|(?<=:)[ \t]++[—–][^\n.!?]*+", re.MULTILINE)
_PAST_ENDING = re.compile(r"(?:л|ла|лся|лась|[гкзсбрх]|[гкзсбр]ся)$")
_BREAKS = frozenset(",;:()—–-")
_OTHER_PERSONS = frozenset(
    "ты он она оно они мы вы кто кто-то кто-нибудь никто который которая которое каждый".split()
)
# Predicates that people use of themselves with no pronoun: "Рада тебя видеть".
_PERSONAL = frozenset(
    """рад рада уверен уверена согласен согласна благодарен благодарна доволен довольна счастлив
    счастлива признателен признательна виноват виновата удивлен удивлена должен должна убежден
    убеждена разочарован разочарована вынужден вынуждена""".split()
)
_SELF = {"сам": False, "сама": True, "один": False, "одна": True}
_REACH = 6


@dataclass(frozen=True)
class _Word:
    """What a word can be, over all its parses. A gender is True for feminine."""

    past: bool | None = None
    short: bool | None = None
    surely_predicate: bool = False
    subjects: frozenset[str] = frozenset()
    surely_subject: bool = False
    first_person: bool = False
    finite: bool = False
    preposition: bool = False
    transitive: bool = False


def cues(text: str) -> Iterator[Cue]:
    """The words that agree with their writer. `text` has е for ё."""
    speaker = True  # Whether a subject left unsaid would be the writer.
    for sentence in _SENTENCE.findall(_DIALOGUE.sub("", without_quotations(text)).lower()):
        tokens = _TOKEN.findall(sentence)
        yield from _stated(tokens)
        if "я" in tokens:
            speaker = True
        elif speaker and not sentence.endswith("?"):
            yield from _unstated(tokens)
        if "я" not in tokens and ("он" in tokens or "она" in tokens):
            speaker = False
        elif not speaker and not {"мне", "меня", "мой", "моя"}.isdisjoint(tokens):
            speaker = True


def _stated(tokens: list[str]) -> Iterator[Cue]:
    """For each я, the predicate that follows in its clause, or else the one just before it."""
    for at, token in enumerate(tokens):
        if token != "я":
            continue
        place = _predicate_after(tokens, at)
        if place is None and at and _word(tokens[at - 1]).surely_predicate:
            place = at - 1
        if place is not None and (feminine := _gender(tokens[place])) is not None:
            yield Cue(tokens[place], feminine, stated=True)


def _predicate_after(tokens: list[str], pronoun: int) -> int | None:
    """The place of the predicate of я, which may be one without a gender."""
    comparison = pronoun and tokens[pronoun - 1] in ("как", "чем")
    for at in range(pronoun + 1, min(pronoun + 1 + _REACH, len(tokens))):
        token, word = tokens[at], _word(tokens[at])
        if token in _BREAKS:
            # An aside right after the pronoun does not end its clause: "я, конечно, знала".
            aside = token == "," and at - pronoun <= 4 and tokens[pronoun + 1] == ","
            if comparison or not aside:
                return None
        elif token in _OTHER_PERSONS or (word.surely_subject and at > pronoun + 1):
            return None
        elif (
            not _word(tokens[at - 1]).preposition
            and (word.finite or word.first_person or token in _PERSONAL or token in _SELF)
        ) or (word.short is not None and word.surely_predicate):
            return at
    return None


def _unstated(tokens: list[str]) -> Iterator[Cue]:
    """The first predicate of a sentence, if no word before it or in its clause is its subject."""
    at = next((i for i, t in enumerate(tokens) if _may_agree(t) and _is_predicate(tokens, i)), None)
    if at is None:
        return
    feminine = _gender(tokens[at])
    end = next((i for i in range(at, len(tokens)) if tokens[i] in _BREAKS), len(tokens))
    for place, token in enumerate(tokens[:end]):
        word = _word(token)
        if token in _OTHER_PERSONS or (place < at and token.isascii() and token not in _BREAKS):
            return
        if place == at or _governed(tokens, place):
            continue
        # After a transitive verb, a form that can be either case is taken for the object.
        is_object = place > at and _word(tokens[at]).transitive and not word.surely_subject
        if ("femn" if feminine else "masc") in word.subjects and not is_object:
            return
    if feminine is not None:
        yield Cue(tokens[at], feminine, stated=False)


def _may_agree(token: str) -> bool:
    return token in _PERSONAL or bool(_PAST_ENDING.search(token))


def _is_predicate(tokens: list[str], at: int) -> bool:
    word = _word(tokens[at])
    verb = word.past is not None and word.surely_predicate
    return (verb or tokens[at] in _PERSONAL) and not (at and _word(tokens[at - 1]).preposition)


def _governed(tokens: list[str], at: int) -> bool:
    near = tokens[max(at - 2, 0) : at]
    return not _word(tokens[at]).surely_subject and any(_word(t).preposition for t in near)


def _gender(token: str) -> bool | None:
    word = _word(token)
    return _SELF.get(token, word.short if word.past is None else word.past)


@lru_cache(maxsize=200_000)
def _word(token: str) -> _Word:
    if token in _BREAKS or token.isascii() or len(token) > 30:
        return _Word()
    parses = _analyser().parse(token)
    tags = [parse.tag.grammemes for parse in parses]

    def likelihood(*wanted: str) -> float:
        return float(sum(p.score for p in parses if p.tag.grammemes.issuperset(wanted)))

    def gender(*kinds: set[str]) -> bool | None:
        found = [t for t in tags if t & {"masc", "femn"} and any(kind <= t for kind in kinds)]
        return "femn" in found[0] if found else None

    nouns = [tag for tag in tags if {"NOUN", "nomn", "sing"} <= tag and "Abbr" not in tag]
    subjects = {g for t in nouns for g in ("masc", "femn") if g in t or "ms-f" in t}
    return _Word(
        # The first parse of рада, села or загуглила is a noun, so every parse counts.
        past=gender({"VERB", "past"}),
        short=gender({"ADJS"}, {"PRTS"}),
        surely_predicate=likelihood("VERB") + likelihood("ADJS") + likelihood("PRTS") >= 0.3,
        subjects=frozenset(subjects if likelihood("NOUN") >= 0.3 else ()),
        surely_subject=likelihood("NOUN", "nomn", "anim") >= 0.7,
        first_person=any({"VERB", "1per"} <= tag for tag in tags),
        finite=any("VERB" in tag and "impr" not in tag for tag in tags),
        preposition="PREP" in tags[0],
        transitive=any({"VERB", "tran"} <= tag for tag in tags),
    )


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
