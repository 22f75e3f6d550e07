"""From keys to the columns of a sparse matrix."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.features.counting import NO_NGRAM, Counts
from pan_profiler.features.matrices import column_frequencies

_KEYS_AT_A_TIME = 30_000_000  # Sorting more would take a second copy of a large corpus's counts.


@stored("Vocabulary", "keys")
@dataclass(frozen=True)
class Vocabulary:
    """Sorted keys. A key's position is its column."""

    keys: np.ndarray

    def __post_init__(self) -> None:
        if self.keys.dtype != np.uint64 or (self.keys[1:] <= self.keys[:-1]).any():
            raise ValueError("a vocabulary must be 64-bit keys in rising order")

    def __len__(self) -> int:
        return len(self.keys)

    def matrix(self, batches: Sequence[Counts]) -> sparse.csr_array:
        """One row of counts per text. N-grams outside the vocabulary are left out.

        A deque is emptied on the way, so that its batches are freed as the matrix grows.
        """
        # Room for every n-gram: the part that stays unused is never touched, and costs nothing.
        room = sum(len(batch.keys) for batch in batches)
        counts, columns = np.empty(room, np.float32), np.empty(room, np.int32)
        ends, end = [np.zeros(1, int)], 0
        remaining = batches if isinstance(batches, deque) else deque(batches)
        while remaining:
            batch = remaining.popleft()
            batch_columns, present = self._look_up(batch.keys)
            known = np.flatnonzero(present)
            start, end = end, end + len(known)
            counts[start:end] = batch.counts.take(known)
            batch_columns.take(known, out=columns[start:end], mode="clip")
            ends.append(start + np.searchsorted(known, batch.offsets[1:]))
        offsets = np.concatenate(ends)
        if offsets[-1] < 2**31:
            offsets = offsets.astype(np.int32)  # Or scipy would widen every column number.
        parts = (counts[:end], columns[:end], offsets)
        return sparse.csr_array(parts, shape=(len(offsets) - 1, len(self)))

    def _look_up(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each key would stand, and whether it does. Its top bits nearly tell."""
        shift, first_column, padded = self._index
        columns = first_column.take((keys >> shift).view(np.int64))
        candidates = padded.take(columns)
        behind = np.flatnonzero(candidates < keys)
        while behind.size:
            columns[behind] += 1
            candidates[behind] = padded.take(columns[behind])
            behind = behind[candidates[behind] < keys[behind]]
        return columns, (candidates == keys) & (columns < len(self))

    @cached_property
    def _index(self) -> tuple[np.uint64, np.ndarray, np.ndarray]:
        bits = len(self).bit_length() + 2
        shift = np.uint64(64 - bits)
        gaps = np.diff((self.keys >> shift).astype(np.int64), prepend=-1, append=2**bits - 1)
        first_column = np.repeat(np.arange(len(self) + 1, dtype=np.int32), gaps)
        return shift, first_column, np.append(self.keys, np.uint64(2**64 - 1))


def learn_vocabulary(
    batches: Sequence[Counts],
    min_df: int,
    min_count: int = 1,
    limit: int | None = None,
    text_weights: np.ndarray | None = None,
) -> tuple[Vocabulary, sparse.csr_array]:
    """The n-grams in `min_df` texts and `min_count` places at least, and the texts' counts.

    Of those, at most `limit` are kept: those in the most texts, counted by their weights.
    """
    keys, frequencies = _document_frequencies(batches, min_df)
    if text_weights is None:
        keys = keys[_largest(frequencies, limit)]
    vocabulary = Vocabulary(keys)
    matrix = vocabulary.matrix(batches)
    kept = np.ones(len(keys), bool)
    if text_weights is not None:
        kept &= _largest(column_frequencies(matrix, text_weights[:, None])[:, 0], limit)
    if min_count > min_df:
        kept &= matrix.sum(axis=0) >= min_count
    if kept.all():
        return vocabulary, matrix
    return Vocabulary(keys[kept]), matrix[:, np.flatnonzero(kept)]


def _largest(values: np.ndarray, limit: int | None) -> np.ndarray:
    """A mask of at most `limit` values. Ties at the edge are all left out."""
    if limit is None or len(values) <= limit:
        return np.ones(len(values), bool)
    return np.asarray(values > np.partition(values, -limit - 1)[-limit - 1])


def _document_frequencies(batches: Sequence[Counts], least: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys that are in `least` texts or more, and in how many."""
    bits = (sum(len(batch.keys) for batch in batches) // _KEYS_AT_A_TIME).bit_length()
    kept_keys, kept_frequencies = [], []
    for top_bits in range(2**bits):
        keys = np.concatenate([_starting_with(batch.keys, top_bits, bits) for batch in batches])
        keys.sort()
        keys = keys[np.searchsorted(keys, np.uint64(NO_NGRAM), side="right") :]
        first = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=first[1:-1])
        edges = np.flatnonzero(first)
        frequencies = np.diff(edges)
        kept_keys.append(keys[edges[:-1][frequencies >= least]])
        kept_frequencies.append(frequencies[frequencies >= least])
    return np.concatenate(kept_keys), np.concatenate(kept_frequencies)


def _starting_with(keys: np.ndarray, top_bits: int, bits: int) -> np.ndarray:
    return np.compress(keys >> np.uint64(64 - bits) == top_bits, keys) if bits else keys
