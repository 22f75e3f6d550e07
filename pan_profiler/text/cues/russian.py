"""First-person gender agreement in Russian: past verbs and short adjectives."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue, without_quotations
from pan_profiler.text.cues.morphology import analyse

_SENTENCE = re.compile(r"[^.!?…\n]++[.!?…]*+")
_TOKEN = re.compile(r"[а-я]++(?:-[а-я]++)*+|[a-z]\w*+|[,;:()—–-]")
# Direct speech without quotation marks opens with a dash, or has its speaker after one.
_DIALOGUE = re.compile(r"^[—–-][^\n]*+|(?<=:) [—–][^\n.!?]*+", re.MULTILINE)
_REPORTED = re.compile(
    r"[,!?] ?[—–-] (?:рас|под|у)?(?:сказ|говор|заяв|отме[тч]|вспомина|призна|добав|поясн|объясн"
    r"|сообщ|черкн|точн|пишет|написал)\w* (?!я\b)"
)
_PAST_ENDINGS = ("л", "ла", "лся", "лась", "мог", "ес", "ек", "ык", "рз", "рос")
_GREETING = re.compile(r"(?:привет\w*|здравствуй\w*|дорог(?:ой|ая)|мил(?:ый|ая))\b[^.!?\n]{0,40}")
_PARTNER = re.compile(
    r"(?=[мс])\b(?:(мо\w{1,3} (?:муж(?:а|у|ем)?|парень|парня|парню)|с (?:моим |своим )?мужем)"
    r"|мо\w{1,2} (?:жен|девушк)(?:а|ы|и|е|у|ой)|с (?:моей |своей )?женой)\b"
)
_BREAKS = frozenset(",;:()—–-")
_MINE = frozenset("я мне меня мной".split())
_PRONOUNS = {"он": {False}, "она": {True}, "ты": {False, True}}
_OTHERS = frozenset(
    """ты он она оно они мы вы кто кто-то кто-нибудь никто который которая каждый каждая тот та
    один одна другой другая спасибо""".split()
)
# Predicates that people use of themselves with no pronoun: "Рада тебя видеть".
_PERSONAL = frozenset(
    """рад рада уверен уверена согласен согласна благодарен благодарна доволен довольна счастлив
    счастлива признателен признательна виноват виновата удивлен удивлена должен должна убежден
    убеждена разочарован разочарована вынужден вынуждена""".split()
)
_SELF = {"сам": False, "сама": True, "один": False, "одна": True}
_ANCHORS = frozenset(("я", *_SELF))
# A span of time is an adverbial, unless it is what passed or began.
_SPANS = frozenset("раз день год месяц вечер час семестр".split())
_PASSING = frozenset("был прошел начался закончился наступил выдался пролетел подошел".split())
_ADDRESSES = dict.fromkeys("дорогая милая подруга подружка".split(), True) | dict.fromkeys(
    "дружище брат братан бро чувак старик".split(), False
)
_REACH = 6
_LONGEST_SENTENCE = 200


def gender_cues(text: str) -> Iterator[Cue]:
    text = without_quotations(text).lower()
    yield from _hints(text)
    # A text that is nothing but dashed lines is a list, not a report of what others said.
    text = _DIALOGUE.sub("", text).strip() or text
    others: set[bool] = set()  # The genders of third persons whom a verb could be about.
    for sentence in _SENTENCE.findall(text):
        tokens = _TOKEN.findall(sentence)
        if _REPORTED.search(sentence):
            others = {False, True}
            continue
        for start in range(0, len(tokens), _LONGEST_SENTENCE):
            part = tokens[start : start + _LONGEST_SENTENCE]
            stated = _stated(part)
            yield from stated.values()
            likely = list(_unstated(part, others, stated))
            yield from () if "?" in sentence else likely


def _stated(tokens: list[str]) -> dict[int, Cue]:
    """By place: for each я, the predicate that follows in its clause, or else the one before."""
    found = {}
    for at, token in [own for own in enumerate(tokens) if own[1] in _ANCHORS]:
        place = _predicate_after(tokens, at) if token == "я" else None
        if token == "я" and place is None and at and _is_predicate(tokens, at - 1):
            place = at - 1
        if token in _SELF and at and tokens[at + 1 : at + 2] in ([], [","]):
            place = at if analyse(tokens[at - 1]).first_person else None  # "Живу одна."
        if place is not None:
            feminine = _SELF.get(tokens[place], analyse(tokens[place]).agrees)
            if feminine is not None:
                found[place] = gender_cue(tokens[place], feminine, Kind.SURE)
    return found


def _predicate_after(tokens: list[str], pronoun: int) -> int | None:
    """The place of the predicate of я, which may be one without a gender."""
    comparison = pronoun and tokens[pronoun - 1] in ("как", "чем")
    for at in range(pronoun + 1, min(pronoun + 1 + _REACH, len(tokens))):
        token, word = tokens[at], analyse(tokens[at])
        if token in _BREAKS:
            # An aside right after the pronoun does not end its clause: "я, конечно, знала".
            aside = token == "," and at - pronoun <= 4 and tokens[pronoun + 1] == ","
            if comparison or not aside:
                return None
        elif token in ("сам", "сама") or (
            token in _SELF and tokens[at + 1 : at + 2] in ([], [","])
        ):
            return at
        elif (token in _OTHERS and token not in _SELF) or (word.person and at > pronoun + 1):
            return None
        elif (word.finite or word.likely_short or token in _PERSONAL) and not analyse(
            tokens[at - 1]
        ).preposition:
            return at
    return None


def _unstated(tokens: list[str], others: set[bool], stated: dict[int, Cue]) -> Iterator[Cue]:
    """Predicates with no subject in their clause, and no third person in view. Updates `others`."""
    edges = [-1, *[at for at, token in enumerate(tokens) if token in _BREAKS], len(tokens)]
    blocked = False
    for start, end in pairwise(edges):
        clause = tokens[start + 1 : end]
        if not _MINE.isdisjoint(clause):
            others.clear()
            blocked = blocked and "я" not in clause
        for token in _OTHERS.intersection(clause):
            blocked = True
            others.update(_PRONOUNS.get(token, ()))
        for at in [at for at, token in enumerate(clause) if _gendered(token)]:
            if start + 1 + at in stated or not _is_predicate(clause, at):
                continue
            feminine = bool(analyse(clause[at]).agrees)
            if subjects := [
                w for i, w in enumerate(clause) if _is_subject(clause, i, at, feminine)
            ]:
                others.update([feminine] if any(analyse(w).person for w in subjects) else [])
                blocked = True
            elif not blocked and feminine not in others:
                yield gender_cue(clause[at], feminine, Kind.LIKELY)


def _is_predicate(tokens: list[str], at: int) -> bool:
    return _gendered(tokens[at]) and not (at and analyse(tokens[at - 1]).preposition)


@lru_cache(maxsize=200_000)
def _gendered(token: str) -> bool:
    if token not in _PERSONAL and not token.endswith(_PAST_ENDINGS):
        return False
    word = analyse(token)
    return word.agrees is not None and (word.likely_verb or token in _PERSONAL)


def _is_subject(clause: list[str], at: int, verb: int, feminine: bool) -> bool:
    token, word = clause[at], analyse(clause[at])
    if token.isascii():  # A foreign name, or a quoted title.
        return at < verb and not (at and analyse(clause[at - 1]).preposition)
    if at == verb or feminine not in word.subjects:
        return False
    if token in _SPANS:
        return clause[verb] in _PASSING
    if word.accusative:  # Then it may be an object instead, of the verb or of a preposition.
        governed = any(analyse(other).preposition for other in clause[max(at - 2, 0) : at])
        return not governed and not (at > verb and analyse(clause[verb]).transitive)
    return not (at and analyse(clause[at - 1]).preposition)


def _hints(text: str) -> Iterator[Cue]:
    """Most people's partner is of the other gender, and the friend they write to of their own."""
    for found in _PARTNER.finditer(text):
        yield gender_cue(found[0].split()[-1], bool(found[1]), Kind.HINT)
    greeting = _GREETING.search(text[:80])
    for token in _TOKEN.findall(greeting[0]) if greeting else ():
        feminine = _ADDRESSES.get(token, analyse(token).name)
        if feminine is not None:
            yield gender_cue(token, feminine, Kind.HINT)
            break
