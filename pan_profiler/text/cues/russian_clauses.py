"""The grammar of a Russian clause: which word is its predicate, and which its subject."""

from functools import lru_cache

from pan_profiler.text.cues.morphology import analyse

Tokens = list[str]

BREAKS = frozenset(",;:()—–-")
OTHER_SUBJECTS = frozenset(
    """ты он она оно они мы вы кто кто-то кто-нибудь никто который которая каждый каждая тот та
    один одна другой другая спасибо""".split()
)
# Whether each is feminine.
SELF = {"сам": False, "сама": True, "один": False, "одна": True}
_PREPOSITIONS = frozenset(
    """в во на с со к ко у о об обо от из за по до для без над под при про через около возле после
    перед между среди из-за из-под кроме вокруг ради вместо мимо против вдоль""".split()
)
_PAST_ENDINGS = ("л", "ла", "лся", "лась", "мог", "ес", "ек", "ык", "рз", "рос")
# Predicates that people use of themselves with no pronoun: "Рада тебя видеть".
_PERSONAL = frozenset(
    """рад рада уверен уверена согласен согласна благодарен благодарна доволен довольна счастлив
    счастлива признателен признательна виноват виновата удивлен удивлена должен должна убежден
    убеждена разочарован разочарована вынужден вынуждена""".split()
)
# A span of time is an adverbial, unless it is what passed or began.
_SPANS = frozenset("раз день год месяц вечер час семестр".split())
_PASSING = frozenset("был прошел начался закончился наступил выдался пролетел подошел".split())
_REACH = 6


@lru_cache(maxsize=200_000)
def shows_gender(token: str) -> bool:
    """Whether a word can be a past verb or a personal predicate."""
    return (token in _PERSONAL or token.endswith(_PAST_ENDINGS)) and analyse(
        token
    ).agrees is not None


def is_predicate(tokens: Tokens, index: int) -> bool:
    """Whether a word is, where it stands, a predicate that shows a gender."""
    token = tokens[index]
    if not shows_gender(token) or _after_preposition(tokens, index):
        return False
    if token in _PERSONAL or analyse(token).likely_verb:
        return True
    # Начала is more often a noun, but not before an infinitive.
    following = tokens[index + 1 : index + 2]
    return token.startswith("начал") and any(analyse(word).infinitive for word in following)


def ends_clause(tokens: Tokens, index: int) -> bool:
    return tokens[index + 1 : index + 2] in ([], [","])


def predicate_of(tokens: Tokens, pronoun: int) -> int | None:
    """The index of the predicate of я: the next in its clause, or else the word before it."""
    predicate = _predicate_after(tokens, pronoun)
    if predicate is None and pronoun and is_predicate(tokens, pronoun - 1):
        return pronoun - 1
    return predicate


def is_subject(clause: Tokens, index: int, verb: int, feminine: bool) -> bool:
    """Whether a word can be the subject of a verb of that gender."""
    token = clause[index]
    if index == verb or token in _PREPOSITIONS or _after_preposition(clause, index):
        return False
    if token.isascii():  # A foreign name, or a quoted title.
        return index < verb
    word = analyse(token)
    if feminine not in word.subjects:
        return False
    if token in _SPANS:
        return clause[verb] in _PASSING
    if word.accusative:  # Then it may be an object instead, of the verb or of a preposition.
        is_object = index > verb and analyse(clause[verb]).transitive
        return not is_object and not (index and _after_preposition(clause, index - 1))
    return True


def _predicate_after(tokens: Tokens, pronoun: int) -> int | None:
    in_comparison = pronoun and tokens[pronoun - 1] in ("как", "чем")
    for index in range(pronoun + 1, min(pronoun + 1 + _REACH, len(tokens))):
        token = tokens[index]
        if token in BREAKS:
            # An aside right after the pronoun does not end its clause: "я, конечно, знала".
            is_aside = token == "," and index - pronoun <= 4 and tokens[pronoun + 1] == ","
            if in_comparison or not is_aside:
                return None
        elif token in SELF:
            if token.startswith("сам") or ends_clause(tokens, index):
                return index
        elif token in OTHER_SUBJECTS or (analyse(token).person and index > pronoun + 1):
            return None
        elif _can_be_predicate(token) and not _after_preposition(tokens, index):
            return index
    return None


def _can_be_predicate(token: str) -> bool:
    """Of any tense. The future of "to be" is passed over for what follows: "я буду рада"."""
    word = analyse(token)
    return (word.finite or word.likely_short or token in _PERSONAL) and token != "буду"


def _after_preposition(tokens: Tokens, index: int) -> bool:
    return index > 0 and tokens[index - 1] in _PREPOSITIONS
