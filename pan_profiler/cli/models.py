from pathlib import Path

import click

from pan_profiler.api.models import list_models, load_model
from pan_profiler.cli import options
from pan_profiler.cli.console import show, show_json, show_paragraph, show_table
from pan_profiler.store.cards import card

_EXAMPLES = """\b
Examples:
  pan-profiler models -m my-models
  pan-profiler models --card stack/en
"""
_COLUMNS = ("system", "lang", "labels", "authors", "corpora")


@click.command(epilog=_EXAMPLES)
@options.models
@click.option("--card", "card_of", metavar="SYSTEM/LANG", help="Print this model's card.")
@options.as_json
def command(models: Path | None, card_of: str | None, as_json: bool) -> None:
    """List the models, or print one's card."""
    if card_of:
        system, _, lang = card_of.rpartition("/")
        for line in card(load_model(lang, system, models)).splitlines():
            show(line)
        return
    rows = list_models(models).rows
    if as_json:
        show_json(rows)
        return
    cells = [
        [*(str(row[column]) for column in _COLUMNS), "stand-in" if row["note"] else ""]
        for row in rows
    ]
    show_table([*_COLUMNS, "note"], cells, keys=2)
    if any(row["note"] for row in rows):
        show()
        show_paragraph(
            "A stand-in was not trained on its task's official corpus. "
            "--card SYSTEM/LANG says how to replace it."
        )
