from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import show_json, show_table
from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.evaluation.published import RUSPROFILING_SETS
from pan_profiler.experiments.rusprofiling import accuracy_on, summary
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.folders import rusprofiling_sets
from pan_profiler.formats.pan.prototext import four_places
from pan_profiler.model.settings import Settings, configure
from pan_profiler.model.training import fit_model
from pan_profiler.store.choice import ModelChoice, announce


@click.command()
@click.option(
    *options.INPUT_FLAGS, "release", type=options.PATH, required=True, help="The release's folder."
)
@options.models
@click.option(
    "--system", "systems", metavar="NAME", multiple=True, default=["cic"], help="[default: cic]"
)
@options.as_json
@options.settings
@options.jobs
def command(
    release: Path,
    models: Path | None,
    systems: Sequence[str],
    as_json: bool,
    settings: Settings,
    jobs: int | None,
) -> None:
    """Print the CIC paper's results table for the RusProfiling test sets.

    The systems are trained on the release's training set, unless it has none or -m is given.
    """
    sets, russian = rusprofiling_sets(release), ReadOptions(lang="ru")
    if not sets.keys() - {0}:
        raise DataError(f"{release}: holds no folder named rusprofiling.test.N.DATE")
    tests = [read_corpora([sets[n]], russian) if n in sets else None for n in range(1, 6)]
    if 0 in sets and not models:
        corpus = read_corpora([sets[0]], russian)
        chosen = configure(systems, "ru", settings)
        used = [fit_model(own, corpus.authors, corpus.task, Workers(jobs).cores) for own in chosen]
    else:
        choice = ModelChoice.parse(models, systems)
        used = choice.load("ru", settings)
        for model in used:
            announce(model, choice.store)
    table = {}
    for model in used:
        scores = [accuracy_on(model, test) if test else None for test in tests]
        table[model.system] = dict(zip(RUSPROFILING_SETS, scores, strict=True)) | asdict(
            summary(scores)
        )
    if as_json:
        show_json(table)
        return
    rows = [
        [name, *("-" if s is None else four_places(s) for s in own.values())]
        for name, own in table.items()
    ]
    show_table(["system", *table[used[0].system]], rows)
