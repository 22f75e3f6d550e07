"""From keys to the columns of a sparse matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.features.counting import NO_NGRAM, Counts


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
        """One row of counts per text. N-grams outside the vocabulary are left out."""
        # Room for every n-gram: the part that stays unused is never touched, and costs nothing.
        room = sum(len(batch.keys) for batch in batches)
        counts, columns = np.empty(room, np.float32), np.empty(room, np.int32)
        ends, end = [np.zeros(1, int)], 0
        for batch in batches:
            batch_columns = self._columns(batch.keys)
            known = np.flatnonzero(batch_columns < len(self))
            start, end = end, end + len(known)
            counts[start:end] = batch.counts.take(known)
            columns[start:end] = batch_columns.take(known)
            ends.append(start + np.searchsorted(known, batch.offsets[1:]))
        offsets = np.concatenate(ends)
        if offsets[-1] < 2**31:
            offsets = offsets.astype(np.int32)  # Or scipy would widen every column number.
        parts = (counts[:end], columns[:end], offsets)
        return sparse.csr_array(parts, shape=(len(offsets) - 1, len(self)))

    def _columns(self, keys: np.ndarray) -> np.ndarray:
        """Each key's column, or `len(self)`. Keys are uniform, so their top bits nearly tell."""
        shift, first, padded = self._index
        columns: np.ndarray = first.take((keys >> shift).view(np.int64))
        candidates = padded.take(columns)
        behind = np.flatnonzero(candidates < keys)
        while behind.size:
            columns[behind] += 1
            candidates[behind] = padded.take(columns[behind])
            behind = behind[candidates[behind] < keys[behind]]
        np.putmask(columns, candidates != keys, len(self))
        return columns

    @cached_property
    def _index(self) -> tuple[np.uint64, np.ndarray, np.ndarray]:
        bits = len(self).bit_length() + 2
        shift = np.uint64(64 - bits)
        gaps = np.diff((self.keys >> shift).astype(np.int64), prepend=-1, append=2**bits - 1)
        first = np.repeat(np.arange(len(self) + 1, dtype=np.int32), gaps)
        return shift, first, np.append(self.keys, np.uint64(2**64 - 1))


def learn_vocabulary(
    batches: Sequence[Counts], min_df: int, min_count: int = 1, limit: int | None = None
) -> tuple[Vocabulary, sparse.csr_array]:
    """The n-grams in `min_df` texts and `min_count` places at least, and the texts' counts.

    `min_df` rises until no more than `limit` n-grams are left.
    """
    keys, frequencies = _repeated(np.concatenate([batch.keys for batch in batches]), min_df)
    if limit is not None and len(keys) > limit:
        keys = keys[frequencies > np.partition(frequencies, -limit - 1)[-limit - 1]]
    vocabulary = Vocabulary(keys)
    matrix = vocabulary.matrix(batches)
    if min_count > min_df:
        frequent = np.flatnonzero(matrix.sum(axis=0) >= min_count)
        return Vocabulary(keys[frequent]), matrix[:, frequent]
    return vocabulary, matrix


def _repeated(keys: np.ndarray, times: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys that occur `times` times or more, and how often. Sorts `keys` in place."""
    keys.sort()
    keys = keys[np.searchsorted(keys, np.uint64(NO_NGRAM), side="right") :]
    first = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:-1])
    edges = np.flatnonzero(first)
    frequencies = np.diff(edges)
    return keys[edges[:-1][frequencies >= times]], frequencies[frequencies >= times]
