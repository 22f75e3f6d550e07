"""How unlike a training corpus a population is, in its commonest words and in its scores.

Unlikeness is 0 for texts like the corpus's, and 1 for another genre. The limits were set by looking
at the corpora of benchmarks/shares.py.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import nnls

from pan_profiler.evaluation.shares.held_out import ClassScores

_DISTANCE_LIMITS = (0.025, 0.045)
_FAR = 0.1  # Beyond this distance, unlikeness grows with its square root.
_SHARPNESS_LIMITS = (1.1, 1.35)
_RAREST_RATE = 0.001
_NOISE_ALLOWANCE = 1.3  # The expected sampling noise, and a part more for its own variation.


def corpus_distances(word_counts: np.ndarray, class_rates: np.ndarray) -> np.ndarray:
    """The distance to each corpus, whatever the shares of one label's classes may be.

    `word_counts` are authors by words, and `class_rates` corpora by classes by words.
    """
    return np.array([_distance(word_counts, rates) for rates in class_rates])


def word_unlikeness(distance: float) -> float:
    return float(np.interp(distance, _DISTANCE_LIMITS, [0, 1]) * np.sqrt(max(distance / _FAR, 1)))


def score_unlikeness(
    probabilities: np.ndarray, lengths: np.ndarray, reference: Sequence[ClassScores]
) -> float:
    """By how far the model is surer, or less sure, than it was of any class in training."""
    sharpness = np.sum((probabilities - 1 / len(reference)) ** 2, axis=1)
    noise = 2 * sharpness.std() / np.sqrt(len(sharpness))
    expected = [scores.sharpness(lengths).mean() for scores in reference]
    surer = (sharpness.mean() - noise) / max(expected)
    less_sure = min(expected) / (sharpness.mean() + noise + 1e-12)
    return float(np.interp(max(surer, less_sure), _SHARPNESS_LIMITS, [0, 1]))


def _distance(word_counts: np.ndarray, class_rates: np.ndarray) -> float:
    """A chi-squared distance to the nearest mixture of the classes, less the sampling noise.

    It is scaled to agree with Hellinger's distance where both are small.
    """
    words = word_counts.sum(axis=1, keepdims=True)
    if not words.any() or not class_rates.any():
        return 1.0
    rates = word_counts.sum(axis=0) / words.sum()
    scale = 1 / np.sqrt(8 * np.maximum(class_rates.max(axis=0), _RAREST_RATE))
    weights, _ = nnls((class_rates * scale).T, rates * scale)
    if not weights.any():
        return 1.0
    mixture = weights @ class_rates / weights.sum()
    difference = np.sum(((rates - mixture) * scale) ** 2)
    noise = np.sum(((word_counts - words * rates) * scale / words.sum()) ** 2)
    return float(np.sqrt(max(difference - _NOISE_ALLOWANCE * noise, 0)))
