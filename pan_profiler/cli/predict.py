from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say
from pan_profiler.core.authors import Profile
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.core.parallel import Workers
from pan_profiler.formats.corpus import NO_TEXT, open_input
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.runs import RunFolder, result_xml
from pan_profiler.formats.pan.tasks import TASKS, Task, task_named
from pan_profiler.formats.protection import protect
from pan_profiler.formats.tables.answers import write_answers
from pan_profiler.model.prediction import Prediction, predict
from pan_profiler.model.settings import Settings
from pan_profiler.model.trained import Model
from pan_profiler.store.choice import ModelChoice, announce


@click.command()
@click.option(
    *options.INPUT_FLAGS,
    "source",
    type=options.PATH,
    required=True,
    envvar=options.TIRA_INPUT,
    help="A PAN folder, one author's file, or a table.",
)
@click.option(
    *options.OUTPUT_FLAGS,
    "run",
    type=options.PATH,
    envvar=options.TIRA_OUTPUT,
    help="The run's folder.",
)
@options.models
@click.option("--system", "systems", metavar="[LANG=]NAME", multiple=True, help="[default: stack]")
@click.option("--table", type=options.FILE, help="Write the answers to this CSV or TSV file.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier run on other authors.")
@options.read_keywords(labels=False)
@options.settings
@options.jobs
@options.scheduler
def command(
    source: Path,
    run: Path | None,
    models: Path | None,
    systems: Sequence[str],
    table: Path | None,
    overwrite: bool,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Profile each author of a corpus."""
    read_options = ReadOptions.from_keywords(read_keywords)
    if not run and not table:
        raise UsageError("name the run's folder with -o, or a table with --table")
    protect([source], run, table)
    choice = ModelChoice.parse(models, systems)
    # Results that lie within the input are not authors.
    entries = open_input(source, choice.read_options(read_options), [run] if run else [])
    chosen, errors = {}, []
    for lang in sorted({entry.lang for entry in entries}):
        try:
            chosen[lang] = choice.load(lang, settings)
        except DataError as error:
            errors.append(str(error))
    used = [model for own in chosen.values() for model in own]
    tasks = {id(model): _task(model, read_options.task) for model in used}
    keys = {(entry.lang, entry.id) for entry in entries}
    # The members of a family write a run each, and other languages' answers go into all of them.
    members = list(dict.fromkeys(m.system for own in chosen.values() if own[1:] for m in own))
    folders = {name: RunFolder(run / name, keys, overwrite) for name in members or [""] if run}
    for model in used:
        announce(model, choice.store)

    with progress("profiling") as report:
        found = predict(entries, chosen, Workers(jobs, scheduler, report))
    if not found.has_text and any(part.entries for part in found.parts):
        raise DataError(f"{source}: {NO_TEXT}")
    several = len({lang for lang, _ in keys}) > 1
    for name, folder in folders.items() if any(part.entries for part in found.parts) else ():
        kept = folder.write(
            (
                entry.lang if several or not tasks[id(part.model)].flat else "",
                entry,
                result_xml(entry, tasks[id(part.model)], profile.labels),
            )
            for part in found.parts
            if part.model.system == name or len(chosen[part.model.lang]) == 1
            for entry, profile in zip(part.entries, part.profiles, strict=True)
        )
        if kept:
            say(f"warning: {kept} authors that could not be answered keep their earlier results")
    if table and found.parts:
        write_answers(table, _rows(found.parts))
    _warn(found.parts)
    if errors or found.errors:
        raise DataError("\n".join([*found.errors, *errors]))


def _task(model: Model, name: str | None) -> Task:
    task = TASKS[name] if name else task_named(model.task, list(model.priors))
    if not model.priors.keys() & task.names:
        raise UsageError(
            f"{task.name} needs {', '.join(task.names)}, which the model does not give"
        )
    return task


def _rows(parts: Sequence[Prediction]) -> list[tuple[str, str, str, Profile]]:
    return [
        (entry.id, entry.lang, part.model.system, profile)
        for part in parts
        for entry, profile in zip(part.entries, part.profiles, strict=True)
    ]


def _warn(parts: Sequence[Prediction]) -> None:
    noted: dict[str, dict[tuple[str, str], None]] = {}
    for author, lang, _, profile in _rows(parts):
        if profile.note:
            noted.setdefault(profile.note, {})[lang, author] = None
    for note, authors in noted.items():
        who = listing([author for _, author in authors], "author")
        say(f"warning: {note}: {who} got the prior's answer, which says nothing about them")
