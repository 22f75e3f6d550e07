import sys
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from pan_profiler.api.explainer import AuthorExplanation, open_explainer
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, show, show_json, show_paragraph, show_table
from pan_profiler.core.parallel import Workers
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.model.corpus_explanation import CorpusExplanation
from pan_profiler.systems import DEFAULT, SYSTEMS

_EXAMPLES = """\b
Examples:
  pan-profiler explain -i examples/corpus/en/ada.xml
  pan-profiler explain -i examples/corpus --html words.html
"""


@click.command(epilog=_EXAMPLES)
@click.option(
    *options.INPUT_FLAGS,
    "inputs",
    type=options.PATH,
    multiple=True,
    required=True,
    help="An author's file, a PAN folder or a table. May be repeated.",
)
@click.option("--author", metavar="ID", help="Explain this author alone, not the whole input.")
@options.models
@click.option(
    "--system", metavar="NAME", help=f"One of {', '.join(SYSTEMS)}.  [default: {DEFAULT}]"
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="Items for each answer or class.",
)
@options.as_json
@options.html
@options.read_keywords(labels=False)
@options.jobs
def command(
    inputs: Sequence[Path],
    author: str | None,
    models: Path | None,
    system: str | None,
    top: int,
    as_json: bool,
    html: Path | None,
    read_keywords: ReadKeywords,
    jobs: int | None,
) -> None:
    """Show what moved the answers for an author or a corpus."""
    with progress("explaining") as report:
        workers = Workers(jobs, progress=report)
        with open_explainer(inputs, models, system, top, html, workers, read_keywords) as explainer:
            is_one_author = author is not None or len(explainer.entries) == 1
            result = explainer.author(author) if is_one_author else explainer.corpus()
    if isinstance(result, AuthorExplanation):
        _show_author(result, as_json)
        return
    _show_corpus(result, as_json)
    if result.errors:  # They have been logged.
        sys.exit(1)


def _show_author(result: AuthorExplanation, as_json: bool) -> None:
    explanation, profile = result.explanation, result.explanation.profile
    if as_json:
        identity = {"id": result.id, "lang": result.lang, "system": result.system}
        show_json(identity | asdict(explanation))
        return
    for label, answer in profile.labels.items():
        probabilities = profile.probabilities.get(label, {})
        ranked = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
        listed = ", ".join(f"{name} {probabilities[name]:.3f}" for name in ranked)
        show_paragraph(f"{label}: {answer}" + (f"  ({listed})" if listed else ""))
        rows = [
            (f"{item.effect:+.3f}", item.kind, str(item.occurrences), item.text)
            for item in explanation.evidence.get(label, [])
        ]
        show_table(("effect", "kind", "count", "text"), rows)
        show()
    show_paragraph(
        f"An effect is the {result.unit} that the answer loses when that text is deleted."
    )


def _show_corpus(result: CorpusExplanation, as_json: bool) -> None:
    if as_json:
        show_json({lang: asdict(part) for lang, part in result.languages.items()})
        return
    for lang, part in result.languages.items():
        for (label, value), items in groupby(part.evidence, lambda item: (item.label, item.value)):
            show_paragraph(f"{lang} {label}: {value}")
            rows = [
                (
                    f"{item.effect:+.3f}",
                    f"{item.share:.1%}",
                    f"{item.effect_per_user:+.3f}",
                    item.kind,
                    item.text,
                )
                for item in items
            ]
            show_table(("effect", "used by", "per user", "kind", "text"), rows)
            show()
        show_paragraph(
            f"An effect is the {part.unit} that the class loses when that word is deleted, "
            f"as a mean over {part.authors} authors in {lang}."
        )
