"""The three kinds of expert.

Each has a table with a row per term. An author's terms, weighted by tf-idf or merely present, are
summed over it, and `score` turns those sums into a score per class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from pan_profiler.features.weighting import unit_rows, with_values
from pan_profiler.systems.base import Target
from pan_profiler.systems.linear import both_sides
from pan_profiler.systems.stack.ridge import RidgeSolver, Solver
from pan_profiler.systems.stack.table import Table

_PURITY_SMOOTHING = 2.0


@dataclass(frozen=True)
class Ridge:
    """Ridge regression on tf-idf, one class against the rest."""

    table: Table
    intercepts: np.ndarray
    numeric: bool
    reads_tfidf: ClassVar[bool] = True

    def score(self, sums: np.ndarray) -> np.ndarray:
        scores: np.ndarray = sums + self.intercepts
        return scores if self.numeric else both_sides(scores)


@dataclass(frozen=True)
class Purity:
    """The root of the sum of P(class | term) to a high power: a few telling terms decide."""

    table: Table
    reads_tfidf: ClassVar[bool] = False

    def score(self, sums: np.ndarray) -> np.ndarray:
        return np.asarray(np.sqrt(sums))


@dataclass(frozen=True)
class Contrast:
    """Ridge regression on terms weighted by their log-odds between two classes.

    The table's first column gives the score, and its second the squared length of the row.
    """

    table: Table
    intercepts: np.ndarray
    reads_tfidf: ClassVar[bool] = False

    def score(self, sums: np.ndarray) -> np.ndarray:
        return both_sides(sums[:, :1] / np.sqrt(sums[:, 1:] + 1e-9) + self.intercepts)


Expert = Ridge | Purity | Contrast


def fit_ridges(solver: Solver, targets: Sequence[Target], penalty: float) -> list[Ridge]:
    """One expert per target, solved together."""
    wanted = [_signs(target) for target in targets]
    widths = [columns.shape[1] for columns in wanted]
    weights = np.repeat(np.column_stack([target.weights for target in targets]), widths, axis=1)
    coefficients, intercepts = solver.solve(np.hstack(wanted), weights, penalty)
    cuts = np.cumsum(widths)[:-1]
    parts = zip(np.hsplit(coefficients, cuts), np.split(intercepts, cuts), targets, strict=True)
    return [Ridge(Table.of(table), own, not target.classes) for table, own, target in parts]


def class_frequencies(present: sparse.csr_array, targets: Sequence[Target]) -> list[np.ndarray]:
    """For each target, each term's weighted number of authors per class.

    It is zero for a term that the target's known authors alone would not have kept.
    """
    members = [np.c_[t.members, t.known] for t in targets]
    sums = present.T @ np.hstack([*members, np.ones((present.shape[0], 1))], dtype=np.float32)
    *parts, totals = np.hsplit(sums, np.cumsum([own.shape[1] for own in members]))
    rarest = totals.min(initial=present.shape[0])
    return [part[:, :-1] * (part[:, -1:] >= rarest) for part in parts]


def fit_purity(frequencies: np.ndarray, power: float) -> Purity:
    totals = frequencies.sum(axis=1, keepdims=True)
    shares = (frequencies + _PURITY_SMOOTHING / frequencies.shape[1]) / (totals + _PURITY_SMOOTHING)
    return Purity(Table.of(shares**power * (totals > 0)))


def fit_contrasts(
    present: sparse.csr_array, target: Target, frequencies: np.ndarray, penalties: Sequence[float]
) -> Iterator[Contrast]:
    if not penalties:
        return
    rates = (frequencies + 1) / (frequencies.sum(axis=0) + 1)
    odds = np.abs(np.log(rates[:, 0] / rates[:, 1])) * frequencies.any(axis=1)
    solver = RidgeSolver(unit_rows(with_values(present, odds[present.indices])))
    for penalty in penalties:
        weights, intercepts = solver.solve(_signs(target), target.weights[:, None], penalty)
        yield Contrast(Table.of(np.column_stack([weights[:, 0] * odds, odds**2])), intercepts)


def _signs(target: Target) -> np.ndarray:
    """What to regress on: the number itself, or +1 and -1 by class; two classes share a column."""
    if not target.classes:
        return target.values[:, None]
    signs: np.ndarray = 2 * np.eye(len(target.classes))[target.values] - 1
    return signs[:, 1:] if len(target.classes) == 2 else signs
