import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import progress, show, show_json
from pan_profiler.cli.scores import show_scores
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.parallel import Workers
from pan_profiler.core.plain import parameters
from pan_profiler.evaluation.results import Result, score_rows
from pan_profiler.experiments import splits
from pan_profiler.experiments.comparison import Experiment, compare
from pan_profiler.formats.corpus import corpus_names, read_corpora
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.formats.tables.answers import write_csv
from pan_profiler.model.settings import Settings, configure, system_names
from pan_profiler.model.training import digest, versions
from pan_profiler.store.choice import for_systems


@click.command()
@options.corpora
@click.option(
    "--system",
    "systems",
    metavar="NAME",
    multiple=True,
    help="Each later one is tested against the first.",
)
@click.option("--folds", type=click.IntRange(min=2), help="[default: 10]")
@click.option("--split", is_flag=True, help="An 80/20 split; with --folds, both.")
@click.option("--test", "tests", type=options.PATH, multiple=True, help="Test on this corpus.")
@click.option("--leave-out", is_flag=True, help="Test on each corpus, training on the others.")
@click.option(
    "--documents",
    "lengths",
    type=click.IntRange(min=1),
    multiple=True,
    help="Also test on each author's first so many documents.",
)
@options.sample
@options.seed
@click.option(
    "--save", type=options.PATH, help="Write folds.csv, answers.csv and scores.json here."
)
@options.as_json
@options.html
@options.read_keywords()
@options.settings
@options.jobs
@options.scheduler
def command(
    inputs: Sequence[Path],
    systems: Sequence[str],
    folds: int | None,
    split: bool,
    tests: Sequence[Path],
    leave_out: bool,
    lengths: Sequence[int],
    sample: int | None,
    seed: int,
    save: Path | None,
    as_json: bool,
    html: Path | None,
    read_keywords: ReadKeywords,
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Train and test systems on the same authors."""
    read_options = ReadOptions.from_keywords(read_keywords)
    if bool(tests) + leave_out + split > 1 or (leave_out and len(inputs) < 2):
        raise UsageError("choose one of --split, --test and --leave-out; the last needs several -i")
    names, paths = system_names(systems, settings), [*inputs, *tests]
    protect(paths, html, *(save and save / name for name in ("folds.csv", "answers.csv")))
    corpus = read_corpora(paths, for_systems(read_options, names))
    corpora = corpus_names(paths)
    tested = corpora if leave_out else corpora[len(inputs) :]
    experiments = {}
    for lang in corpus.languages:
        authors, task = splits.sample(corpus.of(lang), corpus.task, sample, seed), corpus.task
        own = []
        for name in tested:
            trained = [other for other in corpora[: len(inputs)] if other != name]
            own += splits.across_corpora(authors, task, trained, name, folds or 10, seed)
        if not tested and (folds or not split):
            own += splits.cross_validation(authors, task, folds or 10, seed)
        if split:
            own += splits.holdout(authors, task, seed)
        if own:
            chosen = configure(names, lang, settings)
            experiments[lang] = Experiment(authors, task, own, chosen, (0, *dict.fromkeys(lengths)))
    if not experiments:
        raise DataError("no language has authors both to train and to test on")
    with progress("comparing") as report:
        results = compare(experiments, Workers(jobs, scheduler, report))

    rows = score_rows(results, corpus.task)
    method = _method(experiments, seed, sample)
    facts = {"seed": str(seed), "corpora": ", ".join(corpora), **method["versions"]}
    if save:
        _save(save, experiments, results)
        write_atomically(
            save / "scores.json", json.dumps({"method": method, "scores": rows}, indent=2)
        )
    if html:
        from pan_profiler.evaluation.report import report as render

        write_atomically(html, render(results, corpus.task, facts, official=bool(tests)))
    if as_json:
        show_json({"method": method, "scores": rows})
    else:
        show_scores(rows)
        show()
        show("; ".join(f"{name} {value}" for name, value in facts.items()))


def _method(experiments: Mapping[str, Experiment], seed: int, sample: int | None) -> dict[str, Any]:
    """What is needed to repeat the comparison."""
    languages = {
        lang: {
            "corpora": {
                name: digest([author for author in own.authors if author.corpus == name])
                for name in dict.fromkeys(author.corpus for author in own.authors)
            },
            "splits": Counter(split.name for split in own.splits),
            "recipes": {system.name: parameters(system.recipe) for system in own.systems},
        }
        for lang, own in experiments.items()
    }
    return {"seed": seed, "sample": sample, "languages": languages, "versions": versions()}


def _save(folder: Path, experiments: Mapping[str, Experiment], results: Sequence[Result]) -> None:
    folds = [
        (own.authors[row].id, lang, own.authors[row].corpus, split.name, split.fold)
        for lang, own in experiments.items()
        for split in own.splits
        for row in split.test
    ]
    write_csv(folder / "folds.csv", [("id", "lang", "corpus", "test", "fold"), *folds])
    answers = [
        (a.id, r.lang, r.test, r.system, label, truth, a.given.get(label), a.confidence.get(label))
        for r in results
        for a in r.answers
        for label, truth in a.truth.items()
    ]
    header = ("id", "lang", "test", "system", "label", "truth", "answer", "probability")
    write_csv(folder / "answers.csv", [header, *answers])
