"""Weights kept in a byte each, which is what lets a model ship."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pan_profiler.core.plain import stored

_BAND = 4_096


@stored("QuantisedWeights", "codes", "scales")
@dataclass(frozen=True)
class QuantisedWeights:
    """A row per term. Codes are square roots, so that the many small weights keep some digits."""

    codes: np.ndarray
    scales: np.ndarray

    def __post_init__(self) -> None:
        if self.codes.shape[1:] != self.scales.shape:
            raise ValueError("quantised weights need one scale for each column")

    @classmethod
    def of(cls, weights: np.ndarray) -> Self:
        columns = np.ascontiguousarray(weights.T, np.float32)  # numpy is slow along short rows.
        sizes = np.abs(columns)
        scales = np.maximum(sizes.max(axis=1, initial=0), 1e-20) / np.float32(127**2)
        codes = np.copysign(np.rint(np.sqrt(sizes / scales[:, None])), columns)
        return cls(np.ascontiguousarray(codes.T, np.int8), scales)

    @property
    def width(self) -> int:
        return len(self.scales)


def side_by_side(parts: Sequence[QuantisedWeights]) -> np.ndarray:
    """The weights as one matrix, so that a term's row is fetched from memory once."""
    scales = np.hstack([part.scales for part in parts])
    weights = np.empty((len(parts[0].codes), len(scales)), np.float32)
    # A band of rows stays in the cache, and repeated scales spare numpy its slow short rows.
    repeated_scales = np.tile(scales, (_BAND, 1))
    for start in range(0, len(weights), _BAND):
        band = weights[start : start + _BAND]
        band[:] = np.hstack([part.codes[start : start + _BAND] for part in parts])
        band *= np.abs(band)
        band *= repeated_scales[: len(band)]
    return weights
