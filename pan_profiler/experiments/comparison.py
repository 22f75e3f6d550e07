"""Several systems, trained and tested on the same splits."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.evaluation.measures import Answer
from pan_profiler.evaluation.results import Result, score_rows
from pan_profiler.experiments.splits import Split, cross_validation
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.trained import Model
from pan_profiler.model.training import System, fit_model


@dataclass(frozen=True)
class Experiment:
    """One language's authors, splits and systems.

    Each test is repeated with its authors cut to each of `lengths` documents; 0 means all.
    """

    authors: Sequence[Author]
    task: Task
    splits: Sequence[Split]
    systems: Sequence[System]
    lengths: Sequence[int] = (0,)


@dataclass(frozen=True)
class _Trial:
    answers: list[list[Answer]]
    features: int
    train_seconds: float
    predict_seconds: list[float]


def compare(experiments: Mapping[str, Experiment], workers: Workers) -> list[Result]:
    """`experiments` are by language. Times are means per split, each on one core."""
    tasks = [
        (lang, system, split)
        for lang, own in experiments.items()
        for system in range(len(own.systems))
        for split in range(len(own.splits))
    ]
    groups: dict[tuple[str, int, str], list[_Trial]] = {}
    for (lang, system, split), trial in zip(
        tasks, workers.map(_try, experiments, tasks), strict=True
    ):
        groups.setdefault((lang, system, experiments[lang].splits[split].name), []).append(trial)
    return [
        Result(
            experiments[lang].systems[system].name,
            lang,
            f"{name}, first {length}" if length else name,
            [answer for trial in trials for answer in trial.answers[place]],
            {
                "features": round(fmean(trial.features for trial in trials)),
                "train_seconds": fmean(trial.train_seconds for trial in trials),
                "predict_seconds": fmean(trial.predict_seconds[place] for trial in trials),
            },
        )
        for (lang, system, name), trials in groups.items()
        for place, length in enumerate(experiments[lang].lengths)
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
    experiment = Experiment(authors, task, cross_validation(authors, task, folds, 0), [system])
    scores = {
        f"{row['label']} {name.replace('_', ' ')}": round(row[name], 4)
        for row in score_rows(compare({model.lang: experiment}, workers), task)
        for name in ("accuracy", "balanced_accuracy", "rmse")
        if name in row
    }
    return replace(model, provenance=replace(model.provenance, scores=scores, folds=folds))


def _try(experiments: Mapping[str, Experiment], task: tuple[str, int, int]) -> _Trial:
    lang, system_place, split_place = task
    own = experiments[lang]
    system, split = own.systems[system_place], own.splits[split_place]
    train, test = ([own.authors[row] for row in rows] for rows in (split.train, split.test))
    # Across corpora, only the labels that both sides have are learnt and scored.
    tested = (own.authors[row] for s in own.splits if s.name == split.name for row in s.test)
    shared = {name for a in train for name in a.labels} & {
        name for a in tested for name in a.labels
    }
    if not shared:
        raise DataError(f"{split.name} has no label in common with the authors to train on")
    labels = tuple(label for label in own.task.labels if label.name in shared)
    train = [author for author in train if shared.intersection(author.labels)]
    start = time.perf_counter()
    try:
        model = fit_model(system, train, replace(own.task, labels=labels))
    except DataError as error:
        raise DataError(f"{system.name} on {split.name}: {error}") from None
    clock, answers = [time.perf_counter()], []
    for length in own.lengths:
        profiles = model.profile([author.documents[: length or None] for author in test])
        answers.append(
            [
                Answer(
                    author.id,
                    {name: value for name, value in author.labels.items() if name in shared},
                    profile.labels,
                    {name: p[profile.labels[name]] for name, p in profile.probabilities.items()},
                )
                for author, profile in zip(test, profiles, strict=True)
            ]
        )
        clock.append(time.perf_counter())
    spans = [end - begin for begin, end in pairwise(clock)]
    return _Trial(answers, model.predictor.feature_count, clock[0] - start, spans)
