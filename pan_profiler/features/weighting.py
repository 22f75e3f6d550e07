"""Term weighting. `tfidf` and `sublinear` give what scikit-learn's `TfidfTransformer` gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts
from pan_profiler.features.vocabulary import Vocabulary, learn_vocabulary

Scheme = Literal["counts", "binary", "tf", "tfidf", "sublinear", "log-entropy"]


@stored("Terms", "vocabulary", "scheme", "weights")
@dataclass(frozen=True)
class Terms:
    """A vocabulary with a weight per term. Rows have unit length in every scheme but `counts`."""

    vocabulary: Vocabulary
    scheme: Scheme
    weights: np.ndarray

    def __post_init__(self) -> None:
        if self.weights.shape != self.vocabulary.keys.shape:
            raise ValueError("each term must have one weight")

    def __len__(self) -> int:
        return len(self.vocabulary)

    def transform(self, batches: Sequence[Counts]) -> sparse.csr_array:
        return self.weigh(self.vocabulary.matrix(batches))

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.scheme == "counts":
            return counts
        values = self.weights[counts.indices]
        if self.scheme == "sublinear":
            values *= np.log(counts.data) + 1
        elif self.scheme == "log-entropy":
            values *= np.log1p(counts.data)
        elif self.scheme != "binary":
            values *= counts.data
        return unit_rows(with_values(counts, values))


def learn_terms(
    batches: Sequence[Counts],
    scheme: Scheme,
    min_df: int,
    min_count: int = 1,
    limit: int | None = None,
    jobs: int = 1,
) -> tuple[Terms, sparse.csr_array]:
    """Terms fitted to these texts, and the texts' weighted rows."""
    vocabulary, counts = learn_vocabulary(batches, min_df, min_count, limit)
    del batches  # They are the largest thing in training, and may have no other holder.
    texts, weights = counts.shape[0], np.ones(len(vocabulary))
    if scheme in ("tfidf", "sublinear"):
        weights += np.log((1 + texts) / (1.0 + presence(counts).sum(axis=0)))
    elif scheme == "log-entropy":
        shares = counts.data / counts.sum(axis=0)[counts.indices]
        weights += with_values(counts, shares * np.log(shares)).sum(axis=0) / np.log(texts + 1)
    terms = Terms(vocabulary, scheme, weights.astype(np.float32))
    return terms, terms.weigh(counts)


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Other values in the same cells, without a copy of the indices."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def presence(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, np.ones_like(matrix.data))


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length one, in place."""
    lengths = np.sqrt(with_values(matrix, np.square(matrix.data)).sum(axis=1))
    matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return matrix
