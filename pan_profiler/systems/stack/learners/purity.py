"""A learner that listens to the few terms which nearly always mean one class."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from pan_profiler.systems.base import require_positive
from pan_profiler.systems.stack.learners.base import (
    BaseLearner,
    ByBlock,
    FittedLearner,
    check_blocks,
)
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.training_block import TrainingBlock


@dataclass(frozen=True)
class Purity(BaseLearner):
    """The root of the sum of P(class | term) to a high power: a few telling terms decide."""

    name = "purity"
    reads_presence = True
    powers: ByBlock = field(
        default_factory=lambda: {"characters": (10.0,), "tokens": (10.0, 4.0), "pairs": (10.0, 4.0)}
    )
    smoothing: float = 2.0

    def __post_init__(self) -> None:
        check_blocks(self.powers, "powers")
        require_positive(self, "smoothing")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        powers = self.powers.get(block.name, ())
        for index, target in enumerate(block.targets):
            if not powers or not target.classes:
                continue
            frequencies = block.class_frequencies[index]
            totals = frequencies.sum(axis=1, keepdims=True)
            shares = (frequencies + self.smoothing / len(target.classes)) / (
                totals + self.smoothing
            )
            for power in powers:
                weights = QuantisedWeights.of(shares**power * (totals > 0))
                yield index, FittedLearner(self.name, block.name, weights)

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        return np.asarray(np.sqrt(sums))
