"""Term weighting. `tfidf` and `sublinear` give what scikit-learn's `TfidfTransformer` gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts
from pan_profiler.features.matrices import (
    column_frequencies,
    row_slices,
    row_view,
    unit_rows,
    with_values,
)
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
        """Turn counts into weighted rows, in place."""
        if self.scheme == "counts":
            return counts
        for rows in row_slices(counts):
            part = row_view(counts, rows)
            values = part.data
            if self.scheme == "sublinear":
                np.log(values, out=values)
                values += 1
            elif self.scheme == "log-entropy":
                np.log1p(values, out=values)
            elif self.scheme == "binary":
                values[:] = 1
            values *= self.weights[part.indices]
            unit_rows(part)
        return counts


def learn_terms(
    batches: Sequence[Counts],
    scheme: Scheme,
    min_df: int,
    min_count: int = 1,
    limit: int | None = None,
    text_weights: np.ndarray | None = None,
) -> tuple[Terms, sparse.csr_array]:
    """Terms fitted to these texts, and the texts' weighted rows."""
    vocabulary, counts = learn_vocabulary(batches, min_df, min_count, limit, text_weights)
    del batches  # They are the largest thing in training, and may have no other holder.
    texts, weights = counts.shape[0], np.ones(len(vocabulary))
    if scheme in ("tfidf", "sublinear"):
        frequencies = column_frequencies(counts, np.ones((texts, 1)))[:, 0]
        weights += np.log((1 + texts) / (1.0 + frequencies))
    elif scheme == "log-entropy":
        shares = counts.data / counts.sum(axis=0)[counts.indices]
        weights += with_values(counts, shares * np.log(shares)).sum(axis=0) / np.log(texts + 1)
    terms = Terms(vocabulary, scheme, weights.astype(np.float32))
    return terms, terms.weigh(counts)
