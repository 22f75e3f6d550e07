"""Shares without labels: the mean probabilities, corrected by the model's held-out scores.

This is probabilistic adjusted counting, for each length of text.
"""

from collections.abc import Sequence

import numpy as np

from pan_profiler.evaluation.shares.estimate import Z_95, Estimate, nearest_shares
from pan_profiler.evaluation.shares.held_out import ClassScores, HeldOutErrors, correction_matrix

# These were set by looking at the corpora of benchmarks/shares.py.
# Even within a genre, a class's mean score is not quite its held-out one. For texts of these
# lengths, it drifts by this many of its standard deviations.
_DRIFT_LENGTHS, _DRIFTS = (800, 5_000), (0.09, 0.045)
_GENRE_DRIFT = 0.1  # What another genre adds to that.
_LEAST_GENRE_ERROR = 0.17  # In shares, where leaving out a corpus showed less, or nothing.
# In another genre classes are harder to tell apart, which pulls the estimate towards even shares.
# The true shares may lie further from those by this part.
_LOST_SKEW = 0.7
_SKEW_ERROR = 0.02  # The same part's error in any genre: the final model is not that of the folds.


def adjusted_count(
    probabilities: np.ndarray,
    lengths: np.ndarray,
    errors: HeldOutErrors,
    reference: Sequence[ClassScores],
    unlike: float,
) -> Estimate:
    """`probabilities` are authors by classes, and `lengths` the characters read of each author.

    `unlike` is 0 for texts like those of the `reference` scores, and 1 for another genre.
    """
    # Each band of lengths is corrected apart, since its shares may differ from the others'.
    bands = np.round(2 * np.log1p(lengths))
    corrected = np.zeros(errors.classes)
    # True classes by estimated ones: the variance of one author, and the error of the class's mean.
    variances = np.zeros((errors.classes, errors.classes))
    mean_errors = np.zeros_like(variances)
    for band in np.unique(bands):
        members = bands == band
        length = float(np.median(lengths[members]))
        correction = correction_matrix(reference, length)
        corrected += members.mean() * correction @ probabilities[members].mean(axis=0)
        for value, scores in enumerate(reference):
            variance = np.abs(np.sum(correction @ scores.covariance(length) * correction, axis=1))
            variances[value] += members.mean() * variance
            mean_errors[value] += members.mean() * np.sqrt(variance / scores.size(length))

    shares = nearest_shares(corrected)
    skew = shares - 1 / errors.classes
    usual_length = float(np.median(lengths))
    drift = np.interp(usual_length, _DRIFT_LENGTHS, _DRIFTS) + unlike * _GENRE_DRIFT
    genre_error = max(errors.left_out_error(usual_length), _LEAST_GENRE_ERROR)
    variance = (
        shares @ variances * (1 / len(lengths) + drift**2)
        + shares**2 @ mean_errors**2
        + (_SKEW_ERROR * skew) ** 2
        + (unlike * genre_error) ** 2
    )
    # A result outside 0 to 1 shows that the correction is off by at least that much.
    margin = Z_95 * np.sqrt(variance) + np.abs(corrected - shares)
    skewed = shares + min(unlike, 1) * _LOST_SKEW * skew
    low, high = np.minimum(shares, skewed) - margin, np.maximum(shares, skewed) + margin
    return Estimate(shares, low.clip(0, 1), high.clip(0, 1))
