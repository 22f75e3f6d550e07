from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pan_profiler.api.compare import compare
from pan_profiler.cli import options
from pan_profiler.cli.console import progress
from pan_profiler.cli.scores import Display, score_options
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.model.settings import Settings, read_settings


@click.command(
    epilog="\b\nExample:\n  pan-profiler compare -i examples/corpus/en --folds 3 \\\n"
    "    --system stack --system ngram --system ngram:c=0.1"
)
@options.corpora
@click.option(
    "--system",
    "systems",
    metavar="NAME[:KEY=VALUE]",
    multiple=True,
    help=f"{options.SYSTEM_NAMES}. Each later one is tested against the first.",
)
@click.option("--folds", type=click.IntRange(min=2), help="[default: 10]")
@click.option("--split", is_flag=True, help="An 80/20 split; with --folds, both.")
@click.option("--test", "tests", type=options.PATH, multiple=True, help="Test on this corpus.")
@click.option("--leave-out", is_flag=True, help="Test on each corpus, training on the others.")
@click.option(
    "--documents",
    type=click.IntRange(min=1),
    multiple=True,
    help="Also test on each author's first so many documents.",
)
@click.option(
    "--train-size",
    "train_sizes",
    type=click.IntRange(min=2),
    multiple=True,
    help="Also train on only so many authors. Repeat it for a learning curve.",
)
@options.sample
@options.seed
@click.option(
    "--recipe",
    "recipes",
    type=options.FILE,
    multiple=True,
    help="A TOML file of parameters. Several are compared with each other.",
)
@options.set_pairs
@click.option(
    "--save", type=options.PATH, help="Write folds.csv, answers.csv and scores.json here."
)
@score_options
@options.read_keywords()
@options.jobs
@options.scheduler
def command(
    inputs: Sequence[Path],
    systems: Sequence[str],
    tests: Sequence[Path],
    recipes: Sequence[Path],
    pairs: Sequence[str],
    display: Display,
    read_keywords: ReadKeywords,
    **keywords: Any,
) -> None:
    """Train and test systems on the same authors."""
    if len(recipes) > 1:
        keywords["systems"] = _under_each_recipe(systems, recipes, pairs)
    else:
        keywords["systems"] = systems
        keywords["settings"] = read_settings(recipes[0] if recipes else None, pairs)
    with progress("comparing") as report:
        comparison = compare(
            inputs, test=tests or None, progress=report, **keywords, **read_keywords
        )
    facts = "; ".join(f"{name} {value}" for name, value in comparison.facts.items())
    display.show(comparison, [facts])


def _under_each_recipe(
    systems: Sequence[str], recipes: Sequence[Path], pairs: Sequence[str]
) -> dict[str, Settings]:
    if not systems:
        return {str(path): read_settings(path, pairs) for path in recipes}
    variants: dict[str, Settings] = {}
    for system in systems:
        for path in recipes:
            recipe = read_settings(path, pairs)
            recipe["system"] = system
            variants[f"{system} {path}"] = recipe
    return variants
