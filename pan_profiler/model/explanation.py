"""Why a model answered as it did for one author."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from pan_profiler.core.authors import Documents, Profile, text_length, workload
from pan_profiler.core.parallel import Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.features.counting import batches
from pan_profiler.model import deletion
from pan_profiler.model.deletion import IndexedText
from pan_profiler.model.trained import Model

# Of a longer text a sample is measured, with half the budget: its answer has been costly enough.
_LONGEST_TEXT, _SAMPLE = 200_000, 100_000


@dataclass(frozen=True)
class Evidence:
    """A "word", "phrase" or "cue", and how far the answer's score falls without it.

    A negative `effect` speaks against the answer.
    """

    text: str
    kind: str
    occurrences: int
    effect: float


@dataclass(frozen=True, repr=False)
class Explanation(TabularResult):
    """One author's profile, with the evidence for each label.

    Attributes
    ----------
    profile : Profile
        The answer. If it has a note, there are no scores and no evidence.
    scores : dict
        By label, the log-odds of the answer against the other classes. For a system without
        probabilities it is the answer's margin over the next class, and for a number the number.
    evidence : dict
        By label, a list of Evidence with the largest effects first.
    untried : int
        How many of a long text's rarer words and phrases were not measured.
    measured_share : float
        The share of the text that the scores and the evidence are from: 1, unless it is very long.
    """

    profile: Profile
    scores: dict[str, float]
    evidence: dict[str, list[Evidence]]
    untried: int = 0
    measured_share: float = 1.0

    @property
    def rows(self) -> Sequence[Mapping[str, Any]]:
        return [
            {"label": label, "answer": self.profile.labels[label], **asdict(item)}
            for label, items in self.evidence.items()
            for item in items
        ]

    def summary(self) -> str:
        answers = ", ".join(f"{label} {answer}" for label, answer in self.profile.labels.items())
        return f"{answers}; {self.profile.note or f'{len(self.rows)} items of evidence'}"


def explain(model: Model, documents: Documents, top: int, workers: Workers) -> Explanation:
    profile = model.profile([documents])[0]
    if profile.note:
        return Explanation(profile, {}, {})
    sample, budget = documents, deletion.BUDGET
    if text_length(documents) > _LONGEST_TEXT:
        sample, budget = deletion.even_sample(documents, _SAMPLE), budget // 2
    text = IndexedText(deletion.as_model_reads(model, sample), phrases=True)
    kinds = _candidates(model, text)
    size = workload(text.documents)
    tried = list(kinds)[: budget // size]
    tasks = list(batches(tried, lambda _: size))
    whole = deletion.class_scores(model, [text.documents])
    # A text of nothing but markup has no task.
    effects = whole - np.vstack([whole[:0], *workers.map(_scores_without, (model, text), tasks)])

    scores, evidence = {}, {}
    for column, (label, name) in enumerate(deletion.score_columns(model)):
        if name in (profile.labels[label], ""):
            items = [
                Evidence(item, kinds[item], len(text.spans[item]), effect)
                for item, effect in zip(tried, effects[:, column].tolist(), strict=True)
                if abs(effect) > deletion.NEGLIGIBLE
            ]
            scores[label] = float(whole[0, column])
            evidence[label] = sorted(items, key=lambda item: -abs(item.effect))[:top]
    measured_share = text_length(sample) / max(text_length(documents), 1)
    return Explanation(profile, scores, evidence, len(kinds) - len(tried), measured_share)


def _candidates(model: Model, text: IndexedText) -> dict[str, str]:
    """The kind of every word and repeated phrase: cues first, then from the commonest down."""
    cues = deletion.cues_among(model, text.documents, text.spans)
    kinds = {}
    for item, spans in text.spans.items():
        if item in cues:
            kinds[item] = "cue"
        elif " " not in item:
            kinds[item] = "word"
        elif len(spans) > 1:
            kinds[item] = "phrase"
    order = sorted(kinds, key=lambda item: (kinds[item] != "cue", -len(text.spans[item])))
    return {item: kinds[item] for item in order}


def _scores_without(shared: tuple[Model, IndexedText], items: Sequence[str]) -> np.ndarray:
    model, text = shared
    return deletion.class_scores(model, [text.without(item) for item in items])
