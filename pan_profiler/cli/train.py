from collections.abc import Sequence
from pathlib import Path

import click

from pan_profiler.authors import Author
from pan_profiler.cli import options
from pan_profiler.cli.console import progress, say
from pan_profiler.evaluation.comparison import cross_validated
from pan_profiler.evaluation.statistics import dropped_tweets
from pan_profiler.formats.corpus import Reading
from pan_profiler.parallel import Workers
from pan_profiler.settings import Settings, configure, system_names
from pan_profiler.store.model_file import save_model
from pan_profiler.store.shelf import model_path
from pan_profiler.training import System, fit_model, training_of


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
@options.reading()
@options.settings
@options.jobs
def command(
    inputs: Sequence[Path],
    folder: Path,
    systems: Sequence[str],
    folds: int | None,
    reading: Reading,
    settings: Settings,
    jobs: int | None,
) -> None:
    """Train a model for each language of one corpus or several."""
    names = system_names(systems, settings)
    options.protect(inputs, folder)
    corpus = options.labelled_corpus(inputs, options.for_systems(reading, names))
    plan = [(lang, own) for lang in corpus.languages for own in configure(names, lang, settings)]
    for lang in corpus.languages:
        training_of(corpus.of(lang), corpus.task)  # A fault in one language shows before any work.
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
            learnt = f"{', '.join(model.outcomes)} from {len(authors)} authors"
            dropped = _dropped(system, authors)
            say(f"{lang}: {system.name} learnt {learnt}{dropped}: {path}")


def _dropped(system: System, authors: Sequence[Author]) -> str:
    if not system.name.startswith("insa"):
        return ""
    documents = [author.documents for author in authors]
    return f" (cleaning dropped {dropped_tweets(documents)} of {sum(map(len, documents))} tweets)"
