"""The base learners. A new kind is one class here, and a field for it in `StackRecipe`.

A fitted learner is a matrix with a row for each term of one block. An author's terms are summed
over it, and the learner's `score` turns those sums into a score for each class.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise
from typing import ClassVar

import numpy as np

from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import thread_map
from pan_profiler.core.plain import stored
from pan_profiler.features.matrices import unit_rows, with_values
from pan_profiler.systems.base import Part, require_positive
from pan_profiler.systems.stack.features import NGRAM_BLOCKS, cue_block, cue_classes
from pan_profiler.systems.stack.habits import HABITS_BLOCK
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.solvers import RidgeSolver, solver_for
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.systems.targets import Target
from pan_profiler.text.cues.cue import Kind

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


@dataclass(frozen=True)
class Ridge(BaseLearner):
    """Ridge regression on tf-idf, one class against the rest.

    With a high penalty it sees only the main directions of the data. Beside one with a low penalty
    it gains what a kernel on LSA does, without a projection to ship.
    """

    name = "ridge"
    penalties: ByBlock = field(
        default_factory=lambda: {
            "characters": (0.5,),
            "tokens": (0.6, 8.0),
            "pairs": (0.2, 3.0),
        }
    )

    def __post_init__(self) -> None:
        _check_blocks(self.penalties, "penalties")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        penalties = self.penalties.get(block.name, ())
        for mask, indices in self._groups(block) if penalties else ():
            rows = np.flatnonzero(mask)
            matrix = block.matrix if mask.all() else block.matrix[rows]
            problems = [_one_against_rest(block.targets[index][rows]) for index in indices]
            wanted, row_weights = (np.hstack(parts) for parts in zip(*problems, strict=True))
            edges = np.cumsum([0, *(columns.shape[1] for columns, _ in problems)])
            solve = partial(solver_for(matrix, block.jobs).solve, wanted, row_weights)
            for coefficients, intercepts in thread_map(solve, penalties, block.jobs):
                for index, (start, end) in zip(indices, pairwise(edges), strict=True):
                    weights = QuantisedWeights.of(coefficients[:, start:end])
                    yield (
                        index,
                        FittedLearner(self.name, block.name, weights, intercepts[start:end]),
                    )

    def _authors(self, target: Target) -> list[np.ndarray]:
        """A mask of authors for each regression on a label, given all who have it."""
        return [target.known]

    def _groups(self, block: TrainingBlock) -> list[tuple[np.ndarray, list[int]]]:
        """Each mask of authors, with the targets that can be solved together on it."""
        groups: dict[bytes, tuple[np.ndarray, list[int]]] = {}
        for index, target in enumerate(block.targets):
            for mask in self._authors(block.whole_target(target.label)):
                groups.setdefault(mask.tobytes(), (mask, []))[1].append(index)
        return list(groups.values())

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        return np.asarray(sums + intercepts)


@dataclass(frozen=True)
class CorpusRidge(Ridge):
    """The same on each corpus of a mixture alone, for what holds only in its genre."""

    name = "corpus_ridge"
    penalties: ByBlock = field(
        default_factory=lambda: {"characters": (0.3,), "tokens": (0.6,), "pairs": (0.2,)}
    )
    least_authors: int = 50

    def _authors(self, target: Target) -> list[np.ndarray]:
        corpora = np.unique(target.corpora[target.known])
        masks = [target.known & (target.corpora == corpus) for corpus in corpora]
        large = [mask for mask in masks if mask.sum() >= self.least_authors]
        return [mask for mask in large if len(masks) > 1 and target.only(mask).has_every_class]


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
        _check_blocks(self.powers, "powers")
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


@dataclass(frozen=True)
class NaiveBayesRidge(BaseLearner):
    """For two classes, ridge regression on terms weighted by their naive Bayes log-odds.

    The first column of its weights gives the score, and the second the squared length of the row.
    """

    name = "nb_ridge"
    reads_presence = True
    penalties: ByBlock = field(default_factory=lambda: {"tokens": (0.7, 5.0), "pairs": (0.7, 5.0)})

    def __post_init__(self) -> None:
        _check_blocks(self.penalties, "penalties")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        penalties = self.penalties.get(block.name, ())

        def fit_target(index: int) -> list[tuple[int, FittedLearner]]:
            target, counts = block.targets[index], frequencies[index]
            rates = (counts + 1) / (counts.sum(axis=0) + 1)
            odds = np.abs(np.log(rates[:, 0] / rates[:, 1])) * counts.any(axis=1)
            known = block.matrix[np.flatnonzero(target.known)]
            solver = RidgeSolver(unit_rows(with_values(known, odds[known.indices])))
            fitted = []
            for penalty in penalties:
                coefficients, intercepts = solver.solve(
                    *_one_against_rest(target[target.known]), penalty
                )
                weights = QuantisedWeights.of(np.column_stack([coefficients[:, 0] * odds, odds**2]))
                fitted.append((index, FittedLearner(self.name, block.name, weights, intercepts)))
            return fitted

        binary = [index for index, target in enumerate(block.targets) if len(target.classes) == 2]
        if penalties and binary:
            frequencies = block.class_frequencies
            yield from chain.from_iterable(thread_map(fit_target, binary, block.jobs))

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        return np.asarray(sums[:, :1] / np.sqrt(sums[:, 1:] + 1e-9) + intercepts)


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
                problem = _one_against_rest(target)
                coefficients, intercepts = RidgeSolver(block.matrix).solve(*problem, self.penalty)
                weights = QuantisedWeights.of(coefficients)
                yield (
                    index,
                    FittedLearner(self.name, block.name, weights, intercepts, self.initial_weight),
                )

    @staticmethod
    def score(sums: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        return Ridge.score(sums, intercepts)


def _one_against_rest(target: Target) -> tuple[np.ndarray, np.ndarray]:
    """What to regress on, and the rows' weights for each of its columns.

    That is the number itself, or +1 and -1 for each class; two classes share a column. A corpus
    that lacks a class says nothing about it, and the classes that it has weigh as they do in the
    other corpora, so that its genre is evidence for none.
    """
    weights = target.weights[:, None]
    if not target.classes:
        return target.values[:, None], weights
    members, possible = target.one_hot, target.possible_classes
    rest_weight = (len(target.classes) - 1) / (possible.sum(axis=1, keepdims=True) - 1)
    weights = weights * possible * np.where(members, 1, rest_weight)
    first = 1 if len(target.classes) == 2 else 0
    return 2.0 * members[:, first:] - 1, weights[:, first:]


def _check_blocks(values: ByBlock, name: str) -> None:
    for block, numbers in values.items():
        if block not in NGRAM_BLOCKS:
            raise UsageError(f"{name} are set for {', '.join(NGRAM_BLOCKS)}, not for {block}")
        if not all(0 < number < np.inf for number in numbers):
            raise UsageError(f"{name} must be above 0, not {list(numbers)}")
