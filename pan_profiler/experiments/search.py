"""Grid search for each classification unit of `insa`, resumable cell by cell."""

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from statistics import fmean

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.parallel import Workers
from pan_profiler.core.plain import parameters, with_settings
from pan_profiler.evaluation.measures import accuracy
from pan_profiler.experiments.execution import run_fold, with_labels
from pan_profiler.experiments.grid import Cell
from pan_profiler.experiments.splits import Split
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.provenance import digest, versions
from pan_profiler.model.training import training_set
from pan_profiler.systems.insa.system import Assignment, InsaRecipe
from pan_profiler.systems.insa.trials import shared_work, try_units
from pan_profiler.systems.insa.unit import UnitRecipe

_logger = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class RankedCell:
    """A cell's scores on one unit, pooled over the folds; None where it is not applicable."""

    lang: str
    unit: str
    cell: Cell
    rank: int | None = None
    micro_f: float | None = None
    macro_f: float | None = None
    feature_count: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class _Trial:
    """One cell of one unit on one fold, and the file that keeps its outcome."""

    unit: Assignment
    recipe: UnitRecipe
    split: Split
    path: Path


@dataclass(frozen=True)
class Search:
    """One language's search. Finished trials stay in `store`, under a digest of their inputs."""

    authors: Sequence[Author]
    task: Task
    splits: Sequence[Split]
    recipe: InsaRecipe
    cells: Sequence[Cell]
    store: Path

    def run(self, workers: Workers) -> list[RankedCell]:
        """Rank the cells for each unit, the best first."""
        lang, fingerprint = self.authors[0].lang, self._fingerprint()
        trials_by_unit = {
            unit.name: [self._trials(unit, cell, fingerprint) for cell in self.cells]
            for unit in self._units()
        }
        trials = [trial for cells in trials_by_unit.values() for cell in cells for trial in cell]
        waiting = [trial for trial in trials if not trial.path.exists()]
        if finished := len(trials) - len(waiting):
            _logger.info(f"{lang}: resuming, with {finished} of {len(trials)} trials finished")
        batches: dict[object, list[_Trial]] = {}
        for trial in waiting:
            key = (trial.unit.given, trial.split.fold, shared_work(trial.recipe))
            batches.setdefault(key, []).append(trial)
        list(workers.map(_run_batch, self, list(batches.values())))
        ranked = []
        for unit, by_cell in trials_by_unit.items():
            scored = [_scored(lang, unit, *pair) for pair in zip(self.cells, by_cell, strict=True)]
            applicable = [row for row in scored if row.micro_f is not None]
            applicable.sort(key=attrgetter("micro_f", "macro_f"), reverse=True)
            ranked += [replace(row, rank=rank) for rank, row in enumerate(applicable, 1)]
            ranked += [row for row in scored if row.micro_f is None]
        return ranked

    def _units(self) -> list[Assignment]:
        """Loose units come first, so that succession can be set beside them."""
        training = training_set(self.authors, self.task)
        recipes = (replace(self.recipe, order=()), self.recipe)
        units = {unit.name: unit for recipe in recipes for unit in recipe.assignments(training)}
        return list(units.values())

    def _trials(self, unit: Assignment, cell: Cell, fingerprint: str) -> list[_Trial]:
        recipe = with_settings(self.recipe.unit(unit.name), cell)
        if not recipe.applicable(unit.label):
            return []
        trials = []
        for split in (split.within(unit.rows) for split in self.splits):
            if len(split.test):
                rows = (split.train.tolist(), split.test.tolist())
                name = _digest((fingerprint, unit.name, parameters(recipe), rows))
                trials.append(_Trial(unit, recipe, split, self.store / f"{name}.json"))
        return trials

    def _fingerprint(self) -> str:
        """Of the authors, the libraries and our code, which can change under one version number."""
        libraries = versions() | {name: version(name) for name in ("regex", "stop-words")}
        code = [
            hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(_PACKAGE.rglob("*.py"))
        ]
        order = [(author.id, author.corpus) for author in self.authors]
        return _digest((digest(self.authors), order, libraries, code))


def best_recipe(
    ranked: Sequence[RankedCell], system: str, recipes: Mapping[str, InsaRecipe]
) -> str:
    """TOML for `train --recipe`: each unit's best cell, with what was fixed for the search."""
    lines = [f"system = {json.dumps(system)}"]
    for lang, recipe in recipes.items():
        if recipe.order:
            lines += ["", f"[{lang}]", f"order = {json.dumps(recipe.order)}"]
        for best in (row for row in ranked if row.lang == lang and row.rank == 1):
            chosen = parameters(with_settings(recipe.unit(best.unit), best.cell))
            lines += ["", f"[{lang}.{json.dumps(best.unit, ensure_ascii=False)}]"]
            lines += [f"{name} = {json.dumps(value)}" for name, value in chosen.items()]
    return "\n".join(lines) + "\n"


def _run_batch(search: Search, trials: Sequence[_Trial]) -> None:
    """Run trials that share their split and their features."""
    cells = [(trial.unit.label, trial.recipe) for trial in trials]

    def steps(train: list[Author], test: list[Author], task: Task) -> Iterator[dict[str, object]]:
        training = training_set(train, task, class_prior=search.recipe.class_prior)
        outcomes = try_units(training, [author.documents for author in test], cells)
        for (label, _), (class_indices, features) in zip(cells, outcomes, strict=True):
            given = np.array(training.targets[label].classes)[class_indices].tolist()
            pairs = [
                (author.labels[label], answer)
                for author, answer in zip(test, given, strict=True)
                if label in author.labels
            ]
            yield {"pairs": pairs, "features": features}

    task = with_labels(search.task, {label for label, _ in cells})
    records = run_fold(trials[0].unit.name, steps, search.authors, task, trials[0].split)
    for trial, (record, seconds) in zip(trials, records, strict=True):
        write_atomically(trial.path, json.dumps(record | {"seconds": seconds}))


def _scored(lang: str, unit: str, cell: Cell, trials: Sequence[_Trial]) -> RankedCell:
    if not trials:
        return RankedCell(lang, unit, cell)
    records = [json.loads(trial.path.read_bytes()) for trial in trials]
    scores = accuracy([(truth, given) for record in records for truth, given in record["pairs"]])
    return RankedCell(
        *(lang, unit, cell),
        micro_f=scores.micro_f,
        macro_f=scores.macro_f,
        feature_count=round(fmean(record["features"] for record in records)),
        seconds=sum(record["seconds"] for record in records),
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
