"""From labelled authors to a model."""

import hashlib
import platform
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import cast

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError
from pan_profiler.core.folds import persons, strata
from pan_profiler.core.plain import parameters
from pan_profiler.formats.pan.tasks import Label, Task
from pan_profiler.model.trained import LabelConstraint, LabelPrior, Model, Provenance, Source
from pan_profiler.systems import AnyPredictor
from pan_profiler.systems.base import Recipe, Target, TrainingSet
from pan_profiler.text.language import Language


@dataclass(frozen=True)
class System:
    """A system's name, and its recipe for the language at hand."""

    name: str
    recipe: Recipe


def fit_model(system: System, authors: Sequence[Author], task: Task, jobs: int = 1) -> Model:
    """Train on authors of one language, for each label of the task that any of them has."""
    from threadpoolctl import threadpool_limits

    training = training_set(authors, task, jobs)
    # Sums from a threaded BLAS depend on its threads, and the model must not.
    with threadpool_limits(1, "blas"):
        predictor = cast(AnyPredictor, system.recipe.fit(training))
    targets = training.targets
    corpora = dict.fromkeys(author.corpus for author in authors)
    sources = tuple(_source(name, authors, training) for name in corpora)
    return Model(
        system=system.name,
        lang=training.lang,
        task=task.name,
        recipe=parameters(system.recipe),
        priors={label: _outcome(target) for label, target in targets.items()},
        ties=tuple(
            LabelConstraint(first, second, value)
            for first, second in combinations(targets, 2)
            for value in targets[first].classes
            if all(
                (a.labels.get(first) == value) == (a.labels.get(second) == value) for a in authors
            )
        ),
        language=Language.of(training.authors),
        predictor=predictor,
        provenance=Provenance(sources, versions(), {}),
    )


def training_set(authors: Sequence[Author], task: Task, jobs: int = 1) -> TrainingSet:
    if not authors:
        raise DataError("there is no author to train on")
    corpora = np.unique([author.corpus for author in authors], return_inverse=True)[1]
    labels = [label for label in task.labels if any(label.name in a.labels for a in authors)]
    if not labels:
        wanted = " or ".join(task.names) or "any label"
        raise DataError(f"no {authors[0].lang} author has a value for {wanted}")
    targets = {label.name: _target(label, authors, corpora) for label in labels}
    documents = [author.documents for author in authors]
    # Persons are numbered, so that a model does not depend on what its authors are called.
    first_row: dict[str, int] = {}
    ids = [str(first_row.setdefault(person, row)) for row, person in enumerate(persons(authors))]
    class_labels = [label.name for label in labels if not label.numeric]
    return TrainingSet(
        authors[0].lang, documents, ids, strata(authors, class_labels), targets, jobs
    )


def digest(authors: Sequence[Author]) -> str:
    """A SHA-256 of the ids, labels and texts, however their files were laid out or encoded."""
    total = hashlib.sha256()
    for author in sorted(authors, key=lambda author: author.id):
        fields = [author.id, *(f"{k}={v}" for k, v in sorted(author.labels.items()))]
        total.update("\0".join([*fields, *author.documents, "\1"]).encode(errors="surrogatepass"))
    return total.hexdigest()


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version

    from pan_profiler import __version__

    libraries = {name: version(name) for name in ("numpy", "scipy", "scikit-learn", "pymorphy3")}
    return {"pan-profiler": __version__, "python": platform.python_version(), **libraries}


def _target(label: Label, authors: Sequence[Author], corpora: np.ndarray) -> Target:
    given = [author.labels.get(label.name) for author in authors]
    known = np.array([value is not None for value in given])
    if label.numeric:
        return Target((), np.array([float(value or 0) for value in given]), known, corpora)
    classes = tuple(sorted({value for value in given if value is not None}))
    if len(classes) < 2:
        where = ", ".join(dict.fromkeys(author.corpus for author in authors))
        raise DataError(
            f"{where}: every {authors[0].lang} author to train on has the {label.name} "
            f"{classes[0]}; add authors of another class, or leave the label out with --labels"
        )
    if len(classes) > 100:
        raise DataError(f"{label.name} has {len(classes)} classes, and the limit is 100")
    places = {value: place for place, value in enumerate(classes)}
    return Target(
        classes, np.array([places.get(value or "", 0) for value in given]), known, corpora
    )


def _outcome(target: Target) -> LabelPrior:
    if not target.classes:
        return LabelPrior((), target.values[target.known].mean(keepdims=True))
    # The class sizes of a mixture of corpora are an accident, so there they are evened out.
    sizes = np.bincount(target.values, target.weights if target.corpora.any() else target.known)
    return LabelPrior(target.classes, (sizes / sizes.sum()).round(10))


def _source(name: str, authors: Sequence[Author], training: TrainingSet) -> Source:
    own = [author for author in authors if author.corpus == name]
    counts = {
        label: dict(sorted(Counter(a.labels[label] for a in own if label in a.labels).items()))
        for label, target in training.targets.items()
        if target.classes
    }
    return Source(name, digest(own), len(own), counts)
