"""From labelled authors to a model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.core.folds import persons, strata
from pan_profiler.core.plain import parameters
from pan_profiler.formats.pan.labels import Label
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.provenance import Provenance, TrainingCorpus, versions
from pan_profiler.model.trained import LabelConstraint, LabelPrior, Model
from pan_profiler.systems.base import ClassPrior, Recipe, TrainingSet
from pan_profiler.systems.targets import Target
from pan_profiler.text.language import Language

_MOST_CLASSES = 100
_FEWEST_TO_LEARN = 5


@dataclass(frozen=True)
class System:
    """A system's name, and its recipe for the language at hand."""

    name: str
    recipe: Recipe


def fit_model(
    system: System, authors: Sequence[Author], task: Task, jobs: int = 1, provenance: bool = True
) -> Model:
    """Train on authors of one language, for each label of the task that any of them has.

    A model that only has to score one fold can do without the `provenance` of its corpora.
    """
    from threadpoolctl import threadpool_limits

    training = training_set(authors, task, jobs, system.recipe.class_prior)
    # Sums from a threaded BLAS depend on its threads, and the model must not.
    with threadpool_limits(1, "blas"):
        predictor = system.recipe.fit(training)
    targets = training.targets
    class_labels = [label for label, target in targets.items() if target.classes]
    corpora: dict[str, list[Author]] = {}
    for author in authors:
        corpora.setdefault(author.corpus, []).append(author)
    described = corpora.values() if provenance else ()
    sources = tuple(TrainingCorpus.of(members, class_labels) for members in described)
    language = Language.of([[a.documents for a in members] for members in corpora.values()])
    if provenance and predictor.held_out_scores:
        rates = {label: _class_rates(language, authors, targets[label]) for label in class_labels}
        language = replace(language, class_rates=rates)
    return Model(
        system=system.name,
        lang=training.lang,
        task=task.name,
        recipe=parameters(system.recipe),
        priors={label: LabelPrior(t.classes, t.prior.round(10)) for label, t in targets.items()},
        constraints=tuple(_constraints(authors, targets)),
        language=language,
        predictor=predictor,
        provenance=Provenance(sources, versions(), {}),
    )


def training_set(
    authors: Sequence[Author], task: Task, jobs: int = 1, class_prior: ClassPrior = "auto"
) -> TrainingSet:
    if not authors:
        raise DataError("there is no author to train on")
    labels = [label for label in task.labels if any(label.name in a.labels for a in authors)]
    if not labels:
        wanted = " or ".join(task.names) or "any label"
        raise DataError(f"no {authors[0].lang} author has a value for {wanted}")
    corpus_names = list(dict.fromkeys(author.corpus for author in authors))
    corpora = np.array([corpus_names.index(author.corpus) for author in authors])
    even = bool(corpora.any()) if class_prior == "auto" else class_prior == "even"
    first_row: dict[str, int] = {}
    return TrainingSet(
        authors[0].lang,
        [author.documents for author in authors],
        # Numbers, so that a model does not depend on what its authors are called.
        [str(first_row.setdefault(person, row)) for row, person in enumerate(persons(authors))],
        strata(authors, [label.name for label in labels if not label.numeric]),
        {label.name: _target(label, authors, corpora, even) for label in labels},
        jobs,
    )


def small_class_warnings(training: TrainingSet) -> Iterator[str]:
    for label, target in training.targets.items():
        sizes = target.one_hot[target.known].sum(axis=0)
        if small := [c for c, n in zip(target.classes, sizes, strict=True) if n < _FEWEST_TO_LEARN]:
            yield (
                f"{training.lang}: {label} has fewer than {_FEWEST_TO_LEARN} authors in "
                f"{listing(small, 'value')}; a class so small can hardly be learnt"
            )


def _class_rates(language: Language, authors: Sequence[Author], target: Target) -> np.ndarray:
    """Corpora by classes by common words."""

    def rates(corpus: int, value: int) -> np.ndarray:
        rows = np.flatnonzero(
            target.known & (target.corpora == corpus) & (target.values == value)
        ).tolist()
        return language.word_rates([authors[row].documents for row in rows])

    values = range(len(target.classes))
    return np.array([[rates(c, value) for value in values] for c in np.unique(target.corpora)])


def _target(label: Label, authors: Sequence[Author], corpora: np.ndarray, even: bool) -> Target:
    given = [author.labels.get(label.name) for author in authors]
    known = np.array([value is not None for value in given])
    if label.numeric:
        numbers = np.array([float(value or 0) for value in given])
        return Target(label.name, (), numbers, known, corpora)
    classes = tuple(sorted({value for value in given if value is not None}))
    if len(classes) < 2:
        where = ", ".join(dict.fromkeys(author.corpus for author in authors))
        raise DataError(
            f"{where}: every {authors[0].lang} author to train on has the {label.name} "
            f"{classes[0]}; add authors of another class, or leave the label out with --labels"
        )
    if len(classes) > _MOST_CLASSES:
        raise DataError(
            f"{label.name} has {len(classes)} classes, and the limit is {_MOST_CLASSES}"
        )
    indices = np.array([0 if value is None else classes.index(value) for value in given])
    return Target(label.name, classes, indices, known, corpora, even)


def _constraints(
    authors: Sequence[Author], targets: Mapping[str, Target]
) -> Iterator[LabelConstraint]:
    for leader, follower in combinations(targets, 2):
        pairs = {(author.labels.get(leader), author.labels.get(follower)) for author in authors}
        for value in targets[leader].classes:
            if all((first == value) == (second == value) for first, second in pairs):
                yield LabelConstraint(leader, follower, value)
