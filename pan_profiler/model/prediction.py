"""Profiling a whole input: each author goes to the models of their language."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pan_profiler.core.authors import Author, Profile, is_id, workload
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.model.trained import Model, Scored

Entry = Author | AuthorFile
Models = Mapping[str, Sequence[Model]]
_WORTH_WORKERS = 1_000_000  # In bytes or characters. Less does not pay for starting them.


@dataclass(frozen=True)
class Prediction:
    """One model's answers."""

    model: Model
    entries: Sequence[Entry]
    profiles: Sequence[Profile]


@dataclass(frozen=True)
class _Outcome:
    """For one task: the error of each entry that has one, and each model's scores of the rest."""

    errors: dict[int, str]
    scored: list[list[Scored]]
    has_text: bool


@dataclass(frozen=True)
class Predictions:
    parts: list[Prediction]
    errors: list[str]
    has_text: bool


def predict(entries: Sequence[Entry], models: Models, workers: Workers) -> Predictions:
    """Answer for every readable author whose language has a model, reading batch by batch."""
    sizes = {id(entry): _size(entry) for entry in entries if entry.lang in models}
    total = sum(sizes.values())
    workers = replace(workers, jobs=workers.cores if total > _WORTH_WORKERS else 1)
    # Equal tasks, as many for each worker, so that they all finish together.
    rounds = total // (SCORING_BATCH * workers.cores) + 1
    size = max(total // (rounds * workers.cores), _WORTH_WORKERS // 2)
    by_lang = ([entry for entry in entries if entry.lang == lang] for lang in models)
    tasks = [task for own in by_lang for task in batches(own, lambda e: sizes[id(e)], size)]
    done = list(zip(tasks, workers.map(_score, models, tasks), strict=True))
    parts = []
    for lang, own_models in models.items():
        own = [(task, outcome) for task, outcome in done if task[0].lang == lang]
        read = [e for task, outcome in own for i, e in enumerate(task) if i not in outcome.errors]
        for place, model in enumerate(own_models):
            scored = [batch for _, outcome in own for batch in outcome.scored[place]]
            parts.append(Prediction(model, read, model.decide(scored)))
    errors = [error for _, outcome in done for error in outcome.errors.values()]
    return Predictions(parts, errors, any(outcome.has_text for _, outcome in done))


def _score(models: Models, task: Sequence[Entry]) -> _Outcome:
    errors: dict[int, str] = {}

    def read() -> Iterator[Sequence[str]]:
        for place, entry in enumerate(task):
            try:
                if not is_id(entry.id):
                    raise DataError(f"{entry.id!r}: a file name that is not printable is no id")
                yield entry.documents
            except DataError as error:
                errors[place] = str(error)

    authors = list(read())
    scored = [model.score_all(authors) for model in models[task[0].lang]]
    return _Outcome(errors, scored, any(text.strip() for own in authors for text in own))


def _size(entry: Entry) -> int:
    if isinstance(entry, Author):
        return workload(entry.documents)
    try:
        return workload(()) + os.stat(entry.path).st_size
    except OSError:
        return 0
