"""The flags that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pan_profiler.formats.options import ReadKeywords
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.model.settings import read_settings
from pan_profiler.systems import DEFAULT, FAMILIES, SYSTEMS

Command = Callable[..., None]
PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, dir_okay=False, readable=False)
TIRA_INPUT = ["inputDataset", "TIRA_INPUT_DATASET"]
TIRA_OUTPUT = ["outputDir", "TIRA_OUTPUT_DIR"]
INPUT_FLAGS = ("-i", "-c", "--input", "--input-directory")
OUTPUT_FLAGS = ("-o", "--output", "--output-directory")
SYSTEM_NAMES = ", ".join([*SYSTEMS, *FAMILIES])

corpora = click.option(
    *INPUT_FLAGS,
    "inputs",
    type=PATH,
    multiple=True,
    required=True,
    envvar=TIRA_INPUT,
    help="A PAN folder, a table, or a folder of .txt files. May be repeated.",
)
models = click.option(
    "-m", "-r", "--models", type=PATH, envvar="inputRun", help="Use these, not the shipped models."
)
jobs = click.option("--jobs", type=click.IntRange(min=1), help="Cores to use.  [default: all]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
html = click.option("--html", type=FILE, help="Also write a self-contained report.")
seed = click.option("--seed", type=int, default=0, show_default=True, help="Seeds the folds.")
set_pairs = click.option(
    "--set", "pairs", metavar="KEY=VALUE", multiple=True, help="One parameter."
)
sample = click.option(
    "--sample", type=click.IntRange(min=2), help="Use only this many authors of each language."
)


def systems_by_language(names: str) -> Callable[[Command], Command]:
    """`--system`, for the commands that pick a trained model for each language."""
    advice = f"One of {names}.  [default: {DEFAULT}]"
    return click.option("--system", "systems", metavar="[LANG=]NAME", multiple=True, help=advice)


def read_keywords(labels: bool = True) -> Callable[[Command], Command]:
    """The flags that say how to read an input, passed on as one `read_keywords`."""
    flags = [
        click.option("--lang", help="Pick one of several languages, or set the input's language."),
        click.option(
            "--task",
            type=click.Choice(sorted(TASKS)),
            metavar="TASK",
            help=", ".join(sorted(TASKS)) + ".",
        ),
        click.option("--encoding", help="Of tables, text files and truth files.  [default: UTF-8]"),
        *(
            click.option(
                f"--{role}-column", metavar="NAME", help=f"A table's {role} column or field."
            )
            for role in ("author", "text", "lang")
        ),
    ]
    if labels:
        advice = "Pick labels, or name your own. KIND is number or class."
        flags.append(click.option("--labels", metavar="NAME[:KIND],...", help=advice))

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            keywords = {name: given.pop(name, None) for name in ReadKeywords.__annotations__}
            command(read_keywords=keywords, **given)

        for flag in reversed(flags):
            flag(run)
        return run

    return decorate


def settings(command: Command) -> Command:
    """`--recipe` and `--set`, passed on as one `settings`."""

    @click.option("--recipe", type=FILE, help="A TOML file of parameters.")
    @set_pairs
    @wraps(command)
    def run(recipe: Path | None, pairs: Sequence[str], **given: Any) -> None:
        command(settings=read_settings(recipe, pairs), **given)

    return run
