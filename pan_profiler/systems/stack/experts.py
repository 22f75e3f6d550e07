"""The three kinds of expert. Each turns one block's rows into a score per class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from pan_profiler.features.weighting import unit_rows, with_values
from pan_profiler.systems.base import Target
from pan_profiler.systems.linear import Linear, both_sides
from pan_profiler.systems.stack.ridge import RidgeSolver
from pan_profiler.systems.stack.table import Table

_PURITY_SMOOTHING = 2.0


@dataclass(frozen=True)
class Ridge:
    """Ridge regression on tf-idf, one class against the rest."""

    table: Table
    intercepts: np.ndarray
    numeric: bool

    def score(self, weighted: sparse.csr_array, present: sparse.csr_array) -> np.ndarray:
        return Linear(self.table.values, self.intercepts, self.numeric).score(weighted)


@dataclass(frozen=True)
class Purity:
    """The root of the sum of P(class | term) to a high power: a few telling terms decide."""

    table: Table

    def score(self, weighted: sparse.csr_array, present: sparse.csr_array) -> np.ndarray:
        return np.asarray(np.sqrt(present @ self.table.values))


@dataclass(frozen=True)
class Contrast:
    """Ridge regression on terms weighted by their log-odds between two classes.

    The table's first column gives the score, and its second the squared length of the row.
    """

    table: Table
    intercepts: np.ndarray

    def score(self, weighted: sparse.csr_array, present: sparse.csr_array) -> np.ndarray:
        sums = present @ self.table.values
        return both_sides(sums[:, :1] / np.sqrt(sums[:, 1:] + 1e-9) + self.intercepts)


Expert = Ridge | Purity | Contrast


def fit_ridges(solver: RidgeSolver, targets: Sequence[Target], penalty: float) -> list[Ridge]:
    """One expert per target, solved together."""
    wanted = [_signs(target) for target in targets]
    widths = [columns.shape[1] for columns in wanted]
    weights = np.repeat(np.column_stack([target.weights for target in targets]), widths, axis=1)
    coefficients, intercepts = solver.solve(np.hstack(wanted), weights, penalty)
    cuts = np.cumsum(widths)[:-1]
    parts = zip(np.hsplit(coefficients, cuts), np.split(intercepts, cuts), targets, strict=True)
    return [Ridge(Table.of(table), own, not target.classes) for table, own, target in parts]


def class_frequencies(present: sparse.csr_array, target: Target, min_df: int) -> np.ndarray:
    """Each term's weighted number of authors per class; zero if under `min_df` known authors."""
    members = np.eye(len(target.classes))[target.values] * target.weights[:, None]
    sums = present.T @ np.column_stack([members, target.known]).astype(np.float32)
    return np.asarray(sums[:, :-1] * (sums[:, -1:] >= min_df))


def fit_purity(frequencies: np.ndarray, power: float) -> Purity:
    totals = frequencies.sum(axis=1, keepdims=True)
    shares = (frequencies + _PURITY_SMOOTHING / frequencies.shape[1]) / (totals + _PURITY_SMOOTHING)
    return Purity(Table.of(shares**power * (totals > 0)))


def fit_contrast(
    present: sparse.csr_array, target: Target, frequencies: np.ndarray, penalty: float
) -> Contrast:
    rates = (frequencies + 1) / (frequencies.sum(axis=0) + 1)
    odds = np.abs(np.log(rates[:, 0] / rates[:, 1])) * frequencies.any(axis=1)
    solver = RidgeSolver(unit_rows(with_values(present, odds[present.indices])), reused=False)
    coefficients, intercepts = solver.solve(_signs(target), target.weights[:, None], penalty)
    return Contrast(Table.of(np.column_stack([coefficients[:, 0] * odds, odds**2])), intercepts)


def _signs(target: Target) -> np.ndarray:
    """What to regress on: the number itself, or +1 and -1 by class; two classes share a column."""
    if not target.classes:
        return target.values[:, None]
    signs: np.ndarray = 2 * np.eye(len(target.classes))[target.values] - 1
    return signs[:, 1:] if len(target.classes) == 2 else signs
