"""Many units tried on one split, for `search`."""

from collections.abc import Iterator, Sequence

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.systems.base import TrainingSet
from pan_profiler.systems.insa.unit import UnitRecipe


def shared_work(recipe: UnitRecipe) -> tuple[bool, int, str]:
    """Recipes that agree in this are best tried together. Both kinds of LSA share their SVD."""
    return recipe.stop_words, recipe.tweets_per_document, recipe.features.removesuffix("+tfidf")


def try_units(
    training: TrainingSet, test: Sequence[Documents], cells: Sequence[tuple[str, UnitRecipe]]
) -> Iterator[tuple[np.ndarray, int]]:
    """For each label and recipe, the test authors' classes and the number of features.

    The recipes must agree in `shared_work`. Features that they share are computed once.
    """
    seen, unseen = (cells[0][1].tweets(part, training.lang) for part in (training.authors, test))
    for label, recipe in cells:
        representation = recipe.represent(seen)
        target = training.targets[label][seen.owners]
        classifier = recipe.fit_unit(label, seen.rows(representation), target)
        yield classifier.score(unseen, representation).argmax(axis=1), len(representation)
