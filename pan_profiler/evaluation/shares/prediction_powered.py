"""Shares from a labelled random sample, made more exact by the model's scores of everyone.

This is prediction-powered inference with power tuning, for a finite population.
"""

import numpy as np

from pan_profiler.evaluation.shares.estimate import Z_95, Estimate, nearest_shares

# A few authors cannot show that a model is good. It is taken to have been useless on further ones,
# with this sum of squares: two authors of a rare class, or eight of even classes.
_PRIOR_SQUARES = 2.0
_CHANCE_DIFFERENCE = 4.0  # In standard errors.


def prediction_powered(scores: np.ndarray, classes: np.ndarray) -> Estimate:
    """`scores` are authors by classes. `classes` has each author's true class, or -1."""
    labelled = classes >= 0
    authors, sample_size = len(classes), int(labelled.sum())
    truth = np.eye(scores.shape[1])[classes[labelled]]
    certain = truth.sum(axis=0) / authors
    unlabelled_part = 1 - sample_size / authors
    if labelled.all():
        return Estimate(certain, certain, certain)

    sample_shares, sample_scores = truth.mean(axis=0), scores[labelled].mean(axis=0)
    centred_truth, centred_scores = truth - sample_shares, scores[labelled] - sample_scores
    # One weight for all classes keeps the shares' sum at 1. It is 0 for a useless model.
    covariance = max(np.sum(centred_truth * centred_scores), 0)
    weight = covariance / (np.sum(centred_scores**2) + 2 * scores.var(axis=0).sum() + 1e-12)
    others = sample_shares + weight * (scores[~labelled].mean(axis=0) - sample_scores)
    shares = certain + unlabelled_part * nearest_shares(others)

    residual_squares = np.sum((centred_truth - weight * centred_scores) ** 2, axis=0)
    total_squares = np.sum(centred_truth**2, axis=0)
    unexplained = (residual_squares + _PRIOR_SQUARES) / (total_squares + _PRIOR_SQUARES)
    low, high = _wilson(shares, sample_size / (unexplained * unlabelled_part))
    continuity = 0.5 / sample_size
    return Estimate(
        shares,
        np.maximum(low - continuity, certain),
        np.minimum(high + continuity, certain + unlabelled_part).clip(max=1),
    )


def looks_random(scores: np.ndarray, labelled: np.ndarray) -> bool:
    """Whether the labelled authors' mean scores are as near to everyone's as chance makes them."""
    difference = scores[labelled].mean(axis=0) - scores.mean(axis=0)
    error = scores.std(axis=0) * np.sqrt((1 - labelled.mean()) / labelled.sum())
    return bool(np.all(np.abs(difference) <= _CHANCE_DIFFERENCE * error + 1e-9))


def _wilson(shares: np.ndarray, sample_sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's interval, which has a width even for a class that the sample lacks."""
    pull = Z_95**2 / sample_sizes
    margin = np.sqrt(pull * shares * (1 - shares) + pull**2 / 4)
    return (shares + pull / 2 - margin) / (1 + pull), (shares + pull / 2 + margin) / (1 + pull)
