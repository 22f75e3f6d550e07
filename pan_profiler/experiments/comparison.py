"""Several systems, trained and tested on the same splits."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from pan_profiler.core.authors import Author, Profile
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.evaluation.answers import Answer, SystemAnswers
from pan_profiler.evaluation.rows import score_rows
from pan_profiler.experiments.contenders import Contender, SystemContender
from pan_profiler.experiments.execution import run_fold, with_labels
from pan_profiler.experiments.splits import Split, cross_validation
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.trained import Model
from pan_profiler.model.training import System


@dataclass(frozen=True)
class Experiment:
    """One language's authors, splits and contenders.

    Each test is repeated with its authors cut to each of `lengths` documents; 0 means all.
    """

    authors: Sequence[Author]
    task: Task
    splits: Sequence[Split]
    contenders: Sequence[Contender]
    lengths: Sequence[int] = (0,)


@dataclass(frozen=True)
class _Entrant:
    """A contender with its prepared authors, and what preparing one author took on average."""

    contender: Contender
    authors: Sequence[Author]
    seconds_per_author: float
    lengths: Sequence[int]


@dataclass(frozen=True)
class _Fold:
    """The work of one worker at a time. `entrant` is a language and a contender's name."""

    entrant: tuple[str, str]
    task: Task
    split: Split


@dataclass(frozen=True)
class _Tested:
    """One fold's answers at one length of text."""

    answers: list[Answer]
    training: dict[str, float]


def run_experiments(experiments: Mapping[str, Experiment], workers: Workers) -> list[SystemAnswers]:
    """`experiments` are by language. Times are means per split, each on one core."""
    entrants, folds = {}, []
    for lang, experiment in experiments.items():
        tasks = [_shared_task(experiment, split) for split in experiment.splits]
        for contender in experiment.contenders:
            key = (lang, contender.name)
            entrants[key] = _prepared(contender, experiment, workers.cores)
            folds += [_Fold(key, *pair) for pair in zip(tasks, experiment.splits, strict=True)]
    pooled: dict[tuple[str, str, str, int | None], list[_Tested]] = {}
    for fold, by_length in zip(folds, workers.map(_run, entrants, folds), strict=True):
        lang, name = fold.entrant
        for length, tested in by_length.items():
            test = f"{fold.split.name}, first {length}" if length else fold.split.name
            pooled.setdefault((name, lang, test, fold.split.train_size), []).append(tested)
    return [
        SystemAnswers(
            *(name, lang, test),
            answers=[answer for part in parts for answer in part.answers],
            training=_means([part.training for part in parts]),
            train_size=train_size,
        )
        for (name, lang, test, train_size), parts in pooled.items()
    ]


def cross_validated(
    model: Model,
    system: System,
    authors: Sequence[Author],
    task: Task,
    folds: int,
    workers: Workers,
) -> Model:
    """The model, with its recipe's cross-validated scores in its provenance."""
    splits = cross_validation(authors, task, folds, 0)
    experiment = Experiment(authors, task, splits, [SystemContender(system.name, system)])
    scores = {
        f"{row['label']} {name.replace('_', ' ')}": round(row[name], 4)
        for row in score_rows(run_experiments({model.lang: experiment}, workers), task)
        for name in ("accuracy", "balanced_accuracy", "rmse")
        if name in row
    }
    return replace(model, provenance=replace(model.provenance, scores=scores, folds=folds))


def _shared_task(experiment: Experiment, split: Split) -> Task:
    """Across corpora, only the labels that both sides have are learnt and scored."""
    tested = np.concatenate([other.test for other in experiment.splits if other.name == split.name])
    train_labels, test_labels = (
        {label for row in rows.tolist() for label in experiment.authors[row].labels}
        for rows in (split.train, tested)
    )
    if not train_labels & test_labels:
        raise DataError(f"{split.name} has no label in common with the authors to train on")
    return with_labels(experiment.task, train_labels & test_labels)


def _prepared(contender: Contender, experiment: Experiment, jobs: int) -> _Entrant:
    authors = list(experiment.authors)
    sides = [rows for split in experiment.splits for rows in (split.train, split.test)]
    used = np.unique(np.concatenate(sides)).tolist()
    start = _processor_seconds()
    prepared = contender.prepare([authors[row].documents for row in used], authors[0].lang, jobs)
    seconds = _processor_seconds() - start
    for row, documents in zip(used, prepared, strict=True):
        authors[row] = replace(authors[row], documents=documents)
    return _Entrant(contender, authors, seconds / len(used), experiment.lengths)


def _run(entrants: Mapping[tuple[str, str], _Entrant], fold: _Fold) -> dict[int, _Tested]:
    entrant, split = entrants[fold.entrant], fold.split
    counts: dict[str, float] = {}

    def steps(train: list[Author], test: list[Author], task: Task) -> Iterator[list[Answer]]:
        fitted = entrant.contender.fit(train, task)
        counts["train_authors"] = len(train)
        if fitted.features is not None:
            counts["features"] = fitted.features
        yield []  # The first step is the training, which answers nobody.
        for length in entrant.lengths:
            texts = [author.documents[:length] if length else author.documents for author in test]
            profiles = fitted.profile(texts)
            yield [_answer(*pair, task) for pair in zip(test, profiles, strict=True)]

    (_, train_seconds), *tests = run_fold(
        entrant.contender.name, steps, entrant.authors, fold.task, split
    )
    # A system on its own would prepare its authors too, so each fold is charged for that.
    train_seconds += entrant.seconds_per_author * len(split.train)
    by_length = {}
    for length, (answers, seconds) in zip(entrant.lengths, tests, strict=True):
        preparing = 0 if length else entrant.seconds_per_author * len(split.test)
        times = {"train_seconds": train_seconds, "predict_seconds": seconds + preparing}
        by_length[length] = _Tested(answers, counts | times)
    return by_length


def _answer(author: Author, profile: Profile, task: Task) -> Answer:
    truth = {label: author.labels[label] for label in task.names if label in author.labels}
    confidence = {
        label: probabilities[profile.labels[label]]
        for label, probabilities in profile.probabilities.items()
    }
    return Answer(author.id, truth, profile.labels, confidence, profile.note)


def _means(folds: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Counts stay whole numbers."""
    means = {name: fmean(fold[name] for fold in folds) for name in folds[0]}
    return {name: mean if name.endswith("seconds") else round(mean) for name, mean in means.items()}


def _processor_seconds() -> float:
    """Of all threads and finished workers, which is what the work would take on one core."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
