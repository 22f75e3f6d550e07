"""The last stage: from the experts' scores to a logit per class, or to a number."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pan_profiler.systems.base import Target
from pan_profiler.systems.linear import softmax

_TRUST_PENALTY = 1.0
_MIXED_TRUST_PENALTY = 50.0
_DETAIL_PENALTY = 20.0
_AUTHORS_FOR_DETAILS = 500


@dataclass(frozen=True)
class Combiner:
    weights: np.ndarray
    intercepts: np.ndarray

    def score(self, evidence: np.ndarray) -> np.ndarray:
        """`evidence` is authors by classes by experts."""
        # Not a BLAS product, whose rounding depends on the number of rows.
        flat = evidence.reshape(len(evidence), -1)
        sums = np.column_stack([(flat * row).sum(axis=1) for row in self.weights])
        return np.asarray(sums + self.intercepts)


def fit_combiner(evidence: np.ndarray, target: Target, expected: np.ndarray) -> Combiner:
    """Logistic (for a number, linear) regression in two parts.

    Each expert has one non-negative weight for all classes, its trust, which is all that a few
    dozen authors can support. Trust shrinks towards `expected`, in the experts' own units, or to
    equal shares where that is NaN. A full matrix of details, penalised harder, is added for a large
    corpus. In a mixture of corpora it would learn their genres, so there trust is all, and firmer.
    """
    from scipy.optimize import minimize

    authors, classes, experts = evidence.shape
    weights = target.weights[:, None]
    centre = np.average(evidence, axis=0, weights=weights[:, 0])
    scale = (evidence - centre).std(axis=(0, 1)) + 1e-6
    flat = ((evidence - centre) / scale).reshape(authors, -1)
    if target.classes:
        wanted, mean, spread = np.eye(classes)[target.values], 0.0, 1.0
    else:
        mean, spread = target.values.mean(), target.values.std() + 1e-9
        wanted = (target.values[:, None] - mean) / spread
    prior = np.where(np.isnan(expected), 0.5 / experts, expected * scale)
    mixed = len(np.unique(target.corpora)) > 1
    firmness = _MIXED_TRUST_PENALTY if mixed else _TRUST_PENALTY
    identity = np.eye(classes)[:, :, None]

    def unpack(flat_parameters: np.ndarray) -> tuple[np.ndarray, ...]:
        trust, biases, details = np.split(flat_parameters, [experts, experts + classes])
        return trust, biases, details, details.reshape(classes, classes, experts) + identity * trust

    def loss(flat_parameters: np.ndarray) -> tuple[float, np.ndarray]:
        trust, biases, details, matrix = unpack(flat_parameters)
        answers = flat @ matrix.reshape(classes, -1).T + biases
        if target.classes:
            answers = softmax(answers)
            misfit = -(weights * wanted * np.log(answers + 1e-300)).sum()
        else:
            misfit = (weights * np.square(answers - wanted)).sum() / 2
        errors = weights * (answers - wanted)
        slopes = (errors.T @ flat).reshape(matrix.shape)
        drift = trust - prior
        penalty = firmness * drift @ drift + _DETAIL_PENALTY * details @ details
        return misfit + penalty / 2, np.r_[
            np.trace(slopes) + firmness * drift,
            errors.sum(axis=0),
            slopes.ravel() + _DETAIL_PENALTY * details,
        ]

    free = classes + classes * classes * experts
    detail_bounds = (None, None) if authors >= _AUTHORS_FOR_DETAILS and not mixed else (0, 0)
    bounds: list[Any] = [(floor, None) for floor in prior / 4] + [(None, None)] * classes
    fitted = minimize(
        loss,
        np.r_[prior, np.zeros(free)],
        jac=True,
        method="L-BFGS-B",
        bounds=bounds + [detail_bounds] * (free - classes),
        options={"ftol": 1e-6},
    )
    _, biases, _, matrix = unpack(fitted.x)
    matrix = (matrix / scale).reshape(classes, -1)
    return Combiner(spread * matrix, spread * (biases - matrix @ centre.ravel()) + mean)
