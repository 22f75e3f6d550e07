import sys
from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.api.evaluate import evaluate
from pan_profiler.cli import options
from pan_profiler.cli.scores import Display, score_options
from pan_profiler.formats.options import ReadKeywords


@click.command(epilog="\b\nExample:\n  pan-profiler evaluate -i run -t examples/corpus")
@click.option(
    *("-i", "-r", "--input", "inputs"),
    type=options.PATH,
    multiple=True,
    required=True,
    envvar="inputRun",
    help="A run, a table or a truth-like file. Further ones are tested against the first.",
)
@click.option(
    *("-t", "--truth"),
    type=options.PATH,
    required=True,
    envvar=options.TIRA_INPUT,
    help="A corpus folder, a truth file or a labelled table.",
)
@click.option(
    *options.OUTPUT_FLAGS,
    "output",
    type=options.PATH,
    envvar=options.TIRA_OUTPUT,
    help="Write the first run's evaluation.prototext here.",
)
@click.option(
    "--table",
    "tables",
    type=options.FILE,
    multiple=True,
    help="A run's table, for its probabilities and notes.",
)
@score_options
@options.read_keywords()
def command(
    inputs: Sequence[Path],
    truth: Path,
    output: Path | None,
    tables: Sequence[Path],
    html: Path | None,
    mistakes: Path | None,
    display: Display,
    read_keywords: ReadKeywords,
) -> None:
    """Score predictions against the truth, as PAN does."""
    evaluation = evaluate(
        inputs, truth, tables=tables, output=output, html=html, mistakes=mistakes, **read_keywords
    )
    display.show(evaluation, [f"{run.name}: {run.summary()}" for run in evaluation.runs])
    if evaluation.errors:  # They have been logged.
        sys.exit(1)
