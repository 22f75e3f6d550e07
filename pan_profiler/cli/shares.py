from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

import click

from pan_profiler.api.shares import shares
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, show, show_json, show_paragraph, show_table
from pan_profiler.evaluation.shares.result import Shares
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.systems import SYSTEMS

_EXAMPLES = """\b
Examples:
  pan-profiler shares -i examples/corpus
  pan-profiler shares -i posts.csv -t sample.csv --by year --html shares.html
"""


@click.command(epilog=_EXAMPLES)
@options.corpora
@click.option(
    *("-t", "--truth"),
    type=options.PATH,
    help="The labels of a random sample of the same authors, with which any genre will do.",
)
@click.option("--by", metavar="COLUMN", help="Estimate for each value of a table's column.")
@options.models
@options.systems_by_language(", ".join(SYSTEMS))
@options.as_json
@options.html
@options.read_keywords()
@options.jobs
@options.scheduler
def command(
    inputs: Sequence[Path],
    truth: Path | None,
    by: str | None,
    models: Path | None,
    systems: Sequence[str],
    as_json: bool,
    html: Path | None,
    read_keywords: ReadKeywords,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Estimate each class's share of the authors, with a 95% interval."""
    with progress("profiling") as report:
        result = shares(
            inputs,
            truth,
            by=by,
            html=html,
            models=models,
            system=systems,
            jobs=jobs,
            scheduler=scheduler,
            progress=report,
            **read_keywords,
        )
    if as_json:
        show_json(result.to_dict())
    else:
        _show_tables(result)
    if result.errors:  # They have been logged.
        raise click.exceptions.Exit(1)


def _show_tables(result: Shares) -> None:
    for number, population in enumerate(result.populations):
        if number:
            show()
        show_paragraph(f"{population.name}: {population.size}")
        rows = [
            [label, name, *(f"{value:.3f}" for value in astuple(share)), label_shares.basis]
            for label, label_shares in population.labels.items()
            for name, share in label_shares.classes.items()
        ]
        show_table(["label", "class", "share", "low", "high", "counted", "basis"], rows, keys=2)
