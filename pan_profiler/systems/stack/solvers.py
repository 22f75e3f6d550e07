"""Weighted ridge regression in the dual, for many targets at once."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from pan_profiler.core.parallel import thread_map
from pan_profiler.features.matrices import row_view

# One Gram matrix serves every fold, label and penalty, but grows with the square of the authors.
GRAM_LIMIT = 6_000
_DENSE_SHARE, _DENSE_COLUMNS, _BAND = 1 / 24, 8_192, 600
_TOLERANCE, _MOST_STEPS = 0.02, 30
# Larger shards need no fewer sweeps. Smaller ones spend their time updating the coefficients.
_SHARD_SIZE = 500
_SWEEP_TOLERANCE, _MOST_SWEEPS = 0.05, 10


class RidgeSolver:
    """Conjugate gradients over all rows, on their Gram matrix if there is one."""

    def __init__(self, matrix: sparse.csr_array, gram: np.ndarray | None = None) -> None:
        self._matrix = matrix
        self._gram = gram

    def solve(
        self, targets: np.ndarray, weights: np.ndarray, penalty: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Coefficients and intercepts. Each column of `targets` has its own of row `weights`."""
        roots = np.sqrt(weights)

        def centred(columns: np.ndarray) -> np.ndarray:
            return np.asarray(roots * (columns - _means(columns, weights)))

        dual = roots * _conjugate_gradients(
            lambda columns: centred(self._kernel(roots * columns)), penalty, centred(targets)
        )
        intercepts = _means(targets - self._kernel(dual), weights)
        return self._matrix.T @ dual.astype(np.float32), intercepts

    def _kernel(self, columns: np.ndarray) -> np.ndarray:
        columns = columns.astype(np.float32)
        if self._gram is not None:
            return np.asarray(self._gram @ columns)
        return np.asarray(self._matrix @ (self._matrix.T @ columns))


class ShardedSolver:
    """The same regression by block coordinate descent, in time and memory linear in the rows.

    Each shard of rows in turn corrects what the coefficients still get wrong about it, on its own
    small Gram matrix. A sweep over the shards costs as much as one step of conjugate gradients on
    the sparse matrix, and five of them come as close as thirty steps.
    """

    def __init__(self, matrix: sparse.csr_array, jobs: int) -> None:
        def gram(rows: np.ndarray) -> np.ndarray:
            # The intercept is a column of ones, whose penalty is nothing beside so many rows.
            return np.asarray(_gram_matrix(matrix[rows], jobs=1) + 1)

        order = np.random.RandomState(0).permutation(matrix.shape[0])
        self._matrix = matrix
        self._shards: list[np.ndarray] = np.array_split(order, max(len(order) // _SHARD_SIZE, 1))
        self._grams = thread_map(gram, self._shards, jobs)

    def solve(
        self, targets: np.ndarray, weights: np.ndarray, penalty: float
    ) -> tuple[np.ndarray, np.ndarray]:
        roots, intercepts = np.sqrt(weights), _means(targets, weights)
        coefficients = np.zeros((self._matrix.shape[1], targets.shape[1]), np.float32)
        dual, residual = np.zeros(targets.shape), roots * (targets - intercepts)
        enough = _SWEEP_TOLERANCE**2 * np.square(residual).sum(axis=0) + 1e-12
        for sweep in range(_MOST_SWEEPS):
            for index in np.random.RandomState(sweep).permutation(len(self._shards)):
                rows, gram = self._shards[index], self._grams[index]
                matrix = self._matrix[rows]
                misfit = targets[rows] - matrix @ coefficients - intercepts
                residual[rows] = roots[rows] * misfit - penalty * dual[rows]
                change = _shard_step(gram, roots[rows], penalty, residual[rows])
                dual[rows] += change
                coefficients += matrix.T @ (roots[rows] * change).astype(np.float32)
                intercepts += (roots[rows] * change).sum(axis=0)
            if (np.square(residual).sum(axis=0) <= enough).all():
                break
        # Each shard pulls the intercepts its own way, so they are settled over all of them.
        return coefficients, _means(targets - self._matrix @ coefficients, weights)


Solver = RidgeSolver | ShardedSolver


def solver_for(matrix: sparse.csr_array, jobs: int) -> Solver:
    """The quicker solver for many targets."""
    if matrix.shape[0] > GRAM_LIMIT:
        return ShardedSolver(matrix, jobs)
    return RidgeSolver(matrix, _gram_matrix(matrix, jobs))


def _means(columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.asarray((weights * columns).sum(axis=0) / np.maximum(weights.sum(axis=0), 1e-12))


def _shard_step(
    gram: np.ndarray, roots: np.ndarray, penalty: float, residual: np.ndarray
) -> np.ndarray:
    return _conjugate_gradients(
        lambda columns: roots * (gram @ (roots * columns).astype(np.float32)), penalty, residual
    )


def _conjugate_gradients(
    kernel: Callable[[np.ndarray], np.ndarray], penalty: float, wanted: np.ndarray
) -> np.ndarray:
    """The columns `x` for which `kernel(x) + penalty * x` is near `wanted`."""
    solution, residual, direction = np.zeros_like(wanted), wanted.copy(), wanted
    error = np.square(residual).sum(axis=0)
    enough = _TOLERANCE**2 * error + 1e-12
    for _ in range(_MOST_STEPS):
        unfinished = error > enough
        if not unfinished.any():
            break
        image = kernel(direction) + penalty * direction
        step = unfinished * error / ((direction * image).sum(axis=0) + 1e-30)
        solution += step * direction
        residual -= step * image
        previous, error = error, np.square(residual).sum(axis=0)
        direction = residual + error / (previous + 1e-30) * direction
    return solution


def _gram_matrix(matrix: sparse.csr_array, jobs: int) -> np.ndarray:
    """By dense products for the frequent columns and sparse ones for the rest."""
    authors = matrix.shape[0]
    by_column = matrix.tocsc()
    is_frequent = np.diff(by_column.indptr) > authors * _DENSE_SHARE
    frequent, rare = np.flatnonzero(is_frequent), by_column[:, ~is_frequent].tocsr()

    def rare_part() -> np.ndarray:
        # The matrix is symmetric, so each band of columns is needed only from the diagonal down.
        gram = np.empty((authors, authors), matrix.dtype)
        for start in range(0, authors, _BAND):
            band = slice(start, start + _BAND)
            products = (row_view(rare, slice(start, authors)) @ rare[band].T).toarray()
            gram[band, start:], gram[start:, band] = products.T, products
        return gram

    def frequent_part(start: int) -> np.ndarray:
        dense = by_column[:, frequent[start : start + _DENSE_COLUMNS]].toarray()
        return np.asarray(dense @ dense.T)

    starts = range(0, len(frequent), _DENSE_COLUMNS)
    tasks: list[Callable[[], np.ndarray]] = [
        rare_part,
        *(partial(frequent_part, start) for start in starts),
    ]
    gram, *parts = thread_map(lambda task: task(), tasks, jobs)
    for part in parts:
        gram += part
    return gram
