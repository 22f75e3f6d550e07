from pathlib import Path
from typing import Any

import click

from pan_profiler.api.regenerate import regenerate
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say


@click.command(epilog="\b\nExample:\n  pan-profiler regenerate -i corpora -o models")
@click.option(
    *options.INPUT_FLAGS, "corpora", type=options.PATH, required=True, help="The folder of corpora."
)
@click.option(
    *options.OUTPUT_FLAGS, "folder", type=options.PATH, required=True, help="The folder of models."
)
@click.option("--only", metavar="SYSTEM[/LANG]", multiple=True, help="Just these models.")
@click.option(
    "--official", is_flag=True, help="Replace the stand-ins whose official corpus is at -i."
)
@click.option(
    "--allow-changed", is_flag=True, help="Train on corpora that differ from the shipped models'."
)
@click.option("--manifest", type=options.FILE, help="[default: that of the shipped models]")
@options.jobs
def command(corpora: Path, folder: Path, **keywords: Any) -> None:
    """Train the shipped models again, with their cards."""
    with progress("regenerating") as report:
        models = regenerate(corpora, folder, progress=report, **keywords)
    say(f"wrote {models.summary()}")
