from typing import Any

import click

from pan_profiler.api.rusprofiling import rusprofiling
from pan_profiler.cli import options
from pan_profiler.cli.console import show_json, show_table
from pan_profiler.formats.pan.prototext import four_places


@click.command(epilog="\b\nExample:\n  pan-profiler rusprofiling -i RELEASE --system cic-3")
@click.option(
    *options.INPUT_FLAGS, "release", type=options.PATH, required=True, help="The release's folder."
)
@options.models
@click.option(
    "--system",
    "systems",
    metavar="NAME",
    multiple=True,
    default=["cic"],
    help=f"{options.SYSTEM_NAMES}.  [default: cic]",
)
@options.as_json
@options.settings
@options.jobs
def command(as_json: bool, **keywords: Any) -> None:
    """Print the CIC paper's results table for the RusProfiling test sets.

    The systems are trained on the release's training set, unless it has none or -m is given.
    """
    table = rusprofiling(**keywords)
    if as_json:
        show_json(table.scores)
        return
    rows = [
        [system, *("-" if score is None else four_places(score) for score in scores.values())]
        for system, scores in table.scores.items()
    ]
    show_table(list(table.rows[0]), rows)
