"""Units put together: loosely, one per label, or in succession."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.plain import stored, with_settings
from pan_profiler.systems.base import ClassPrior, Predictor, Recipe, Scores, TrainingSet
from pan_profiler.systems.insa.representation import Representation, Tweets
from pan_profiler.systems.insa.unit import Classifier, UnitRecipe
from pan_profiler.systems.targets import Target
from pan_profiler.text.cleaning import insa_tweets


@dataclass(frozen=True)
class Assignment:
    """What one unit learns: a label, from the authors in `rows`, who are all or one class of them.

    A unit is named `variety`, or in succession `variety/female`.
    """

    label: str
    given: str
    rows: np.ndarray

    @property
    def name(self) -> str:
        return f"{self.label}/{self.given}" if self.given else self.label


@dataclass(frozen=True)
class InsaRecipe(UnitRecipe, Recipe):
    """With `order`, its second label gets a unit per class of its first.

    `units` holds the parameters in which a label or a unit differs from the rest.
    """

    order: tuple[str, ...] = ()
    units: dict[str, dict[str, Any]] = field(default_factory=dict)
    class_prior: ClassPrior = "auto"
    label_tables: ClassVar[str] = "units"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.order and not len(self.order) == len(set(self.order)) == 2:
            raise UsageError('order names two labels, such as ["gender", "variety"]')
        for name in self.units:
            self.unit(name)

    def unit(self, name: str) -> UnitRecipe:
        common = UnitRecipe(**{f.name: getattr(self, f.name) for f in fields(UnitRecipe)})
        settings = {**self.units.get(name.partition("/")[0], {}), **self.units.get(name, {})}
        return with_settings(common, settings)

    def assignments(self, training: TrainingSet) -> Iterator[Assignment]:
        targets = training.classes_only("insa")
        order = self._order(training)
        if missing := [label for label in order if label not in targets]:
            raise UsageError(f"succession needs the label {missing[0]}: set order to two labels")
        for label in targets:
            if label not in order[1:]:
                yield Assignment(label, "", np.arange(len(training.authors)))
                continue
            first = targets[order[0]]
            for index, given in enumerate(first.classes):
                yield Assignment(
                    label, given, np.flatnonzero(first.known & (first.values == index))
                )

    def fit(self, training: TrainingSet) -> "Insa":
        for name in self.units:
            if name.partition("/")[0] not in training.targets:
                raise UsageError(f"parameters are set for {name}, which is not a label here")
        representations: list[Representation] = []
        units: dict[str, tuple[Unit, ...]] = {}
        cleaned: dict[tuple[str, bool, int], Tweets] = {}
        for assignment in self.assignments(training):
            recipe, part = self.unit(assignment.name), training[assignment.rows]
            key = (assignment.given, recipe.stop_words, recipe.tweets_per_document)
            if key not in cleaned:
                cleaned = {key: recipe.tweets(part.authors, training.lang)}
            tweets = cleaned[key]
            representation = recipe.represent(tweets)
            target: Target = part.targets[assignment.label][tweets.owners]
            if assignment.given and not target.has_every_class:
                raise DataError(
                    f"succession needs every {assignment.label} among {assignment.given} authors"
                )
            classifier = recipe.fit_unit(
                assignment.label, tweets.rows(representation), target, training.jobs
            )
            unit = Unit(_index_of(representation, representations), classifier)
            units[assignment.label] = (*units.get(assignment.label, ()), unit)
        return Insa(tuple(representations), units, self._order(training))

    def cleaning_summary(self, authors: Sequence[Documents]) -> str:
        total = sum(map(len, authors))
        kept = sum(len(insa_tweets(documents)) for documents in authors)
        return f"cleaning dropped {total - kept} of {total} tweets"

    def _order(self, training: TrainingSet) -> tuple[str, ...]:
        """A lone label has nothing to follow."""
        return self.order if len(training.targets) > 1 else ()


@stored("Unit", "representation", "classifier")
@dataclass(frozen=True)
class Unit:
    """`representation` is an index in the model's list, which units share."""

    representation: int
    classifier: Classifier


@stored("Insa", "representations", "units", "order")
@dataclass(frozen=True)
class Insa(Predictor):
    representations: tuple[Representation, ...]
    units: dict[str, tuple[Unit, ...]]
    order: tuple[str, ...]
    probabilistic: ClassVar[bool] = True

    @property
    def feature_count(self) -> int:
        return sum(map(len, self.representations))

    def score(self, authors: Sequence[Documents]) -> Scores:
        @cache
        def cleaned(stop_words: tuple[str, ...], size: int) -> Tweets:
            return Tweets(authors, stop_words, size)

        def ask(unit: Unit) -> np.ndarray:
            representation = self.representations[unit.representation]
            return unit.classifier.score(
                cleaned(representation.stop_words, representation.tweets_per_document),
                representation,
            )

        answers = {label: np.array([ask(u) for u in units]) for label, units in self.units.items()}
        scores = {label: by_unit[0] for label, by_unit in answers.items()}
        if self.order:
            first, second = self.order
            scores[second] = answers[second][scores[first].argmax(axis=1), np.arange(len(authors))]
        return scores


def _index_of(new: Representation, representations: list[Representation]) -> int:
    for index, old in enumerate(representations):
        if old.direct is new.direct and old.lsa is new.lsa:
            return index
    representations.append(new)
    return len(representations) - 1
