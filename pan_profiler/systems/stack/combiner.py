"""The last stage: from the experts' scores to a logit per class, or to a number."""

from dataclasses import dataclass

import numpy as np

from pan_profiler.systems.base import Target
from pan_profiler.systems.linear import softmax

_TRUST_PENALTY = 4.0
_DETAIL_PENALTY = 20.0


@dataclass(frozen=True)
class Combiner:
    weights: np.ndarray
    intercepts: np.ndarray

    def score(self, evidence: np.ndarray) -> np.ndarray:
        """`evidence` is authors by classes by experts."""
        # Not a BLAS product, whose rounding depends on the number of rows.
        flat = evidence.reshape(len(evidence), 1, -1)
        return np.asarray((flat * self.weights).sum(axis=2) + self.intercepts)


def fit_combiner(evidence: np.ndarray, target: Target, expected: np.ndarray) -> Combiner:
    """Logistic (for a number, linear) regression in two parts.

    Each expert has one non-negative weight for all classes, its trust, which is all that a few
    dozen authors can support. A full matrix of details, penalised harder, takes over as they grow.
    Trust shrinks towards `expected`, in the experts' own units; where that is NaN, to equal shares.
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
        penalty = _TRUST_PENALTY * drift @ drift + detail_penalty * details @ details
        return misfit + penalty / 2, np.r_[
            np.trace(slopes) + _TRUST_PENALTY * drift,
            errors.sum(axis=0),
            slopes.ravel() + detail_penalty * details,
        ]

    detail_penalty = _DETAIL_PENALTY * max(1.0, 2_000 / authors)
    free = classes + classes * classes * experts
    fitted = minimize(
        loss,
        np.r_[prior, np.zeros(free)],
        jac=True,
        method="L-BFGS-B",
        bounds=[(floor, None) for floor in prior / 4] + [(None, None)] * free,
        options={"ftol": 1e-6},
    )
    _, biases, _, matrix = unpack(fitted.x)
    matrix = (matrix / scale).reshape(classes, -1)
    return Combiner(spread * matrix, spread * (biases - matrix @ centre.ravel()) + mean)
