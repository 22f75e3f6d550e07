"""Weights kept in a byte each, which is what lets a model ship."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Table:
    """A row per term. Codes are square roots, so that the many small weights keep some digits."""

    codes: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Table":
        columns = np.ascontiguousarray(values.T, np.float32)  # numpy is slow along short rows.
        sizes = np.abs(columns)
        scales = np.maximum(sizes.max(axis=1, initial=0), 1e-20) / np.float32(127**2)
        codes = np.copysign(np.rint(np.sqrt(sizes / scales[:, None])), columns)
        return cls(np.ascontiguousarray(codes.T, np.int8), scales)

    @property
    def width(self) -> int:
        return len(self.scales)


def side_by_side(tables: Sequence[Table], terms: int) -> np.ndarray:
    """The tables' weights as one matrix, so that a term's row is fetched from memory once."""
    codes = np.hstack([np.empty((terms, 0), np.int8), *(table.codes for table in tables)])
    values: np.ndarray = np.multiply(codes, np.abs(codes), dtype=np.float32)
    values *= np.hstack([np.empty(0, np.float32), *(table.scales for table in tables)])
    return values
