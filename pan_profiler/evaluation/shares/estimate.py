"""What both ways of estimating shares give."""

from dataclasses import dataclass

import numpy as np

Z_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    """For each class, its share and the ends of its 95% interval."""

    shares: np.ndarray
    low: np.ndarray
    high: np.ndarray


def nearest_shares(values: np.ndarray) -> np.ndarray:
    """The nearest numbers that are not negative and add up to 1."""
    descending = np.sort(values)[::-1]
    excess = np.max((np.cumsum(descending) - 1) / np.arange(1, len(values) + 1))
    return np.asarray(np.clip(values - excess, 0, 1))
