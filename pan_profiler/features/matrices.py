"""Work on sparse matrices without copying them, since they are the largest things in training."""

import numpy as np
from scipy import sparse

_CELLS_AT_A_TIME = 10_000_000


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Other values in the same cells, without a copy of the indices."""
    return _view(values, matrix.indices, matrix.indptr, matrix.shape[1])


def presence(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, np.ones_like(matrix.data))


def row_view(matrix: sparse.csr_array, rows: slice) -> sparse.csr_array:
    """Consecutive rows, which share their memory with the matrix."""
    offsets = matrix.indptr[rows.start : rows.stop + 1]
    cells = slice(offsets[0], offsets[-1])
    return _view(matrix.data[cells], matrix.indices[cells], offsets - offsets[0], matrix.shape[1])


def row_slices(matrix: sparse.csr_array) -> list[slice]:
    """Runs of rows that are small enough for temporary arrays of their size."""
    step = max(_CELLS_AT_A_TIME * matrix.shape[0] // (matrix.nnz + 1), 1)
    return [slice(start, start + step) for start in range(0, matrix.shape[0], step)]


def column_frequencies(matrix: sparse.csr_array, row_weights: np.ndarray) -> np.ndarray:
    """For each term, and each column of weights, the total weight of the rows that have it."""
    totals = np.zeros((matrix.shape[1], row_weights.shape[1]), np.float32)
    for rows in row_slices(matrix):
        totals += presence(row_view(matrix, rows)).T @ row_weights[rows].astype(np.float32)
    return totals


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length one, in place."""
    lengths = np.sqrt(with_values(matrix, np.square(matrix.data)).sum(axis=1))
    matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return matrix


def _view(
    values: np.ndarray, columns: np.ndarray, offsets: np.ndarray, width: int
) -> sparse.csr_array:
    # scipy's constructor would copy arrays that are a small part of larger ones.
    matrix = sparse.csr_array((len(offsets) - 1, width), dtype=values.dtype)
    matrix.data, matrix.indices, matrix.indptr = values, columns, offsets
    return matrix
