"""Profiling a whole input: each author goes to the models of their language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pan_profiler.core.authors import Profile, is_id, text_length, workload
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.formats.entries import Entry
from pan_profiler.model.trained import Model, Scored

ModelsByLanguage = Mapping[str, Sequence[Model]]
_COST_OF_AN_AUTHOR = workload(())
_WORTH_WORKERS = 1_000_000  # In bytes of text. Less does not pay for starting them.


class Amount(NamedTuple):
    """How much text an author has. A blank text does not count as one."""

    texts: int
    characters: int


@dataclass(frozen=True)
class Prediction:
    """One model's answers. The three sequences have an item for each author."""

    model: Model
    entries: Sequence[Entry]
    profiles: Sequence[Profile]
    amounts: Sequence[Amount]


@dataclass(frozen=True)
class Predictions:
    """Each model's answers, the authors who have no model, and why others could not be read."""

    parts: list[Prediction]
    without_model: list[tuple[Entry, Amount]]
    errors: list[str]

    @property
    def has_text(self) -> bool:
        return any(amount.texts for part in self.parts for amount in part.amounts)


@dataclass(frozen=True)
class _ScoredTask:
    """`amounts` has the authors who could be read, by their index in the task."""

    amounts: dict[int, Amount]
    scores_by_model: list[list[Scored]]
    errors: list[str]


def profile_entries(
    entries: Sequence[Entry], models: ModelsByLanguage, workers: Workers
) -> Predictions:
    """Answer for every readable author whose language has a model, reading batch by batch."""
    workers = workers_for(entries, workers)
    tasks = _tasks(entries, workers.cores)
    done: dict[str, list[tuple[Sequence[Entry], _ScoredTask]]] = {}
    for task, scored in zip(tasks, workers.map(_score, models, tasks), strict=True):
        done.setdefault(task[0].lang, []).append((task, scored))

    parts = []
    without_model: list[tuple[Entry, Amount]] = []
    for lang, pairs in done.items():
        authors = [task[index] for task, scored in pairs for index in scored.amounts]
        amounts = [amount for _, scored in pairs for amount in scored.amounts.values()]
        if lang not in models:
            without_model.extend(zip(authors, amounts, strict=True))
        for position, model in enumerate(models.get(lang, ()) if authors else ()):
            scores = [batch for _, scored in pairs for batch in scored.scores_by_model[position]]
            profiles = list(map(_with_note_of, authors, model.decide(scores)))
            parts.append(Prediction(model, authors, profiles, amounts))
    errors = [error for pairs in done.values() for _, scored in pairs for error in scored.errors]
    return Predictions(parts, without_model, errors)


def workers_for(entries: Sequence[Entry], workers: Workers) -> Workers:
    """The workers with their number settled: just one for a small input."""
    worthwhile = sum(map(_workload, entries)) > _WORTH_WORKERS
    return replace(workers, jobs=workers.cores if worthwhile else 1)


def _workload(entry: Entry) -> int:
    return _COST_OF_AN_AUTHOR + entry.size


def _tasks(entries: Sequence[Entry], cores: int) -> list[Sequence[Entry]]:
    """Equal tasks of one language each, as many for each core, so that all finish together."""
    total = sum(map(_workload, entries))
    rounds = total // (SCORING_BATCH * cores) + 1
    size = max(total // (rounds * cores), _WORTH_WORKERS // 2)
    by_lang: dict[str, list[Entry]] = {}
    for entry in entries:
        by_lang.setdefault(entry.lang, []).append(entry)
    return [task for lang in sorted(by_lang) for task in batches(by_lang[lang], _workload, size)]


def _score(models: ModelsByLanguage, task: Sequence[Entry]) -> _ScoredTask:
    authors, amounts, errors = [], {}, []
    for index, entry in enumerate(task):
        try:
            if not is_id(entry.id):
                raise DataError(f"{entry.id!r}: a name that is not printable is no id")
            documents = entry.documents
        except DataError as error:
            errors.append(str(error))
        else:
            authors.append(documents)
            texts = list(filter(str.strip, documents))
            amounts[index] = Amount(len(texts), text_length(texts))
    scores = [model.score_all(authors) for model in models.get(task[0].lang, ())]
    return _ScoredTask(amounts, scores, errors)


def _with_note_of(entry: Entry, profile: Profile) -> Profile:
    return replace(profile, note=entry.note) if entry.note else profile
