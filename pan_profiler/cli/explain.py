from dataclasses import asdict
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import say, show, show_json, show_table
from pan_profiler.core.errors import UsageError, listing
from pan_profiler.core.parallel import Workers
from pan_profiler.formats.corpus import open_input
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.model.explanation import explain
from pan_profiler.store.choice import ModelChoice, announce


@click.command()
@click.option(
    *options.INPUT_FLAGS,
    "source",
    type=options.PATH,
    required=True,
    help="An author's file, or a corpus.",
)
@click.option("--author", metavar="ID", help="The author, if the input has several.")
@options.models
@click.option("--system", metavar="NAME", help="[default: stack]")
@click.option(
    "--top", type=click.IntRange(min=1), default=10, show_default=True, help="Items per label."
)
@options.as_json
@options.read_keywords(labels=False)
@options.jobs
def command(
    source: Path,
    author: str | None,
    models: Path | None,
    system: str | None,
    top: int,
    as_json: bool,
    read_keywords: ReadKeywords,
    jobs: int | None,
) -> None:
    """Show what moved one author's answers."""
    read_options = ReadOptions.from_keywords(read_keywords)
    choice = ModelChoice.parse(models, [system] if system else [])
    entries = open_input(source, choice.read_options(read_options))
    wanted = [entry for entry in entries if author in (None, entry.id)]
    if len(wanted) != 1:
        raise UsageError(f"choose with --author among {listing([e.id for e in entries], 'author')}")
    model, *others = choice.load(wanted[0].lang, {})
    if others:
        raise UsageError(f"choose one system, such as {model.system}")
    announce(model, choice.store)
    found = explain(model, wanted[0].documents, top, Workers(jobs))
    if found.profile.note:
        say(f"warning: {found.profile.note}: this is the prior's answer")
    if found.untried:
        say(f"note: the text is long, so its {found.untried} rarest words were not tried")
    if as_json:
        show_json({"id": wanted[0].id, "lang": model.lang, "system": model.system, **asdict(found)})
        return
    for label, answer in found.profile.labels.items():
        ranked = sorted(found.profile.probabilities.get(label, {}).items(), key=lambda p: -p[1])
        shares = ", ".join(f"{name} {probability:.3f}" for name, probability in ranked)
        show(f"{label}: {answer}" + (f"  ({shares})" if shares else ""))
        evidence = found.evidence.get(label, [])
        rows = [(f"{e.effect:+.3f}", e.kind, str(e.occurrences), e.text) for e in evidence]
        show_table(("effect", "kind", "count", "text"), rows)
        show()
    scale = "log-odds" if model.predictor.probabilistic else "margin"
    if any(not outcome.classes for outcome in model.priors.values()):
        scale += " (for a number, the amount)"
    show(f"An effect is the {scale} that the answer loses when that text is deleted.")
