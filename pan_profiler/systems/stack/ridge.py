"""Weighted ridge regression in the dual, by conjugate gradients, for many targets at once."""

import numpy as np
from scipy import sparse

from pan_profiler.parallel import thread_map

# A Gram matrix serves every fold, label and penalty, but grows with the square of the authors.
# Above this many, each step multiplies by the sparse matrix instead, which is linear in them.
GRAM_LIMIT = 6_000
_TOLERANCE = 0.02
_MOST_STEPS = 30


class RidgeSolver:
    def __init__(self, matrix: sparse.csr_array, gram: np.ndarray | None = None) -> None:
        self._matrix = matrix
        self._gram = gram

    def solve(
        self, targets: np.ndarray, weights: np.ndarray, penalty: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Coefficients and intercepts. Each column of `targets` has its own of row `weights`."""
        roots = np.sqrt(weights)
        totals = np.maximum(weights.sum(axis=0), 1e-12)

        def centred(columns: np.ndarray) -> np.ndarray:
            means = (weights * columns).sum(axis=0) / totals
            return np.asarray(roots * (columns - means))

        residual = centred(targets)
        dual, direction = np.zeros_like(residual), residual.copy()
        error = np.square(residual).sum(axis=0)
        enough = _TOLERANCE**2 * error + 1e-12
        for _ in range(_MOST_STEPS):
            unfinished = error > enough
            if not unfinished.any():
                break
            image = centred(self._kernel(roots * direction)) + penalty * direction
            step = unfinished * error / ((direction * image).sum(axis=0) + 1e-30)
            dual += step * direction
            residual -= step * image
            previous, error = error, np.square(residual).sum(axis=0)
            direction = residual + error / (previous + 1e-30) * direction
        dual *= roots
        intercepts = (weights * (targets - self._kernel(dual))).sum(axis=0) / totals
        return self._matrix.T @ dual.astype(np.float32), intercepts

    def _kernel(self, columns: np.ndarray) -> np.ndarray:
        columns = columns.astype(np.float32)
        if self._gram is not None:
            return np.asarray(self._gram @ columns)
        return np.asarray(self._matrix @ (self._matrix.T @ columns))


def gram_matrix(matrix: sparse.csr_array, jobs: int) -> np.ndarray | None:
    """By dense products for the frequent columns and sparse ones for the rest; None if too big."""
    if matrix.shape[0] > GRAM_LIMIT:
        return None
    columns = matrix.tocsc()
    frequent = np.diff(columns.indptr) > matrix.shape[0] / 28

    def product(dense: bool) -> np.ndarray:
        if not dense:
            rare = columns[:, ~frequent]
            return np.asarray((rare.tocsr() @ rare.T).toarray())
        gram, places = np.zeros((matrix.shape[0],) * 2, np.float32), np.flatnonzero(frequent)
        for start in range(0, len(places), 8192):
            part = columns[:, places[start : start + 8192]].toarray()
            gram += part @ part.T
        return gram

    return np.asarray(np.add(*thread_map(product, (True, False), jobs)))
