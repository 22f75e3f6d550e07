"""Comparing systems on the same authors."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from pan_profiler.api.scores import ScoreFiles, Scores, warn_of_notes
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.evaluation.rows import Row
from pan_profiler.experiments.comparison import Experiment, run_experiments
from pan_profiler.experiments.design import Design, at_least, duplicates
from pan_profiler.experiments.lineup import Lineup, Systems
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.files import Location, write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.sources import Source, as_sources, corpus_names, source_paths
from pan_profiler.formats.tables.writing import write_table
from pan_profiler.model.provenance import digest, versions
from pan_profiler.model.settings import Settings
from pan_profiler.store.choice import for_systems

_SAVED_FILES = ("folds.csv", "answers.csv", "scores.json")


@dataclass(frozen=True, repr=False)
class Comparison(Scores):
    """`method` has what is needed to repeat it, and `folds` has each tested author's fold."""

    method: Mapping[str, Any]
    folds: Sequence[Row]

    @property
    def facts(self) -> dict[str, str]:
        languages = self.method["languages"].values()
        corpora = dict.fromkeys(name for language in languages for name in language["corpora"])
        facts = {"seed": str(self.method["seed"]), "corpora": ", ".join(corpora)}
        return {**facts, **self.method["versions"]}

    def summary(self) -> str:
        systems = dict.fromkeys(result.system for result in self.results)
        tests = dict.fromkeys(row["test"] for row in self.folds)
        return f"{', '.join(systems)} on {', '.join(self.method['languages'])}; {', '.join(tests)}"

    def to_dict(self) -> dict[str, Any]:
        return {"method": self.method, **super().to_dict()}


def compare(
    corpus: "Source | Sequence[Source]",
    systems: Systems = None,
    *,
    folds: int | None = None,
    split: bool = False,
    test: "Source | Sequence[Source] | None" = None,
    leave_out: bool = False,
    documents: int | Sequence[int] = (),
    train_sizes: int | Sequence[int] = (),
    sample: int | None = None,
    seed: int = 0,
    settings: Settings | None = None,
    save: Location | None = None,
    html: Location | None = None,
    mistakes: Location | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> Comparison:
    """Train and test systems on the same authors, and test each later one against the first.

    Parameters
    ----------
    corpus : path, DataFrame or Corpus, or a list of them
        The labelled authors.
    systems : str, list of str, or dict
        Names of systems, each of which may go on with `:KEY=VALUE` pairs. A dict maps names of your
        choice to such a name, to a recipe such as `{"system": "ngram", "c": 0.1}`, or to a
        scikit-learn estimator. An estimator's `X` has a list of texts for each author, or one
        string for each if it refuses lists. By default, `stack` alone.
    folds : int
        The folds of cross-validation, 10 by default.
    split : bool
        Use an 80/20 split; with `folds`, both.
    test : path, DataFrame or Corpus, or a list of them
        Train on `corpus`, and test on each of these.
    leave_out : bool
        Test on each corpus in turn, after training on the others.
    documents : int or list of int
        Also test on each author's first so many documents.
    train_sizes : int or list of int
        Also train on only so many authors, which gives a learning curve.
    sample : int
        Use this many authors of each language. With `test` or `leave_out`, it limits only training.
    seed : int
        Seeds the folds and samples.
    settings : dict
        Parameters for all the systems, as in a recipe file.
    save, html, mistakes : path
        A folder for the folds, answers and scores; a file for the report; one for wrong answers.
    jobs, scheduler, progress
        The cores to use, or a Dask scheduler's address; and a function of `(done, total)`.
    **read_keywords
        How to read the corpora: `lang`, `task`, `labels`, `encoding`, and a table's columns.

    Returns
    -------
    Comparison
        With `rows`, `classes`, `mistakes`, `notes`, `folds`, `method`, `table()` and `to_pandas()`.

    Raises
    ------
    DataError
        If a corpus cannot be read or is too small, or an output would replace an input.
    UsageError
        If a parameter is wrong.
    """
    inputs, tests = as_sources(corpus), [] if test is None else as_sources(test)
    sources = [*inputs, *tests]
    if bool(tests) + leave_out + split > 1:
        raise UsageError("choose one of --split, --test and --leave-out")
    documents, train_sizes = _counts(documents), _counts(train_sizes)
    at_least(2, folds=[folds], sample=[sample], train_sizes=train_sizes)
    at_least(1, documents=documents)
    lineup = Lineup.parse(systems, {} if settings is None else settings)
    saved = [Path(save, name) for name in _SAVED_FILES] if save else []
    files = ScoreFiles.checked(html, mistakes, [*source_paths(sources), *lineup.recipes], saved)

    read_options = for_systems(ReadOptions.from_keywords(read_keywords), lineup.systems)
    everyone = read_corpora(sources, read_options)
    tested = corpus_names(sources)[len(inputs) :]
    names = dict.fromkeys(author.corpus for author in everyone.authors)
    trained = [name for name in names if name not in tested]
    if leave_out and len(trained) < 2:
        raise UsageError("--leave-out needs several corpora")
    design = Design(
        folds, split, trained, trained if leave_out else tested, sample, train_sizes, seed
    )
    experiments, lengths = {}, (0, *documents)
    for lang in everyone.languages:
        authors, splits = design.apply(everyone.of(lang), everyone.task)
        if splits:
            contenders = lineup.contenders(lang)
            experiments[lang] = Experiment(authors, everyone.task, splits, contenders, lengths)
    if not experiments:
        raise DataError("no language has authors both to train and to test on")

    results = run_experiments(experiments, Workers(jobs, scheduler, progress))
    languages = {lang: _method(experiment) for lang, experiment in experiments.items()}
    method = {"seed": seed, "sample": sample, "languages": languages, "versions": versions()}
    fold_rows = [row for experiment in experiments.values() for row in _fold_rows(experiment)]
    comparison = Comparison(everyone.task, results, method, fold_rows)
    warn_of_notes(comparison)
    if saved:
        folds_file, answers_file, scores_file = saved
        write_table(folds_file, comparison.folds)
        write_table(answers_file, comparison.answers)
        write_atomically(scores_file, json.dumps(comparison.to_dict(), indent=2))
    files.write(comparison, official=bool(tests))
    return comparison


def _counts(given: int | Sequence[int]) -> list[int]:
    return [given] if isinstance(given, int) else list(dict.fromkeys(map(int, given)))


def _method(experiment: Experiment) -> dict[str, Any]:
    authors = experiment.authors
    return {
        "corpora": {
            name: digest([author for author in authors if author.corpus == name])
            for name in dict.fromkeys(author.corpus for author in authors)
        },
        "splits": Counter(split.name for split in experiment.splits if not split.train_size),
        "duplicates": len(duplicates(authors)),
        "recipes": {contender.name: contender.description() for contender in experiment.contenders},
    }


def _fold_rows(experiment: Experiment) -> Iterator[Row]:
    for split in experiment.splits:
        if not split.train_size:
            for author in (experiment.authors[row] for row in split.test):
                who = {"id": author.id, "lang": author.lang, "corpus": author.corpus}
                yield {**who, "test": split.name, "fold": split.fold}
