"""The one n-gram counter. An n-gram is known by a 64-bit hash of its units, its key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from pan_profiler.text.tokens import Units

T = TypeVar("T")
NO_NGRAM = 0  # The key of a window that runs past the end of its text. No vocabulary holds it.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Part of the model format.
# In characters. Counting is quickest while its working arrays stay in the CPU's cache. Scoring is
# quickest when a model's tables, once fetched into that cache, serve many texts.
_COUNTING_BATCH = 250_000
SCORING_BATCH = 3_000_000


@dataclass(frozen=True)
class Counts:
    """Text `i` has `keys[offsets[i]:offsets[i + 1]]`, in order, as often as `counts` says."""

    keys: np.ndarray
    counts: np.ndarray
    offsets: np.ndarray


def count_ngrams(units: Units, sizes: Sequence[int]) -> Counts:
    """Count each text's n-grams of the given sizes. None crosses from one text to the next."""
    keys = _ngram_keys(units, sizes).ravel()
    bounds = units.offsets * len(sizes)
    for start, end in pairwise(bounds.tolist()):
        keys[start:end].sort()
    first = np.empty(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:-1])
    first[bounds] = True
    edges = np.flatnonzero(first)
    counts = np.diff(edges)
    counts = counts.astype(np.min_scalar_type(counts.max(initial=0)))
    return Counts(keys.take(edges[:-1]), counts, np.searchsorted(edges, bounds))


def select_texts(counted: Sequence[Counts], mask: np.ndarray) -> list[Counts]:
    """The counts of the texts in the mask, which runs over all batches."""
    selected, end = [], 0
    for batch in counted:
        sizes = np.diff(batch.offsets)
        start, end = end, end + len(sizes)
        kept = np.repeat(mask[start:end], sizes)
        offsets = np.cumsum([0, *sizes[mask[start:end]]])
        selected.append(Counts(batch.keys[kept], batch.counts[kept], offsets))
    return selected


def packed(counted: Sequence[Counts]) -> list[Counts]:
    """The same batches with their keys in one array, which is large enough to be given back."""
    sizes = np.cumsum([len(batch.keys) for batch in counted])
    keys = np.split(np.concatenate([batch.keys for batch in counted]), sizes[:-1])
    return [replace(batch, keys=part) for batch, part in zip(counted, keys, strict=True)]


def batches(
    items: Sequence[T], length: Callable[[T], int], size: int = _COUNTING_BATCH
) -> Iterator[Sequence[T]]:
    """Consecutive slices of `items`, each just reaching `size` in total length."""
    start = total = 0
    for end, item in enumerate(items, 1):
        total += length(item) + 1
        if total >= size or end == len(items):
            yield items[start:end]
            start, total = end, 0


def _ngram_keys(units: Units, sizes: Sequence[int]) -> np.ndarray:
    """A key for each position and size."""
    keys = np.empty((len(units.values), len(sizes)), np.uint64)
    rolling = np.full(len(units.values), _MULTIPLIER)
    starts, ends = units.offsets[:-1], units.offsets[1:]
    for size in range(1, max(sizes) + 1):
        tail = units.values[size - 1 :]
        rolling[: len(tail)] += tail
        rolling *= _MULTIPLIER
        if size in sizes:
            column = keys[:, sizes.index(size)]
            column[:] = rolling
            for back in range(1, size):
                column[(ends - back)[ends - back >= starts]] = NO_NGRAM
    return keys
