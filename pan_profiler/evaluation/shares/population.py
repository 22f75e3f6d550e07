"""The shares of one population: the authors of a language or, in a table, of a group in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.authors import Labels, Profile
from pan_profiler.evaluation.shares.adjusted_counting import adjusted_count
from pan_profiler.evaluation.shares.estimate import Estimate
from pan_profiler.evaluation.shares.held_out import HeldOutErrors
from pan_profiler.evaluation.shares.likeness import (
    corpus_distances,
    score_unlikeness,
    word_unlikeness,
)
from pan_profiler.evaluation.shares.prediction_powered import looks_random, prediction_powered
from pan_profiler.model.trained import Model

_FEWEST_TO_COMPARE = 20
_NOTICEABLY_UNLIKE = 0.2
UNLIKE = (
    "the texts are unlike the training corpora, so the interval is wider; "
    "for a narrow one, give the labels of a random sample with -t"
)
TOO_FEW = (
    f"fewer than {_FEWEST_TO_COMPARE} authors do not show whether the texts are like the training "
    "corpora, so the interval is wider; give the labels of some with -t"
)
NOT_RANDOM = (
    "the model scores the labelled authors unlike the others; "
    "the interval holds only if -t is a random sample"
)


@dataclass(frozen=True)
class Share:
    """One class's estimated share, with its 95% interval.

    `counted` is the share of the model's answers, which is not corrected for its errors.
    """

    share: float
    low: float
    high: float
    counted: float


@dataclass(frozen=True)
class LabelShares:
    """`labelled` authors had a true label. With none, the estimate rests on the model alone."""

    classes: dict[str, Share]
    labelled: int
    note: str

    @property
    def basis(self) -> str:
        if self.labelled:
            return f"{self.labelled:,} labelled"
        return "model, widened" if self.note else "model"


@dataclass(frozen=True)
class Population:
    """The shares are among `authors`. Another `left_out` had a note, such as "no text"."""

    lang: str
    group: str | None
    authors: int
    left_out: int
    labels: dict[str, LabelShares]

    @property
    def name(self) -> str:
        return self.lang if self.group is None else f"{self.group or '(empty)'} ({self.lang})"

    @property
    def size(self) -> str:
        authors = f"{self.authors:,} author{'s' * (self.authors != 1)}"
        return f"{authors}, and {self.left_out:,} left out" if self.left_out else authors


class ShareEstimator:
    """Estimates the shares of one label from one model's profiles."""

    def __init__(self, model: Model, label: str) -> None:
        self.label, self.classes = label, model.priors[label].classes
        records = [record for record in model.predictor.held_out_scores if record.label == label]
        self._errors = HeldOutErrors.of(records, len(self.classes))
        self._class_rates = model.language.class_rates.get(label, np.zeros(0))

    @property
    def needs_sample(self) -> bool:
        """Whether the model lacks the held-out scores to correct its counts by."""
        return not (self._errors.complete and self._class_rates.size)

    def from_model(self, profiles: Sequence[Profile], word_counts: np.ndarray) -> LabelShares:
        """`word_counts` are those of `Language.word_counts` for the same authors."""
        distances = corpus_distances(word_counts, self._class_rates)
        reference = self._errors.reference(distances)
        scores = self._scores(profiles, self.classes)
        lengths = np.array([profile.characters_read for profile in profiles])
        unlike = max(
            word_unlikeness(distances[self._errors.corpora(distances)].max()),
            score_unlikeness(scores, lengths, reference),
        )
        note = UNLIKE if unlike > _NOTICEABLY_UNLIKE else ""
        if len(profiles) < _FEWEST_TO_COMPARE:
            unlike, note = max(unlike, 1), TOO_FEW
        estimate = adjusted_count(scores, lengths, self._errors, reference, unlike)
        return LabelShares(self._by_class(estimate, profiles, self.classes), 0, note)

    def from_sample(self, profiles: Sequence[Profile], truth: Sequence[Labels]) -> LabelShares:
        """`truth` has each author's known labels. They may hold classes that the model lacks."""
        values = [labels.get(self.label) for labels in truth]
        classes = [*self.classes, *sorted(set(filter(None, values)) - set(self.classes))]
        indices = np.array([classes.index(value) if value else -1 for value in values])
        scores, labelled = self._scores(profiles, classes), indices >= 0
        by_class = self._by_class(prediction_powered(scores, indices), profiles, classes)
        note = "" if looks_random(scores, labelled) else NOT_RANDOM
        return LabelShares(by_class, int(labelled.sum()), note)

    def _scores(self, profiles: Sequence[Profile], classes: Sequence[str]) -> np.ndarray:
        """Authors by classes. A system without probabilities gives 1 to its answer."""
        by_author = (
            profile.probabilities.get(self.label) or {profile.labels[self.label]: 1.0}
            for profile in profiles
        )
        return np.array([[scores.get(name, 0.0) for name in classes] for scores in by_author])

    def _by_class(
        self, estimate: Estimate, profiles: Sequence[Profile], classes: Sequence[str]
    ) -> dict[str, Share]:
        answers = [profile.labels[self.label] for profile in profiles]
        counted = [answers.count(name) / len(answers) for name in classes]
        figures = np.column_stack([estimate.shares, estimate.low, estimate.high, counted])
        return {name: Share(*row) for name, row in zip(classes, figures.tolist(), strict=True)}
