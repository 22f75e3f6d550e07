from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say
from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import Workers
from pan_profiler.experiments.regeneration import read_manifest
from pan_profiler.formats.files import write_atomically
from pan_profiler.store.cards import card
from pan_profiler.store.model_file import load_model, save_model
from pan_profiler.store.model_store import SHIPPED, model_path


@click.command()
@click.option(
    *options.INPUT_FLAGS, "corpora", type=options.PATH, required=True, help="The folder of corpora."
)
@click.option(
    *options.OUTPUT_FLAGS, "folder", type=options.PATH, required=True, help="The folder of models."
)
@click.option("--only", metavar="SYSTEM[/LANG]", multiple=True, help="Just these models.")
@click.option("--manifest", type=options.FILE, help="[default: that of the shipped models]")
@options.jobs
def command(
    corpora: Path, folder: Path, only: Sequence[str], manifest: Path | None, jobs: int | None
) -> None:
    """Train the shipped models again, with their cards."""
    listed = read_manifest(manifest or SHIPPED / "manifest.toml")
    entries = [
        e for e in listed.models if not only or {e.system, f"{e.system}/{e.lang}"} & set(only)
    ]
    if not entries:
        raise UsageError(f"the manifest has no model {', '.join(only)}")
    listed.check(entries, corpora)
    for entry in entries:
        path = model_path(folder, entry.system, entry.lang)
        with progress(f"{entry.system}/{entry.lang}") as report:
            save_model(listed.build(entry, corpora, Workers(jobs, progress=report)), path)
        write_atomically(path.with_suffix(".md"), card(load_model(path)))
        say(f"wrote {path}")
