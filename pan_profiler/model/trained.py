"""A trained model: a system's predictor, with the labels it answers and where it came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pan_profiler.core.authors import Documents, Profile, as_documents, workload
from pan_profiler.core.errors import UsageError
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.systems import AnyPredictor
from pan_profiler.systems.base import Scores
from pan_profiler.text.language import Language

# The scores of some authors, and for each the reason, if any, why they are not to be used.
Scored = tuple[Scores, list[str]]


@dataclass(frozen=True)
class LabelPrior:
    """A label's classes and their shares in training; for a number, no classes and its mean."""

    classes: tuple[str, ...]
    prior: np.ndarray


@dataclass(frozen=True)
class LabelConstraint:
    """A class that two labels always share, as PAN 2019's `bot`. The follower must agree."""

    leader: str
    follower: str
    value: str


@dataclass(frozen=True)
class Source:
    """A training corpus. `counts` gives its authors per label and class."""

    name: str
    digest: str
    authors: int
    counts: dict[str, dict[str, int]]
    credit: str = ""
    terms: str = ""


@dataclass(frozen=True)
class Provenance:
    """`stands_in_for` names the official corpus that could not be used, if there is one."""

    sources: tuple[Source, ...]
    versions: dict[str, str]
    scores: dict[str, float]
    folds: int = 0
    stands_in_for: str = ""


@dataclass(frozen=True)
class Model:
    system: str
    lang: str
    task: str
    recipe: dict[str, Any]
    priors: dict[str, LabelPrior]
    ties: tuple[LabelConstraint, ...]
    language: Language
    predictor: AnyPredictor
    provenance: Provenance

    def profile(self, authors: Iterable[Iterable[str]]) -> list[Profile]:
        """Answer for each author, given as a list of texts."""
        return self.decide(self.score_all(authors))

    def adjusted(self, settings: Mapping[str, Any]) -> "Model":
        """The model with other values for parameters that can be set after training."""
        if fixed := sorted(settings.keys() - set(self.predictor.adjustable)):
            raise UsageError(f"{', '.join(fixed)} can only be set in training")
        return replace(self, predictor=self.predictor.adjusted(settings))

    def score_all(self, authors: Iterable[Iterable[str]]) -> list[Scored]:
        """The costly half of `profile`, batch by batch, which can run anywhere."""
        checked = list(map(as_documents, authors))
        return [self._score(batch) for batch in batches(checked, workload, SCORING_BATCH)]

    def _score(self, authors: Sequence[Documents]) -> Scored:
        # Rounding hides the last bits, which may depend on a row's place in its batch.
        scores = {label: s.round(10) for label, s in self.predictor.score(authors).items()}
        return scores, self.language.objections(authors)

    def apply_fallback(self, parts: Sequence[Scored]) -> Scored:
        """The final scores of all batches: the prior for authors with an objection."""
        notes = [note for _, own in parts for note in own]
        usable = np.array([not note for note in notes])
        raw = {label: np.vstack([s[label] for s, _ in parts])[usable] for label in self.priors}
        if usable.any():
            raw = self.predictor.adapt_to_input(raw)
        scores = {label: np.tile(o.prior, (len(notes), 1)) for label, o in self.priors.items()}
        for label, values in raw.items():
            scores[label][usable] = values
        return scores, notes

    def decide(self, parts: Sequence[Scored]) -> list[Profile]:
        if not parts:
            return []
        scores, notes = self.apply_fallback(parts)
        answers: dict[str, list[str]] = {}
        probabilities = {}
        for label, outcome in self.priors.items():
            if not outcome.classes:
                answers[label] = [f"{value:.4f}" for value in scores[label][:, 0]]
                continue
            ranks = scores[label].copy()
            for tie in (tie for tie in self.ties if tie.follower == label):
                led = np.array(answers[tie.leader]) == tie.value
                ranks[:, outcome.classes.index(tie.value)] = np.where(led, np.inf, -np.inf)
            answers[label] = [outcome.classes[place] for place in ranks.argmax(axis=1)]
            if self.predictor.probabilistic:
                rows = scores[label].tolist()
                probabilities[label] = [dict(zip(outcome.classes, r, strict=True)) for r in rows]
        return [
            Profile(
                {label: own[row] for label, own in answers.items()},
                {label: own[row] for label, own in probabilities.items()},
                note,
            )
            for row, note in enumerate(notes)
        ]
