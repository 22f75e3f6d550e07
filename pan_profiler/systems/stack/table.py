"""Weights kept in a byte each, which is what lets a model ship."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class Table:
    """A row per term. Codes are square roots, so that the many small weights keep some digits."""

    codes: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Table":
        sizes = np.abs(values, dtype=np.float32)
        scales = np.maximum(sizes.max(axis=0, initial=0), 1e-20) / np.float32(127**2)
        codes = np.copysign(np.rint(np.sqrt(sizes / scales)), values)
        return cls(np.ascontiguousarray(codes, np.int8), scales)

    @cached_property
    def values(self) -> np.ndarray:
        values: np.ndarray = np.multiply(self.codes, np.abs(self.codes), dtype=np.float32)
        values *= self.scales
        return values
