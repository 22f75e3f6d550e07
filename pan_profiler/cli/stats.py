from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.api.stats import stats
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, show_json, show_table
from pan_profiler.formats.options import ReadKeywords


@click.command(epilog="\b\nExample:\n  pan-profiler stats -i examples/corpus -i examples/posts.csv")
@options.corpora
@options.as_json
@options.read_keywords(labels=False)
@options.jobs
def command(
    inputs: Sequence[Path], as_json: bool, read_keywords: ReadKeywords, jobs: int | None
) -> None:
    """Count a corpus's authors, documents, words and characters."""
    with progress("counting") as report:
        rows = stats(inputs, jobs=jobs, progress=report, **read_keywords).rows
    if as_json:
        show_json(rows)
    else:
        header = [name.replace("_", " ") for name in rows[0]]
        show_table(header, [[_cell(value) for value in row.values()] for row in rows], keys=2)


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)
