from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say
from pan_profiler.core.parallel import Workers
from pan_profiler.experiments.comparison import cross_validated
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.model.settings import Settings, configure, system_names
from pan_profiler.model.training import fit_model, training_set
from pan_profiler.store.choice import for_systems
from pan_profiler.store.model_file import save_model
from pan_profiler.store.model_store import model_path


@click.command()
@options.corpora
@click.option(
    *options.OUTPUT_FLAGS,
    "folder",
    type=options.PATH,
    required=True,
    envvar=options.TIRA_OUTPUT,
    help="The folder of models, which predict -m takes.",
)
@click.option("--system", "systems", metavar="NAME", multiple=True, help="[default: stack]")
@click.option(
    "--folds", type=click.IntRange(min=2), help="Keep cross-validated scores in the model."
)
@options.read_keywords()
@options.settings
@options.jobs
def command(
    inputs: Sequence[Path],
    folder: Path,
    systems: Sequence[str],
    folds: int | None,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
) -> None:
    """Train a model for each language of one corpus or several."""
    read_options = ReadOptions.from_keywords(read_keywords)
    names = system_names(systems, settings)
    protect(inputs, folder)
    corpus = read_corpora(inputs, for_systems(read_options, names))
    plan = [(lang, own) for lang in corpus.languages for own in configure(names, lang, settings)]
    for lang in corpus.languages:
        training_set(corpus.of(lang), corpus.task)  # A fault in one language shows before any work.
    folder.mkdir(parents=True, exist_ok=True)
    with progress("training", forks=bool(folds)) as report:
        for done, (lang, system) in enumerate(plan):
            if report:
                report(done, len(plan))
            authors, path = corpus.of(lang), model_path(folder, system.name, lang)
            model = fit_model(system, authors, corpus.task, Workers(jobs).cores)
            if folds:
                model = cross_validated(model, system, authors, corpus.task, folds, Workers(jobs))
            save_model(model, path)
            learnt = f"{', '.join(model.priors)} from {len(authors)} authors"
            summary = system.recipe.cleaning_summary([author.documents for author in authors])
            dropped = f" ({summary})" if summary else ""
            say(f"{lang}: {system.name} learnt {learnt}{dropped}: {path}")
