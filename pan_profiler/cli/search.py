from collections.abc import Sequence
from pathlib import Path
from typing import cast

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say, show_table
from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import Workers
from pan_profiler.experiments import splits
from pan_profiler.experiments.grid import PAPER_GRID, cells_with
from pan_profiler.experiments.search import Ranked, Search, best_recipe
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.formats.tables.answers import write_csv
from pan_profiler.model.settings import Settings, read_toml, single_system
from pan_profiler.systems.insa.system import InsaRecipe

_HEADER = ("lang", "unit", "rank", "micro_f", "macro_f", "feature_count", "seconds")


@click.command()
@options.corpora
@click.option(
    *options.OUTPUT_FLAGS,
    "folder",
    type=options.PATH,
    required=True,
    help="For ranking.csv, recipe.toml and the finished cells.",
)
@click.option("--system", type=click.Choice(["insa", "insa-successive"]), default="insa")
@click.option("--grid", type=options.FILE, help="A TOML grid.  [default: the paper's]")
@click.option("--folds", type=click.IntRange(min=2), default=10, show_default=True)
@options.sample
@options.seed
@options.read_keywords()
@options.settings
@options.jobs
@options.scheduler
def command(
    inputs: Sequence[Path],
    folder: Path,
    system: str,
    grid: Path | None,
    folds: int,
    sample: int | None,
    seed: int,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Find the best features and classifier for each unit of insa."""
    read_options = ReadOptions.from_keywords(read_keywords)
    fixed = {name: value for name, value in settings.items() if not isinstance(value, dict)}
    tried = cells_with(read_toml(grid) if grid else PAPER_GRID, fixed)
    outputs = (folder / "recipe.toml", folder / "ranking.csv")
    protect([*inputs, *filter(None, [grid])], *outputs)
    corpus = read_corpora(inputs, read_options)
    folder.mkdir(parents=True, exist_ok=True)
    ranked: list[Ranked] = []
    recipes = {}
    for lang in corpus.languages:
        recipes[lang] = cast(InsaRecipe, single_system(system, lang, settings).recipe)
        search = Search(recipes[lang], tried, folds, seed, folder.absolute() / "cells")
        authors = splits.sample(corpus.of(lang), corpus.task, sample, seed)
        with progress(f"searching {lang}") as report:
            ranked += search.run(authors, corpus.task, Workers(jobs, scheduler, report))
    if all(row.micro_f is None for row in ranked):
        raise UsageError("no cell of the grid is applicable: naive Bayes cannot take LSA")
    names = list(dict.fromkeys(name for cell in tried for name in cell))
    rows = [_row(row, place % len(tried) + 1, names) for place, row in enumerate(ranked)]
    write_csv(folder / "ranking.csv", [[*_HEADER, *names], *rows])
    write_atomically(folder / "recipe.toml", best_recipe(ranked, system, recipes))
    show_table(
        [*_HEADER, *names], [row for place, row in enumerate(rows) if place % len(tried) < 3]
    )
    say(f"every cell is in {folder / 'ranking.csv'}; train with --recipe {folder / 'recipe.toml'}")


def _row(row: Ranked, rank: int, names: Sequence[str]) -> list[str]:
    scores = ["", "not applicable", "", "", ""]
    if row.micro_f is not None:
        scores = [
            str(rank),
            f"{row.micro_f:.4f}",
            f"{row.macro_f:.4f}",
            str(row.features),
            f"{row.seconds:.1f}",
        ]
    return [row.lang, row.unit, *scores, *(str(row.cell.get(name, "")).lower() for name in names)]
