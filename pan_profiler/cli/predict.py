import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from pan_profiler.api.predict import predict
from pan_profiler.cli import options
from pan_profiler.cli.console import progress
from pan_profiler.core.errors import UsageError
from pan_profiler.formats.files import STDOUT
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.model.settings import Settings

_EXAMPLES = """\b
Examples:
  pan-profiler predict -i examples/corpus -o run
  pan-profiler predict -i examples/posts.csv --table answers.xlsx
"""


@click.command(epilog=_EXAMPLES)
@options.corpora
@click.option(
    *options.OUTPUT_FLAGS,
    "run",
    type=options.PATH,
    envvar=options.TIRA_OUTPUT,
    help="Write a PAN run into this folder.",
)
@click.option(
    "--table",
    type=options.FILE,
    help="Write the answers to this .csv, .tsv, .jsonl, .parquet or .xlsx file; - is stdout.",
)
@options.models
@options.systems_by_language(options.SYSTEM_NAMES)
@click.option("--overwrite", is_flag=True, help="Replace an earlier run, whatever it holds.")
@options.read_keywords(labels=False)
@options.settings
@options.jobs
@options.scheduler
def command(
    inputs: Sequence[Path],
    run: Path | None,
    table: Path | None,
    models: Path | None,
    systems: Sequence[str],
    overwrite: bool,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Profile each author of a corpus."""
    if not run and not table:
        raise UsageError("name the run's folder with -o, or a table with --table")
    # A bar would get mixed up with a table on the same terminal.
    with nullcontext() if table == STDOUT else progress("profiling") as report:
        answers = predict(
            inputs,
            run,
            table=table,
            models=models,
            system=systems,
            overwrite=overwrite,
            settings=settings,
            jobs=jobs,
            scheduler=scheduler,
            progress=report,
            **read_keywords,
        )
    if answers.errors:  # They have been logged.
        sys.exit(1)
