"""What a comparison can train: one of our systems, or a user's scikit-learn estimator."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pan_profiler.core.authors import Author, Documents, Profile
from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import parameters
from pan_profiler.formats.pan.labels import Label
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.training import System, fit_model


@dataclass(frozen=True)
class Fitted:
    """A contender after training. The number of features of an estimator is not known."""

    profile: Callable[[Sequence[Documents]], Sequence[Profile]]
    features: int | None = None


@dataclass(frozen=True)
class Contender(ABC):
    """`name` is what the tables call it."""

    name: str

    @abstractmethod
    def description(self) -> dict[str, Any]:
        """What the record of a comparison's method says of it."""

    @abstractmethod
    def fit(self, authors: Sequence[Author], task: Task) -> Fitted: ...

    def prepare(self, authors: Sequence[Documents], lang: str, jobs: int) -> Sequence[Documents]:
        """The same authors, carrying the work on them that all folds can share."""
        return authors


@dataclass(frozen=True)
class SystemContender(Contender):
    system: System

    def description(self) -> dict[str, Any]:
        return {"system": self.system.name, **parameters(self.system.recipe)}

    def fit(self, authors: Sequence[Author], task: Task) -> Fitted:
        model = fit_model(self.system, authors, task, provenance=False)
        return Fitted(model.profile, model.predictor.feature_count)

    def prepare(self, authors: Sequence[Documents], lang: str, jobs: int) -> Sequence[Documents]:
        return self.system.recipe.prepare(authors, lang, jobs)


@dataclass(frozen=True)
class EstimatorContender(Contender):
    """A fresh clone of the estimator learns each label."""

    estimator: Any

    def description(self) -> dict[str, Any]:
        return {"estimator": " ".join(repr(self.estimator).split())}

    def fit(self, authors: Sequence[Author], task: Task) -> Fitted:
        by_label = {label.name: self._fit_label(label, authors) for label in task.labels}
        return Fitted(partial(_profile, by_label))

    def _fit_label(self, label: Label, authors: Sequence[Author]) -> "_LabelEstimator":
        import numpy as np
        from sklearn.base import clone, is_classifier, is_regressor

        if (is_classifier if label.numeric else is_regressor)(self.estimator):
            kind = "is a number" if label.numeric else "has classes"
            raise UsageError(
                f"{self.name} cannot learn {label.name}, which {kind}: "
                "choose the labels that it can learn with labels=[...]"
            )
        known = [author for author in authors if label.name in author.labels]
        texts = [author.documents for author in known]
        y = np.array([author.labels[label.name] for author in known])
        y = y.astype(float) if label.numeric else y
        try:
            return _LabelEstimator(clone(self.estimator).fit(list(map(list, texts)), y), list)
        except (AttributeError, TypeError) as error:
            if "'list'" not in str(error):
                raise
        # scikit-learn's text vectorizers refuse a list of texts, and take one string.
        join = "\n".join
        return _LabelEstimator(clone(self.estimator).fit(list(map(join, texts)), y), join)


@dataclass(frozen=True)
class _LabelEstimator:
    """`as_sample` turns an author's texts into an item of this estimator's `X`."""

    estimator: Any
    as_sample: Callable[[Documents], object]

    def predict(self, authors: Sequence[Documents]) -> tuple[list[str], list[dict[str, float]]]:
        """Each author's answer, and the probabilities of the classes if the estimator has them."""
        X = list(map(self.as_sample, authors))
        answers = [str(answer) for answer in self.estimator.predict(X)]
        if not hasattr(self.estimator, "predict_proba"):
            return answers, [{} for _ in answers]
        classes = [str(name) for name in self.estimator.classes_]
        rows = self.estimator.predict_proba(X)
        return answers, [dict(zip(classes, map(float, row), strict=True)) for row in rows]


def _profile(estimators: dict[str, _LabelEstimator], authors: Sequence[Documents]) -> list[Profile]:
    answers, probabilities = {}, {}
    for label, estimator in estimators.items():
        answers[label], probabilities[label] = estimator.predict(authors)
    return [
        Profile(
            {label: column[row] for label, column in answers.items()},
            {label: column[row] for label, column in probabilities.items() if column[row]},
        )
        for row in range(len(authors))
    ]
