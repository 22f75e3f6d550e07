"""Any system as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from pan_profiler.api.train import train
from pan_profiler.core.authors import Author, as_authors
from pan_profiler.core.errors import UsageError
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.pan.labels import SELF_EVIDENT, Label
from pan_profiler.formats.pan.tasks import task_for
from pan_profiler.model.settings import merged
from pan_profiler.systems import DEFAULT, has_probabilities

Authors = Iterable[Iterable[str]]
_ESTIMATOR_PARAMETERS = ("system", "lang", "jobs")


class Profiler(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` is a list of authors, each a list of texts, and `y` is one label.

    Further keywords are the system's parameters. A `y` of genders or varieties is known as such,
    as in a truth file. A parameter of a part is `part__name`, as in `tokens__max_terms`.
    After `fit`, `model_` is the model that `save_model` takes.
    """

    def __init__(
        self, system: str = DEFAULT, lang: str = "en", jobs: int | None = None, **parameters: Any
    ) -> None:
        self.system = system
        self.lang = lang
        self.jobs = jobs
        self._parameters = parameters

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _ESTIMATOR_PARAMETERS} | self._parameters

    def set_params(self, **parameters: Any) -> Self:
        super().set_params(
            **{name: parameters.pop(name) for name in _ESTIMATOR_PARAMETERS if name in parameters}
        )
        self._parameters = self._parameters | parameters
        return self

    def fit(self, X: Authors, y: Any) -> Self:
        y, texts = column_or_1d(y), as_authors(X)
        check_classification_targets(y)
        if len(texts) != len(y):
            raise UsageError(f"X has {len(texts)} authors, but y has {len(y)} values")
        self.classes_ = np.unique(y)
        names = [str(value) for value in self.classes_]
        evident = (label for label in SELF_EVIDENT if all(map(label.matches, names)))
        label = next(evident, Label("label", "label"))
        spelt = {name: label.spell(name) for name in names}
        if len(set(spelt.values()) - {""}) < len(names):
            spelt = dict(zip(names, names, strict=True))
        lang = required_language(self.lang)
        authors = [
            Author(str(row), lang, documents, {label.name: spelt[str(value)]}, "X")
            for row, (documents, value) in enumerate(zip(texts, y, strict=True))
        ]
        corpus = Corpus(authors, task_for([label], [lang]))
        self.model_ = train(corpus, self.system, self.jobs, **_nested(self._parameters))
        self._label = label.name
        self._columns = [self.model_.priors[label.name].classes.index(spelt[n]) for n in names]
        return self

    def predict(self, X: Authors) -> np.ndarray:
        best = self._scores(X).argmax(axis=1)
        return np.asarray(self.classes_[np.argsort(self._columns)][best])

    def decision_function(self, X: Authors) -> np.ndarray:
        """Margins, or logits where there are probabilities. Two classes give the second's alone."""
        scores = self._scores(X)[:, self._columns]
        if not self.model_.predictor.probabilistic:
            return (scores[:, 1] - scores[:, 0]) / 2 if len(self._columns) == 2 else scores
        logits = np.log(scores + 1e-12)
        return np.asarray(logits[:, 1] - logits[:, 0] if len(self._columns) == 2 else logits)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    @available_if(lambda self: has_probabilities(self.system))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Authors) -> np.ndarray:
        return self._scores(X)[:, self._columns]

    def _scores(self, X: Authors) -> np.ndarray:
        check_is_fitted(self)
        if not (scored := self.model_.score_all(X)):
            raise UsageError("X has no author")
        return self.model_.final_scores(scored)[self._label]


def _nested(parameters: dict[str, Any]) -> dict[str, Any]:
    """scikit-learn's `part__name` as a table of settings."""
    nested: dict[str, Any] = {}
    for key, value in parameters.items():
        for name in reversed(key.split("__")):
            value = {name: value}
        nested = merged(nested, value)
    return nested
