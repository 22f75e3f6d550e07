"""From the base learners' scores to a logit for each class, or to a number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.plain import stored
from pan_profiler.systems.linear import both_sides, softmax
from pan_profiler.systems.targets import Target

# How far a learner's weight is expected to lie from its initial one, in logits.
_INITIAL_WEIGHT_SPREAD = 1.0
_LEAST_SCALE, _LEAST_CUE_SCALE = 0.5, 0.05
# Only enough to keep a threshold finite when a few authors are all answered rightly.
_INTERCEPT_PENALTY = 1.0


def meta_features(scores: Sequence[np.ndarray], classes: int) -> np.ndarray:
    """The learners' scores as one array: authors by classes (one for a number) by learners."""
    by_class = [both_sides(columns) for columns in scores] if classes == 2 else scores
    return np.stack(by_class, axis=2, dtype=np.float64)


@stored("MetaLearner", "weights", "intercepts")
@dataclass(frozen=True)
class MetaLearner:
    """`weights` are by the class scored, then the class and the learner of each meta-feature."""

    weights: np.ndarray
    intercepts: np.ndarray

    def score(self, features: np.ndarray) -> np.ndarray:
        # Not a BLAS product, whose rounding depends on the number of rows.
        return np.asarray(np.einsum("acl,kcl->ak", features, self.weights) + self.intercepts)


@dataclass(frozen=True)
class Objective:
    """The penalised loss of a logistic regression, or for a number of a linear one.

    Its parameters are a weight for each learner that all classes share, an intercept for each
    class and, unless `per_class_penalty` is None, a full matrix of further weights.
    """

    features: np.ndarray
    truth: np.ndarray
    row_weights: np.ndarray
    possible_classes: np.ndarray | None
    initial_weights: np.ndarray
    shared_penalties: np.ndarray
    per_class_penalty: float | None

    @property
    def start(self) -> np.ndarray:
        _, classes, learners = self.features.shape
        per_class = 0 if self.per_class_penalty is None else classes * classes * learners
        return np.concatenate([self.initial_weights, np.zeros(classes + per_class)])

    def unpack(self, parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and intercepts that these parameters stand for."""
        _, classes, learners = self.features.shape
        shared, intercepts, per_class = np.split(parameters, [learners, learners + classes])
        weights = np.eye(classes)[:, :, None] * shared
        if per_class.size:
            weights += per_class.reshape(weights.shape)
        return weights, intercepts

    def __call__(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient."""
        authors, classes, learners = self.features.shape
        flat = self.features.reshape(authors, -1)
        weights, intercepts = self.unpack(parameters)
        scores = flat @ weights.reshape(classes, -1).T + intercepts
        if self.possible_classes is None:
            predicted = scores
            loss = self.row_weights @ np.square(predicted - self.truth).sum(axis=1) / 2
        else:
            predicted = softmax(np.where(self.possible_classes, scores, -np.inf))
            loss = -self.row_weights @ np.log(predicted[self.truth] + 1e-300)
        errors = self.row_weights[:, None] * (predicted - self.truth)
        slopes = (errors.T @ flat).reshape(weights.shape)

        drift = parameters[:learners] - self.initial_weights
        loss += self.shared_penalties @ np.square(drift) / 2
        gradient = [np.trace(slopes) + self.shared_penalties * drift, errors.sum(axis=0)]
        if self.per_class_penalty is not None:
            per_class = parameters[learners + classes :]
            loss += self.per_class_penalty * per_class @ per_class / 2
            gradient.append(slopes.ravel() + self.per_class_penalty * per_class)
        return float(loss), np.concatenate(gradient)


def fit_meta_learner(
    features: np.ndarray,
    target: Target,
    initial_weights: Sequence[float | None],
    shared_penalty: float,
    per_class_penalty: float | None,
) -> MetaLearner:
    """Fit to the scores of authors whom the base learners did not see.

    A learner with an initial weight shrinks towards that, and can fall to 0. The others shrink
    towards equal shares, which is all that a few dozen authors can support, and keep a quarter of
    that share at least.
    """
    from scipy.optimize import minimize

    learners = features.shape[2]
    row_weights = target.weights
    given = np.array([weight is not None for weight in initial_weights])
    centre = np.average(features, axis=0, weights=row_weights)
    if target.classes:
        truth, mean, spread = target.one_hot, 0.0, 1.0
    else:
        mean, spread = target.values.mean(), target.values.std() + 1e-9
        truth = (target.values[:, None] - mean) / spread
    # Scores that hardly vary, as those of a rare cue or on a few authors do, must not be magnified.
    least_scale = np.where(given, _LEAST_CUE_SCALE, _LEAST_SCALE * spread / np.sqrt(len(features)))
    scale = (features - centre).std(axis=(0, 1)) + least_scale
    initial = np.where(given, np.array(initial_weights, float) * scale, 0.5 / learners)
    objective = Objective(
        (features - centre) / scale,
        truth,
        row_weights,
        target.possible_classes if target.classes else None,
        initial,
        np.where(given, (_INITIAL_WEIGHT_SPREAD * scale) ** -2, shared_penalty),
        per_class_penalty,
    )
    floors = [*np.where(given, 0, initial / 4), *[None] * (len(objective.start) - learners)]
    fitted = minimize(
        objective,
        objective.start,
        jac=True,
        method="L-BFGS-B",
        bounds=[(floor, None) for floor in floors],
        options={"ftol": 1e-6},
    )
    weights, intercepts = objective.unpack(fitted.x)
    weights /= scale
    intercepts = intercepts - (weights * centre).sum(axis=(1, 2))
    return MetaLearner(spread * weights, spread * intercepts + mean)


def refit_intercepts(meta: MetaLearner, features: np.ndarray, target: Target) -> MetaLearner:
    """The same weights, with the thresholds that suit these authors."""
    from scipy.optimize import minimize

    logits = np.where(target.possible_classes, meta.score(features) - meta.intercepts, -np.inf)

    def objective(intercepts: np.ndarray) -> tuple[float, np.ndarray]:
        predicted = softmax(logits + intercepts)
        loss = -target.weights @ np.log(predicted[target.one_hot] + 1e-300)
        gradient = target.weights @ (predicted - target.one_hot)
        drift = intercepts - meta.intercepts
        return loss + _INTERCEPT_PENALTY * drift @ drift / 2, gradient + _INTERCEPT_PENALTY * drift

    return MetaLearner(meta.weights, minimize(objective, meta.intercepts, jac=True).x)
