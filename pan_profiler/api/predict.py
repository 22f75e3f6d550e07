"""Profiling authors."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Unpack

from pan_profiler.api.answers import Answers, log_caveats
from pan_profiler.api.models import load_model
from pan_profiler.core.authors import Profile, as_documents
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.formats.corpus import NO_TEXT, open_authors
from pan_profiler.formats.files import STDOUT, Location
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.folders import folder_language
from pan_profiler.formats.pan.run_folder import open_run_folder
from pan_profiler.formats.protection import protect
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.formats.tables.writing import check_table_name, write_table
from pan_profiler.model.prediction import Predictions, profile_entries, workers_for
from pan_profiler.model.run_layout import RunLayout
from pan_profiler.model.settings import Settings
from pan_profiler.store.choice import ModelChoice, ModelSource
from pan_profiler.systems import SYSTEMS

_logger = logging.getLogger(__name__)


def predict(
    inputs: "Source | Iterable[Source]",
    run: Location | None = None,
    *,
    table: Location | None = None,
    models: ModelSource | None = None,
    system: str | Sequence[str] | None = None,
    overwrite: bool = False,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> Answers:
    """Profile each author of one input or several, and write a run or a table if asked to.

    Parameters
    ----------
    inputs : path, DataFrame, Corpus, or a list of them
        A path is a PAN folder, one author's file, or a table with one text in each row.
    run : path, optional
        The folder for a PAN run, which has one XML file for each author.
    table : path, optional
        A .csv, .tsv, .jsonl, .parquet or .xlsx file for the answers, or "-" for stdout.
    models : path, Model, or a list of Models, optional
        The models to use in place of the shipped ones. A path is a folder or a model's file.
    system : str or a list of str, optional
        `NAME`, or `LANG=NAME` for one language. By default it is the only system that `models`
        has for a language, and otherwise "stack".
    overwrite : bool
        Whether to replace an earlier run that has results which this one does not give.
    settings : mapping, optional
        Values for the parameters that can be set after training.
    jobs : int, optional
        The number of cores to use. By default, all.
    scheduler : str, optional
        The address of a Dask scheduler, to run on its cluster.
    progress : callable, optional
        Called with the number of steps that are done, and the number of all steps.
    **read_keywords
        How to read the inputs, as for `load_corpus`. `task` sets the form of the run.

    Returns
    -------
    Answers
        A bad file, or a language without a model, does not stop the others: it is logged, and
        listed in the result's `errors`.

    Raises
    ------
    DataError
        If nobody could be answered, or if an output would replace an input or an earlier run.
        Nothing is written then.
    UsageError
        If a parameter is wrong.
    """
    sources = as_sources(inputs)
    run_path, table_path = (None if path is None else Path(path) for path in (run, table))
    workers, choice = Workers(jobs, scheduler, progress), ModelChoice.parse(models, system)
    read_options = choice.read_options(ReadOptions.from_keywords(read_keywords))
    protect([*source_paths(sources), *choice.paths, settings], run_path, table_path)
    _check_outputs(run_path, table_path)
    load_models = partial(choice.load_all, settings=settings or {}, jobs=jobs)

    with ExitStack() as stack:
        # Models load in the background, while files are found and the cores are counted.
        with ThreadPoolExecutor(1) as background:
            background.submit(load_models, _likely_languages(source_paths(sources), read_options))
            folder = run_path and stack.enter_context(open_run_folder(run_path, SYSTEMS, overwrite))
            # Results that lie within the input are not authors.
            skip = [run_path] if run_path else []
            entries = stack.enter_context(open_authors(sources, read_options, skip))
            loading = background.submit(load_models, {entry.lang for entry in entries})
            workers = workers_for(entries, workers)
        chosen, model_errors = loading.result()
        layout = RunLayout.of(entries, chosen, read_options.task)
        if folder:
            folder.check_replaceable([key for entry in entries for key in layout.keys(entry)])
        for lang_models in chosen.values():
            for model in lang_models:
                choice.announce(model)

        predictions = profile_entries(entries, chosen, workers)
        errors = [*predictions.errors, *model_errors]
        _check_answered(predictions, errors, sources)
        answers = Answers(predictions.parts, predictions.without_model, errors)
        log_caveats(answers)
        if folder:
            folder.replace(list(layout.results(predictions.parts)))
        if table_path:
            write_table(table_path, answers.rows, decimals=4)
    _logger.info("; ".join([answers.summary(), *_destinations(run_path, table_path)]))
    return answers


def profile(texts: str | Iterable[str], lang: str = "en", system: str | None = None) -> Profile:
    """Profile one author with a shipped model. For many authors, use `predict`.

    Parameters
    ----------
    texts : str or a list of str
        The author's texts.
    lang : str
        Their language's code.
    system : str, optional
        The system's name. By default, "stack".

    Returns
    -------
    Profile
        Its `labels` and `probabilities` should not be used if it has a `note`.

    Raises
    ------
    UsageError
        If `texts` is a DataFrame, a Corpus or a path.
    DataError
        If no such model is shipped.
    """
    if isinstance(texts, Corpus | Path) or hasattr(texts, "columns"):
        raise UsageError(
            f"pp.profile takes one author's texts; for a {type(texts).__name__}, use pp.predict"
        )
    return load_model(lang, system).profile([as_documents(texts)])[0]


def _check_outputs(run: Path | None, table: Path | None) -> None:
    if run == STDOUT:
        raise UsageError("a run is a folder; for answers on stdout, use --table -")
    if table:
        check_table_name(table)
    if run and table and table != STDOUT and table.resolve().is_relative_to(run.resolve()):
        _logger.warning(f"{table} lies in the run, where PAN's evaluators allow only results")


def _likely_languages(paths: Sequence[Path], read_options: ReadOptions) -> set[str]:
    """Those that are known before any file is read. A wrong guess costs only time."""
    if lang := read_options.lang or read_options.default_lang:
        return {lang}
    folders = [folder for path in paths for folder in (path, *path.glob("??/"))]
    return set(filter(None, map(folder_language, folders)))


def _check_answered(
    predictions: Predictions, errors: Sequence[str], sources: Sequence[Source]
) -> None:
    if not predictions.parts:
        causes = errors or ["no author's language could be told; name it with --lang"]
        raise DataError("\n".join([*causes, "nobody was answered, so nothing was written"]))
    if not predictions.has_text:
        name = ", ".join(map(str, source_paths(sources))) or "the input"
        raise DataError("\n".join([*errors, f"{name}: {NO_TEXT}"]))


def _destinations(run: Path | None, table: Path | None) -> Iterator[str]:
    if run:
        yield f"the run is in {run}"
    if table:
        yield "the table is on stdout" if table == STDOUT else f"the table is in {table}"
