"""Grid search for each classification unit of `insa`, resumable cell by cell."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.core.parallel import Workers
from pan_profiler.core.plain import parameters, with_settings
from pan_profiler.evaluation.measures import accuracy
from pan_profiler.experiments.grid import Cell
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.model.training import digest, training_set, versions
from pan_profiler.systems.base import TrainingSet
from pan_profiler.systems.insa.system import Assignment, InsaRecipe
from pan_profiler.systems.insa.trials import shared_work, try_units
from pan_profiler.systems.insa.unit import UnitRecipe


@dataclass(frozen=True)
class Ranked:
    """A cell's scores on one unit, pooled over the folds; None where it is not applicable."""

    lang: str
    unit: str
    cell: Cell
    micro_f: float | None = None
    macro_f: float | None = None
    features: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class _Trial:
    """One cell of one unit on one fold, and the file that keeps its outcome."""

    label: str
    recipe: UnitRecipe
    path: Path


@dataclass(frozen=True)
class _Batch:
    """Trials that share their authors and their features."""

    train: np.ndarray
    test: np.ndarray
    trials: list[_Trial]


@dataclass(frozen=True)
class Search:
    """Finished trials are kept in `store`, under a digest of all that they depend on."""

    recipe: InsaRecipe
    cells: Sequence[Cell]
    folds: int
    seed: int
    store: Path

    def run(self, authors: Sequence[Author], task: Task, workers: Workers) -> list[Ranked]:
        """Rank the cells for each unit of one language, the best first."""
        training = training_set(authors, task)
        folds = stratified_group_folds(training.ids, training.strata, self.folds, self.seed)
        setting = (
            digest(authors),
            folds.tolist(),
            self.recipe.order[:1],
            versions()["pan-profiler"],
        )
        stem = _digest(setting)
        # Loose units come first, so that succession can be set beside them.
        loose = replace(self.recipe, order=())
        units = {u.name: u for own in (loose, self.recipe) for u in own.assignments(training)}
        batches: dict[object, _Batch] = {}
        planned = []
        for unit in units.values():
            for cell in self.cells:
                recipe = with_settings(self.recipe.unit(unit.name), cell)
                trials = []
                for fold in (
                    np.unique(folds[unit.rows]).tolist() if recipe.applicable(unit.label) else ()
                ):
                    name = _digest((stem, unit.name, parameters(recipe), fold))
                    trials.append(_Trial(unit.label, recipe, self.store / f"{name}.json"))
                    if not trials[-1].path.exists():
                        held = folds[unit.rows] == fold
                        empty = _Batch(unit.rows[~held], unit.rows[held], [])
                        key = (unit.given, fold, shared_work(recipe))
                        batches.setdefault(key, empty).trials.append(trials[-1])
                planned.append((unit, cell, trials))
        for _ in workers.map(_run_batch, training, list(batches.values())):
            pass
        ranked = [_ranked(training.lang, *own) for own in planned]
        order = list(units)
        return sorted(
            ranked, key=lambda r: (order.index(r.unit), -(r.micro_f or 0), -(r.macro_f or 0))
        )


def best_recipe(ranked: Sequence[Ranked], system: str, recipes: Mapping[str, InsaRecipe]) -> str:
    """TOML for `train --recipe`: each unit's best cell, with what was fixed for the search."""
    lines = [f"system = {json.dumps(system)}"]
    written: set[tuple[str, str]] = set()
    defaults = parameters(UnitRecipe())
    for row in ranked:
        recipe = recipes[row.lang]
        if row.micro_f is None or (row.lang, row.unit) in written:
            continue
        if recipe.order and not any(lang == row.lang for lang, _ in written):
            lines += ["", f"[{row.lang}]", f"order = {json.dumps(recipe.order)}"]
        written.add((row.lang, row.unit))
        own = parameters(with_settings(recipe.unit(row.unit), row.cell))
        lines += ["", f"[{row.lang}.{json.dumps(row.unit, ensure_ascii=False)}]"]
        lines += [f"{name} = {json.dumps(own[name])}" for name in defaults]
    return "\n".join(lines) + "\n"


def _run_batch(training: TrainingSet, batch: _Batch) -> None:
    from threadpoolctl import threadpool_limits

    test = training[batch.test]
    cells = [(trial.label, trial.recipe) for trial in batch.trials]
    start = time.perf_counter()
    with threadpool_limits(1, "blas"):
        outcomes = try_units(training[batch.train], test.authors, cells)
        for trial, (given, features) in zip(batch.trials, outcomes, strict=True):
            target = test.targets[trial.label]
            pairs = np.column_stack([target.values, given])[target.known].tolist()
            record = {"pairs": pairs, "features": features, "seconds": time.perf_counter() - start}
            write_atomically(trial.path, json.dumps(record))
            start = time.perf_counter()


def _ranked(lang: str, unit: Assignment, cell: Cell, trials: Sequence[_Trial]) -> Ranked:
    if not trials:
        return Ranked(lang, unit.name, cell)
    records = [json.loads(trial.path.read_bytes()) for trial in trials]
    scores = accuracy([(str(true), str(given)) for own in records for true, given in own["pairs"]])
    features = round(fmean(own["features"] for own in records))
    seconds = sum(own["seconds"] for own in records)
    return Ranked(lang, unit.name, cell, scores.micro_f, scores.macro_f, features, seconds)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
