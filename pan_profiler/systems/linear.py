"""Linear models: fitted by scikit-learn, kept as arrays."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from pan_profiler.core.plain import stored
from pan_profiler.systems.targets import Target


@stored("Linear", "weights", "intercepts", "numeric")
@dataclass(frozen=True)
class Linear:
    """Weights are terms by classes; two classes share one column."""

    weights: np.ndarray
    intercepts: np.ndarray
    numeric: bool = False

    def score(self, matrix: Any) -> np.ndarray:
        scores = np.asarray(matrix @ self.weights + self.intercepts)
        return scores if self.numeric else both_sides(scores)


def both_sides(scores: np.ndarray) -> np.ndarray:
    """A column per class, where two classes share one margin."""
    return np.hstack([-scores, scores]) if scores.shape[1] == 1 else scores


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit_svm(matrix: Any, target: Target, c: float, seed: int) -> Linear:
    """A linear SVM, one class against the rest. A number gets ridge regression instead."""
    from sklearn.linear_model import Ridge
    from sklearn.svm import LinearSVC

    learner = LinearSVC(C=c, random_state=seed) if target.classes else Ridge(alpha=1 / c)
    fit_known(learner, matrix, target)
    return _linear(np.atleast_2d(learner.coef_), learner.intercept_, not target.classes)


def fit_naive_bayes(matrix: Any, target: Target, alpha: float) -> Linear:
    """Multinomial naive Bayes. The scores are log-probabilities, up to a constant per row."""
    from sklearn.naive_bayes import MultinomialNB

    learner = fit_known(MultinomialNB(alpha=alpha), matrix, target)
    logs = np.column_stack([learner.feature_log_prob_, learner.class_log_prior_])
    logs -= logs.mean(axis=0)
    logs = logs[1:] if len(logs) == 2 else logs
    return _linear(logs[:, :-1], logs[:, -1], numeric=False)


def fit_known(learner: Any, matrix: Any, target: Target) -> Any:
    """Fit a scikit-learn estimator to the rows whose truth is known."""
    from sklearn.exceptions import ConvergenceWarning

    if not target.known.all():
        matrix, target = matrix[np.flatnonzero(target.known)], target[target.known]
    with warnings.catch_warnings():
        # The published systems stop at scikit-learn's default number of steps too.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return learner.fit(matrix, target.values, sample_weight=target.weights)


def _linear(weights: np.ndarray, intercepts: np.ndarray, numeric: bool) -> Linear:
    # Rounding to half precision moves no score visibly, and halves the compressed file.
    # A number may be on any scale, so its weights may not fit.
    precision = np.float32 if numeric else np.float16
    rounded = np.ascontiguousarray(weights.T, precision).astype(np.float32)
    return Linear(rounded, np.atleast_1d(intercepts).astype(np.float32), numeric)
