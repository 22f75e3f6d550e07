from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.api.train import train_models
from pan_profiler.cli import options
from pan_profiler.cli.console import progress
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.model.settings import Settings
from pan_profiler.systems import DEFAULT

_EXAMPLES = """\b
Examples:
  pan-profiler train -i examples/corpus -o my-models
  pan-profiler train -i survey.csv -o my-models --labels gender,age:number
"""


@click.command(epilog=_EXAMPLES)
@options.corpora
@click.option(
    *options.OUTPUT_FLAGS,
    "folder",
    type=options.PATH,
    required=True,
    envvar=options.TIRA_OUTPUT,
    help="The folder of models, which predict -m takes.",
)
@click.option(
    "--system",
    "systems",
    metavar="NAME",
    multiple=True,
    help=f"One of {options.SYSTEM_NAMES}.  [default: {DEFAULT}]",
)
@click.option(
    "--folds", type=click.IntRange(min=2), help="Keep cross-validated scores in the model."
)
@options.read_keywords()
@options.settings
@options.jobs
def command(
    inputs: Sequence[Path],
    folder: Path,
    systems: Sequence[str],
    folds: int | None,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
) -> None:
    """Train a model for each language of one corpus or several."""
    with progress("training", forks=bool(folds)) as report:
        train_models(
            inputs,
            folder,
            system=systems,
            folds=folds,
            settings=settings,
            jobs=jobs,
            progress=report,
            **read_keywords,
        )
