"""The words and cues that move each class most, over the authors of a corpus."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pan_profiler.core.authors import Documents, workload
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.features.counting import batches
from pan_profiler.formats.entries import Entry
from pan_profiler.model import deletion
from pan_profiler.model.trained import Model
from pan_profiler.model.word_effects import ScoredAuthor, WordEffects

_MOST_AUTHORS = 2_000
_LONGEST_TEXT = 20_000


@dataclass(frozen=True)
class CorpusEvidence:
    """A "word" or "cue" that raises the score of the class `value`.

    `share` is the share of authors who use it, and `effect_per_user` the mean of what the score
    loses when it is deleted from one of them. Their product, `effect`, is the mean over all.
    """

    label: str
    value: str
    text: str
    kind: str
    share: float
    effect_per_user: float
    effect: float


@dataclass(frozen=True)
class LanguageExplanation:
    """The evidence in one language, from so many `authors`. `unit` is that of its effects."""

    system: str
    unit: str
    authors: int
    evidence: list[CorpusEvidence]


@dataclass(frozen=True, repr=False)
class CorpusExplanation(TabularResult):
    """What moves each class most, by language. `errors` says who could not be explained."""

    languages: dict[str, LanguageExplanation]
    errors: list[str]

    @property
    def rows(self) -> Sequence[Mapping[str, Any]]:
        return [
            {"lang": lang, **asdict(item)}
            for lang, explanation in self.languages.items()
            for item in explanation.evidence
        ]

    def summary(self) -> str:
        authors = sum(explanation.authors for explanation in self.languages.values())
        langs = ", ".join(self.languages)
        return f"{len(self.rows)} words and cues, from {authors} authors in {langs}"


def explain_authors(
    model: Model, entries: Sequence[Entry], top: int, workers: Workers
) -> tuple[LanguageExplanation, list[str]]:
    """The evidence from the authors whose answers have no note, and why some could not be read."""
    entries = [entry for entry in entries if not entry.note]
    # This shuffles a small corpus too, since a word is deleted from its first users.
    entries = random.Random(0).sample(entries, min(len(entries), _MOST_AUTHORS))
    tasks = list(batches(entries, lambda entry: workload(()) + entry.size))
    parts = list(workers.map(_read, model, tasks))
    authors = [author for part, _ in parts for author in part]
    evidence = _evidence(model, authors, top, workers) if authors else []
    unit = deletion.effect_unit(model)
    errors = sorted(error for _, part in parts for error in part)
    return LanguageExplanation(model.system, unit, len(authors), evidence), errors


def _read(model: Model, entries: Sequence[Entry]) -> tuple[list[ScoredAuthor], list[str]]:
    samples, errors = [], []
    for entry in entries:
        try:
            samples.append(deletion.even_sample(entry.documents, _LONGEST_TEXT))
        except DataError as error:
            errors.append(str(error))
    texts = [
        deletion.as_model_reads(model, documents)
        for documents, profile in zip(samples, model.profile(samples), strict=True)
        if not profile.note
    ]
    if not texts:
        return [], errors
    authors = [
        ScoredAuthor(documents, scores, _item_counts(model, documents))
        for documents, scores in zip(texts, deletion.class_scores(model, texts), strict=True)
    ]
    return authors, errors


def _item_counts(model: Model, documents: Documents) -> dict[tuple[str, str], int]:
    counts = Counter(deletion.words_of(documents))
    cues = deletion.cues_among(model, documents, counts)
    return {(word, "cue" if word in cues else "word"): count for word, count in counts.items()}


def _evidence(
    model: Model, authors: Sequence[ScoredAuthor], top: int, workers: Workers
) -> list[CorpusEvidence]:
    return [
        CorpusEvidence(label, value, text, kind, share, effect, share * effect)
        for (label, value), leaders in WordEffects(model, authors, workers).leaders(top).items()
        for (text, kind), share, effect in leaders
    ]
