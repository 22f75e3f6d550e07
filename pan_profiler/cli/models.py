from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import show, show_json, show_table
from pan_profiler.store.cards import card, stand_in_notice
from pan_profiler.store.model_store import SHIPPED, ModelStore


@click.command()
@options.models
@click.option("--card", "wanted", metavar="SYSTEM/LANG", help="Print this model's card.")
@options.as_json
def command(models: Path | None, wanted: str | None, as_json: bool) -> None:
    """List the models, or print one's card."""
    store = ModelStore(models or SHIPPED)
    if wanted:
        system, _, lang = wanted.rpartition("/")
        for line in card(store.load(system, lang)).splitlines():
            show(line)
        return
    rows = [
        {
            "system": model.system,
            "lang": model.lang,
            "labels": ", ".join(model.priors),
            "authors": sum(source.authors for source in model.provenance.sources),
            "corpora": ", ".join(source.name for source in model.provenance.sources),
            "note": stand_in_notice(model),
        }
        for model in (store.load(system, lang) for system, lang in store.files)
    ]
    if as_json:
        show_json(rows)
    else:
        show_table(list(rows[0]), [list(map(str, row.values())) for row in rows])
