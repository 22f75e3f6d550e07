"""The flags that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pan_profiler.cli.console import say
from pan_profiler.errors import DataError
from pan_profiler.formats.columns import Columns, column_name
from pan_profiler.formats.corpus import Corpus, Reading, read_corpora
from pan_profiler.formats.folders import is_corpus_file
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.tasks import TASKS
from pan_profiler.settings import read_settings
from pan_profiler.systems import LANGUAGES

Command = Callable[..., None]
PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, dir_okay=False, readable=False)
TIRA_INPUT = ["inputDataset", "TIRA_INPUT_DATASET"]
TIRA_OUTPUT = ["outputDir", "TIRA_OUTPUT_DIR"]
INPUT_FLAGS = ("-i", "-c", "--input", "--input-directory")
OUTPUT_FLAGS = ("-o", "--output", "--output-directory")

corpora = click.option(
    *INPUT_FLAGS,
    "inputs",
    type=PATH,
    multiple=True,
    required=True,
    envvar=TIRA_INPUT,
    help="A PAN folder or a table. May be repeated.",
)
models = click.option(
    "-m", "-r", "--models", type=PATH, envvar="inputRun", help="Use these, not the shipped models."
)
jobs = click.option("--jobs", type=click.IntRange(min=1), help="Cores to use.  [default: all]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
html = click.option("--html", type=FILE, help="Also write a self-contained report.")
seed = click.option("--seed", type=int, default=0, show_default=True, help="Seeds the folds.")
sample = click.option(
    "--sample", type=click.IntRange(min=2), help="Use only this many authors of each language."
)


def reading(labels: bool = True) -> Callable[[Command], Command]:
    """The flags that say how to read an input, passed on as one `reading`."""
    flags = [
        click.option("--lang", help="Pick one of several languages, or set the input's language."),
        click.option(
            "--task",
            type=click.Choice(sorted(TASKS)),
            metavar="TASK",
            help=", ".join(sorted(TASKS)) + ".",
        ),
        click.option("--encoding", help="Of truth files and tables.  [default: UTF-8]"),
        *(
            click.option(f"--{role}-column", metavar="NAME", help=f"A table's {role} column.")
            for role in ("author", "text", "lang")
        ),
    ]
    if labels:
        flags.append(click.option("--labels", metavar="A,B", help="Pick labels, or name your own."))

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(lang: str | None, task: str | None, encoding: str | None, **given: Any) -> None:
            columns = Columns(*(given.pop(f"{role}_column") for role in ("author", "text", "lang")))
            names = map(column_name, (given.pop("labels", None) or "").split(","))
            lang = lang and required_language(lang)
            own = Reading(lang, None, task, tuple(filter(None, names)), encoding, columns)
            command(reading=own, **given)

        for flag in reversed(flags):
            flag(run)
        return run

    return decorate


def settings(command: Command) -> Command:
    """`--recipe` and `--set`, passed on as one `settings`."""

    @click.option("--recipe", type=FILE, help="A TOML file of parameters.")
    @click.option("--set", "pairs", metavar="KEY=VALUE", multiple=True, help="One parameter.")
    @wraps(command)
    def run(recipe: Path | None, pairs: Sequence[str], **given: Any) -> None:
        command(settings=read_settings(recipe, pairs), **given)

    return run


def for_systems(reading: Reading, systems: Iterable[str]) -> Reading:
    """Systems that read only one language settle the language of authors that state none."""
    langs = {LANGUAGES.get(system) for system in systems}
    return replace(reading, default_lang=langs.pop()) if len(langs) == 1 else reading


def labelled_corpus(paths: Sequence[Path], reading: Reading) -> Corpus:
    corpus = read_corpora(paths, reading)
    for warning in corpus.warnings:
        say(f"warning: {warning}")
    return corpus


def protect(inputs: Iterable[Path], *outputs: Path | None) -> None:
    """Refuse, before any work, an output that would replace an input or a file of its corpus."""
    existing = [output.resolve() for output in outputs if output and output.exists()]
    for path in (path.resolve() for path in inputs if path.exists()):
        for output in existing:
            # Truth may lie beside the input, and not only within it.
            near = output.is_relative_to(path) or output.parent == path.parent
            if output.samefile(path) or (near and is_corpus_file(output.name) and output.is_file()):
                raise DataError(f"{output}: is the input, or part of it; write elsewhere")
