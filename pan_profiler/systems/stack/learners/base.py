"""What a base learner is.

A fitted learner is a matrix with a row for each term of one block. An author's terms are summed
over it, and the learner's `score` turns those sums into a score for each class.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import stored
from pan_profiler.systems.base import Part
from pan_profiler.systems.stack.features import NGRAM_BLOCKS
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.training_block import TrainingBlock

# A hyperparameter's values for each block of n-grams. Each value makes one fitted learner.
ByBlock = dict[str, tuple[float, ...]]
_NO_INTERCEPTS = np.zeros(0)


@stored("FittedLearner", "learner", "block", "weights", "intercepts", "initial_weight")
@dataclass(frozen=True)
class FittedLearner:
    """`initial_weight` is what the meta-learner should expect it to be worth, if that is known."""

    learner: str
    block: str
    weights: QuantisedWeights
    intercepts: np.ndarray = field(default_factory=lambda: _NO_INTERCEPTS)
    initial_weight: float | None = None


@dataclass(frozen=True)
class BaseLearner(Part, ABC):
    """A kind of base learner, with its hyperparameters."""

    by_name: ClassVar[dict[str, type["BaseLearner"]]] = {}
    name: ClassVar[str]  # Stored in models.
    reads_presence: ClassVar[bool] = False  # Whether a term counts 1, rather than by its weight.

    def __init_subclass__(cls) -> None:
        cls.by_name[cls.name] = cls

    @abstractmethod
    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        """The learners for this block, if any, each with its target's index in `block.targets`."""

    @staticmethod
    @abstractmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        """A column for each class, or one for a number or for the second of two classes."""


def check_blocks(values: ByBlock, name: str) -> None:
    for block, numbers in values.items():
        if block not in NGRAM_BLOCKS:
            raise UsageError(f"{name} are set for {', '.join(NGRAM_BLOCKS)}, not for {block}")
        if not all(0 < number < np.inf for number in numbers):
            raise UsageError(f"{name} must be above 0, not {list(numbers)}")
