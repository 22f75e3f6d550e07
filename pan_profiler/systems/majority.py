"""The baseline that reads no text: everyone gets the commonest class, or the mean of a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.plain import stored
from pan_profiler.systems.base import ClassPrior, Predictor, Recipe, Scores, TrainingSet


@dataclass(frozen=True)
class MajorityRecipe(Recipe):
    class_prior: ClassPrior = "corpus"
    seed: int = 0

    def fit(self, training: TrainingSet) -> "Majority":
        return Majority({label: target.prior for label, target in training.targets.items()})


@stored("Majority", "answers")
@dataclass(frozen=True)
class Majority(Predictor):
    """`answers` holds each label's class shares, or its mean."""

    answers: dict[str, np.ndarray]
    probabilistic: ClassVar[bool] = True

    @property
    def feature_count(self) -> int:
        return 0

    def score(self, authors: Sequence[Documents]) -> Scores:
        return {label: np.tile(row, (len(authors), 1)) for label, row in self.answers.items()}
