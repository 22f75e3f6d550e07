from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pan_profiler.api.search import search
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say, show_table
from pan_profiler.formats.options import ReadKeywords

_BEST_RANKS = ("1", "2", "3")


@click.command(
    epilog="\b\nExample:\n  pan-profiler search -i examples/corpus/en -o search --folds 2 \\\n"
    "    --grid examples/grid.toml --labels gender"
)
@options.corpora
@click.option(
    *options.OUTPUT_FLAGS,
    "output",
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
def command(inputs: Sequence[Path], read_keywords: ReadKeywords, **keywords: Any) -> None:
    """Find the best features and classifier for each unit of insa."""
    with progress("searching") as report:
        ranking = search(inputs, progress=report, **keywords, **read_keywords)
    best = [row for row in ranking.text_rows if row["rank"] in _BEST_RANKS]
    show_table(list(best[0]), [list(row.values()) for row in best], keys=3)
    say(f"every cell is in {ranking.ranking_file}; train with --recipe {ranking.recipe_file}")
