"""How far a population is from each training corpus, in its use of the commonest words."""

import numpy as np
from scipy.optimize import nnls

FEWEST_TO_COMPARE = 20
_RAREST_RATE = 0.001
_NOISE_ALLOWANCE = 1.3  # The expected sampling noise, and a part more for its own variation.


def corpus_distances(word_counts: np.ndarray, class_rates: np.ndarray) -> np.ndarray:
    """The distance to each corpus, whatever the shares of one label's classes may be.

    `word_counts` are authors by words, and `class_rates` corpora by classes by words.
    """
    return np.array([_distance(word_counts, rates) for rates in class_rates])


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
