"""The CIC paper's results table."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.evaluation.published import RUSPROFILING_SETS
from pan_profiler.experiments.rusprofiling import accuracy_on, summary
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.files import Location
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.folders import rusprofiling_sets
from pan_profiler.model.settings import Settings, configure
from pan_profiler.model.training import fit_model
from pan_profiler.store.choice import ModelChoice

_RUSSIAN = ReadOptions(lang="ru")


@dataclass(frozen=True, repr=False)
class RusProfilingTable(TabularResult):
    """By system, the accuracy on each test set (`None` if it is absent), and three means."""

    scores: Mapping[str, Mapping[str, float | None]]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [{"system": system, **scores} for system, scores in self.scores.items()]

    def summary(self) -> str:
        return ", ".join(f"{row['system']} {row['weighted']:.4f}" for row in self.rows)


def rusprofiling(
    release: Location,
    systems: str | Sequence[str] = "cic",
    *,
    models: Location | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
) -> RusProfilingTable:
    """Score systems on the five test sets of RusProfiling.

    Parameters
    ----------
    release : path
        The folder that holds `rusprofiling.test.N.DATE`, and perhaps the training set.
    systems : str or list of str
        They are trained on the release's training set. Without one, the shipped models are used.
    models : path
        Use the models in this folder, and train none.
    settings : dict
        The systems' parameters, as in a recipe file.
    jobs : int
        The cores to train on. By default, all.

    Returns
    -------
    RusProfilingTable
        With `scores`, `rows` and `to_pandas()`.

    Raises
    ------
    DataError
        If the release has no test set, or a set or a model cannot be read.
    UsageError
        If a system or a parameter is unknown.
    """
    names, settings = [systems] if isinstance(systems, str) else systems, settings or {}
    test_folders = rusprofiling_sets(Path(release))
    training_folder = test_folders.pop(0, None)
    if not test_folders:
        raise DataError(f"{release}: holds no folder named rusprofiling.test.N.DATE")
    tests = {
        name: read_corpora([test_folders[number]], _RUSSIAN)
        for number, name in enumerate(RUSPROFILING_SETS, 1)
        if number in test_folders
    }
    if training_folder and not models:
        corpus, cores = read_corpora([training_folder], _RUSSIAN), Workers(jobs).cores
        chosen = configure(names, "ru", settings)
        used = [fit_model(system, corpus.authors, corpus.task, cores) for system in chosen]
    else:
        choice = ModelChoice.parse(models, names)
        used = choice.load("ru", settings)
        for model in used:
            choice.announce(model)
    scores = {}
    for model in used:
        accuracies = {
            name: accuracy_on(model, tests[name]) if name in tests else None
            for name in RUSPROFILING_SETS
        }
        scores[model.system] = accuracies | asdict(summary(list(accuracies.values())))
    return RusProfilingTable(scores)
