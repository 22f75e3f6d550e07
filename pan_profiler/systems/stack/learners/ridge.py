"""Ridge regressions on n-grams."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise

import numpy as np

from pan_profiler.core.parallel import thread_map
from pan_profiler.features.matrices import unit_rows, with_values
from pan_profiler.systems.stack.learners.base import (
    BaseLearner,
    ByBlock,
    FittedLearner,
    check_blocks,
)
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.solvers import RidgeSolver, solver_for
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.systems.targets import Target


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
        check_blocks(self.penalties, "penalties")

    def fit(self, block: TrainingBlock) -> Iterator[tuple[int, FittedLearner]]:
        penalties = self.penalties.get(block.name, ())
        for mask, indices in self._groups(block) if penalties else ():
            rows = np.flatnonzero(mask)
            matrix = block.matrix if mask.all() else block.matrix[rows]
            problems = [one_against_rest(block.targets[index][rows]) for index in indices]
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
class NaiveBayesRidge(BaseLearner):
    """For two classes, ridge regression on terms weighted by their naive Bayes log-odds.

    The first column of its weights gives the score, and the second the squared length of the row.
    """

    name = "nb_ridge"
    reads_presence = True
    penalties: ByBlock = field(default_factory=lambda: {"tokens": (0.7, 5.0), "pairs": (0.7, 5.0)})

    def __post_init__(self) -> None:
        check_blocks(self.penalties, "penalties")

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
                    *one_against_rest(target[target.known]), penalty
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


def one_against_rest(target: Target) -> tuple[np.ndarray, np.ndarray]:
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
