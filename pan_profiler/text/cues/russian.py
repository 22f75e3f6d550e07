"""First-person gender agreement in Russian: past verbs and short adjectives."""

import re
from collections.abc import Iterator
from itertools import groupby

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue
from pan_profiler.text.cues.morphology import analyse
from pan_profiler.text.cues.russian_clauses import (
    BREAKS,
    OTHER_SUBJECTS,
    SELF,
    Tokens,
    ends_clause,
    is_predicate,
    is_subject,
    predicate_of,
    shows_gender,
)

_SENTENCE = re.compile(r"[^.!?…]++[.!?…]*+")
_TOKEN = re.compile(r"[а-я]++(?:-[а-я]++)*+|[a-z]\w*+|[,;:()—–-]")
# Direct speech without quotation marks opens with a dash, or has its speaker after one.
_DASHES = ("—", "–", "-")
_SPEECH_START = re.compile(r"[:.!?] [—–-] ?(?=[А-Я])|: [—–]")
_REPORTED = re.compile(
    r"[—–-](?:(?<=[,!?].)|(?<=[,!?] .)) (?:рас|под|у)?(?:сказ|говор|заяв|отме[тч]|вспомина|призна"
    r"|добав|поясн|объясн|сообщ|черкн|точн|пишет|написал|счита|подели|делит|отве[тч]|заключ)"
    r"\w*+(?! я\b)"
)
_SIGNATURE = re.compile(
    r"(?:^|[,.!] |пишет (?:тебе|вам) )(?P<yours>твой|твоя|ваш|ваша)"
    r" (?:\w++ ){0,2}(?P<name>\w++)[.!) ]*+$"
)
_ME = frozenset("мне меня мной".split())
_FIRST_PERSON = _ME | {"я"}
_ANCHORS = frozenset(("я", *SELF))
_THIRD_PERSON = frozenset("он его ему него нему ним она ее ей нее ней".split())
# What these verbs agree with is the thing felt, not the one who feels: "очень понравился".
_FELT = ("понрави", "нрави", "запомни", "надоел", "удал", "достал", "приснил")
_LONGEST_SENTENCE = 200
_LONGEST_SIGNATURE = 60
# Reading on would be slow and would change nothing once one gender is this many cues ahead.
_DECISIVE_LEAD = 10


def find(text: str) -> Iterator[Cue]:
    lead = 0
    for cue in _cues(text):
        yield cue
        lead += 1 if cue.value == "female" else -1
        if abs(lead) == _DECISIVE_LEAD:
            return


def _cues(text: str) -> Iterator[Cue]:
    lines = text.split("\n")
    # A text that is nothing but dashed lines is a list, not a report of what others said.
    narration = [line for line in lines if not line.startswith(_DASHES)] or lines
    reader = _Reader()
    for line in narration:
        has_dash = any(dash in line for dash in _DASHES)
        line = (_SPEECH_START.split(line, maxsplit=1)[0] if has_dash else line).lower()
        for sentence in _SENTENCE.findall(line):
            if has_dash and _REPORTED.search(sentence):
                reader.note_speaker()
            else:
                yield from reader.read(sentence)
        signature = _SIGNATURE.search(line, max(len(line) - _LONGEST_SIGNATURE, 0))
        if signature and analyse(signature["name"]).person:
            yours = signature["yours"]
            yield gender_cue(yours, yours in ("твоя", "ваша"), Kind.LIKELY, "Твоя Маша")


class _Reader:
    """Reads sentences in their order, and keeps track of who else a verb could be about."""

    def __init__(self) -> None:
        self._third_persons: set[bool] = set()  # Their genders, as whether each is feminine.
        self._addressing = False  # Whether the last sentence was about ты.
        self._first_person_lead = 0  # Sentences so far about я, less those about он or она.

    def note_speaker(self) -> None:
        """Someone's speech has been reported, and what follows may be about them."""
        self._third_persons = {False, True}

    def read(self, sentence: str) -> list[Cue]:
        tokens = _TOKEN.findall(sentence)[:_LONGEST_SENTENCE]
        words = set(tokens)
        self._first_person_lead += bool(words & _FIRST_PERSON)
        self._first_person_lead -= bool(words & _THIRD_PERSON)
        stated = _stated_cues(tokens) if words & _ANCHORS else []
        implied = []
        if any(map(shows_gender, words)):
            implied = list(self._implied_cues(tokens, {cue.word for cue in stated}))
        else:
            self._note_pronouns(words)
        self._addressing = "ты" in words and "я" not in words
        # A question is mostly about the reader, and a story about others goes on about them.
        if "?" in sentence or self._first_person_lead < 0:
            implied = []
        return stated + implied

    def _note_pronouns(self, words: set[str]) -> None:
        if words & _FIRST_PERSON:
            self._third_persons.clear()
            self._addressing = False
        if "он" in words:
            self._third_persons.add(False)
        if "она" in words:
            self._third_persons.add(True)

    def _implied_cues(self, tokens: Tokens, stated: set[str]) -> Iterator[Cue]:
        """Predicates with no subject in their clause, and no other person in view."""
        has_other_subject = False
        for is_break, group in groupby(tokens, BREAKS.__contains__):
            if is_break:
                continue
            clause = list(group)
            words = set(clause)
            self._note_pronouns(words)
            has_other_subject &= "я" not in words
            has_other_subject |= bool(words & OTHER_SUBJECTS)
            for verb in filter(shows_gender, clause):
                index = clause.index(verb)
                if verb in stated or not is_predicate(clause, index):
                    continue
                feminine = bool(analyse(verb).agrees)
                subjects = [
                    word
                    for position, word in enumerate(clause)
                    if is_subject(clause, position, index, feminine)
                ]
                if any(analyse(subject).person for subject in subjects):
                    self._third_persons.add(feminine)
                has_other_subject |= _opens_with_person(tokens, feminine) and "я" not in tokens
                has_other_subject |= bool(subjects) or _happens_to_me(clause, index)
                if not (has_other_subject or self._addressing or feminine in self._third_persons):
                    yield self._implied_cue(verb, feminine)

    def _implied_cue(self, verb: str, feminine: bool) -> Cue:
        if self._first_person_lead > 0:
            return gender_cue(verb, feminine, Kind.LIKELY, "Купила хлеб, after я")
        return gender_cue(verb, feminine, Kind.HINT, "Купила хлеб")


def _stated_cues(tokens: Tokens) -> list[Cue]:
    """The predicates of я, and сама or одна after a first person ("Живу одна")."""
    cues = {}  # By index, since two words can point to one predicate.
    for index, token in enumerate(tokens):
        predicate = None
        if token == "я":
            predicate = predicate_of(tokens, index)
        elif token in SELF and index and ends_clause(tokens, index):
            predicate = index if analyse(tokens[index - 1]).first_person else None
        if predicate is not None:
            word = tokens[predicate]
            feminine = SELF.get(word, analyse(word).agrees)
            if feminine is not None:
                cues[predicate] = gender_cue(word, feminine, Kind.SURE, "я купила")
    return list(cues.values())


def _opens_with_person(tokens: Tokens, feminine: bool) -> bool:
    """Whether a subject stands apart from its verb: "Крестьянка, устав от работы, уснула"."""
    return any(word.person and feminine in word.subjects for word in map(analyse, tokens[:2]))


def _happens_to_me(clause: Tokens, verb: int) -> bool:
    """Whether the writer is the verb's object, and so not its subject: "мне подарил"."""
    return clause[verb].startswith(_FELT) or not _ME.isdisjoint(clause[max(verb - 2, 0) : verb + 2])
