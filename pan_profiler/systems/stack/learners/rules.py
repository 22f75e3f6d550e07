"""The learners that are trusted from the start, because they hold beyond their corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.errors import UsageError
from pan_profiler.systems.base import require_positive
from pan_profiler.systems.stack.features import cue_block, cue_classes
from pan_profiler.systems.stack.habits import HABITS_BLOCK
from pan_profiler.systems.stack.learners.base import BaseLearner, FittedLearner
from pan_profiler.systems.stack.learners.ridge import Ridge, one_against_rest
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.solvers import RidgeSolver
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.text.cues.cue import Kind


@dataclass(frozen=True)
class Cues(BaseLearner):
    """For each kind of cue, the votes for a class less those for the others, from -1 to 1.

    Cues start with a high weight, by kind, so that they count in genres that training lacks.
    """

    name = "cues"
    initial_weights: tuple[float, ...] = (6.0, 3.0, 1.5)

    def __post_init__(self) -> None:
        require_positive(self, "initial_weights")
        if len(self.initial_weights) != len(Kind):
            raise UsageError(f"initial_weights needs {len(Kind)} numbers, one for each kind of cue")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        for index, target in enumerate(block.targets):
            if block.name == cue_block(target.label):
                for learner in self.for_label(block.lang, target.label, target.classes):
                    yield index, learner

    def for_label(self, lang: str, label: str, classes: Sequence[str]) -> Iterator[FittedLearner]:
        """A learner for each kind of cue, whose weights pick out that kind's votes."""
        shown_class = np.equal.outer(cue_classes(lang, label), classes)
        for kind, initial_weight in enumerate(self.initial_weights):
            weights = QuantisedWeights.of(np.kron(shown_class, np.eye(len(Kind))[:, [kind]]))
            yield FittedLearner(self.name, cue_block(label), weights, initial_weight=initial_weight)

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        total = sums.sum(axis=1, keepdims=True)
        return np.asarray((2 * sums - total) / (total + 1))


@dataclass(frozen=True)
class Habits(BaseLearner):
    """Ridge regression on how an account posts, for corpora of whole timelines.

    It starts with a high weight. Within one corpus the n-grams know every bot by its own phrases,
    so held-out authors do not show how much it is needed.
    """

    name = "habits"
    penalty: float = 30.0
    initial_weight: float = 3.0

    def __post_init__(self) -> None:
        require_positive(self, "penalty", "initial_weight")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        for index, target in enumerate(block.targets):
            if block.name == HABITS_BLOCK and target.classes:
                problem = one_against_rest(target)
                coefficients, intercepts = RidgeSolver(block.matrix).solve(*problem, self.penalty)
                weights = QuantisedWeights.of(coefficients)
                yield (
                    index,
                    FittedLearner(self.name, block.name, weights, intercepts, self.initial_weight),
                )

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        return Ridge.score(sums, intercepts)
