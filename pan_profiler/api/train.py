"""Training models."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Unpack, cast

from pan_profiler.api.models import ModelList
from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.experiments.comparison import cross_validated
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.files import Location
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.model.settings import Settings, configure, overridden, single_system, system_names
from pan_profiler.model.trained import Model
from pan_profiler.model.training import System, fit_model, small_class_warnings, training_set
from pan_profiler.store.choice import for_systems
from pan_profiler.store.model_store import card_path, model_path, store_model

_logger = logging.getLogger(__name__)


def train(
    corpus: "Source | Iterable[Source]",
    system: str | None = None,
    jobs: int | None = None,
    *,
    settings: Settings | None = None,
    **parameters: Any,
) -> Model:
    """Train one system on the authors of one language. Nothing is written.

    Parameters
    ----------
    corpus : Corpus, path, DataFrame, or a list of them
        The labelled authors. A path is a PAN folder or a table.
    system : str, optional
        The system's name. By default it is the one that `settings` names, and otherwise "stack".
    jobs : int, optional
        The number of cores to use. By default, all.
    settings : mapping, optional
        The system's parameters, as a recipe file holds them.
    **parameters
        Single parameters, such as `c=0.5`, which outrank `settings`. The keywords of
        `load_corpus`, such as `lang` and `labels`, say how to read the corpus.

    Returns
    -------
    Model

    Raises
    ------
    DataError
        If the corpus cannot be read, or a label has only one class.
    UsageError
        If a parameter is wrong, or the corpus has several languages.
    """
    reading = {
        key: parameters.pop(key) for key in ReadKeywords.__annotations__ if key in parameters
    }
    settings = overridden(settings or {}, parameters)
    names = system_names([system] if system else [], settings)
    if len(names) > 1:
        raise UsageError(f"choose one of {', '.join(names)}, or train them all with train_models")
    labelled = _read(as_sources(corpus), names, cast(ReadKeywords, reading))
    if len(labelled.languages) > 1:
        raise UsageError(
            f"choose one of {', '.join(labelled.languages)} with lang=..., "
            "or train a model for each with train_models"
        )
    chosen = single_system(names[0], labelled.languages[0], settings)
    _check_trainable(labelled, labelled.languages[0])
    return fit_model(chosen, labelled.authors, labelled.task, Workers(jobs).cores)


def train_models(
    inputs: "Source | Iterable[Source]",
    folder: Location,
    *,
    system: str | Sequence[str] | None = None,
    folds: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> ModelList:
    """Train a model for each system and each language, and save it.

    Parameters
    ----------
    inputs : Corpus, path, DataFrame, or a list of them
        The labelled authors. A path is a PAN folder or a table.
    folder : path
        The folder of models. Only the models that are trained now are replaced in it.
    system : str or a list of str, optional
        The systems' names. By default it is the one that `settings` names, and otherwise "stack".
    folds : int, optional
        Cross-validate with this many folds, and keep the scores in each model.
    settings : mapping, optional
        The systems' parameters, as a recipe file holds them.
    jobs : int, optional
        The number of cores to use. By default, all.
    progress : callable, optional
        Called with the number of models that are done, and the number of all.
    **read_keywords
        How to read the inputs, as for `load_corpus`.

    Returns
    -------
    ModelList
        The models that were trained.

    Raises
    ------
    DataError
        If a corpus cannot be read, a label has only one class, or the folder cannot be written.
        These are all found before training starts.
    UsageError
        If a parameter is wrong.
    """
    sources, folder = as_sources(inputs), Path(folder)
    settings = {} if settings is None else settings
    names = system_names([system] if isinstance(system, str) else system or [], settings)
    workers = Workers(jobs)
    protect([*source_paths(sources), settings], folder)
    corpus = _read(sources, names, read_keywords)
    plan = []
    for lang in corpus.languages:
        _check_trainable(corpus, lang)  # A fault in one language shows before any work.
        plan += [(lang, chosen) for chosen in configure(names, lang, settings)]
    paths = [model_path(folder, chosen.name, lang) for lang, chosen in plan]
    protect([*source_paths(sources), settings], *paths, *map(card_path, paths))
    if taken := [path for path in paths if path.is_dir()]:
        raise DataError(f"{taken[0]}: is a folder, so no model can be saved under that name")

    models = []
    for done, (lang, chosen) in enumerate(plan):
        if progress:
            progress(done, len(plan))
        authors = corpus.of(lang)
        model = fit_model(chosen, authors, corpus.task, workers.cores)
        if folds:
            model = cross_validated(model, chosen, authors, corpus.task, folds, workers)
        _logger.info(f"{_what_was_learnt(model, chosen, authors)}: {store_model(model, folder)}")
        models.append(model)
    return ModelList(models)


def _read(sources: Sequence[Source], systems: Sequence[str], keywords: ReadKeywords) -> Corpus:
    corpus = read_corpora(sources, for_systems(ReadOptions.from_keywords(keywords), systems))
    if not corpus.authors:
        raise DataError("there is no labelled author to train on")
    return corpus


def _check_trainable(corpus: Corpus, lang: str) -> None:
    for warning in small_class_warnings(training_set(corpus.of(lang), corpus.task)):
        _logger.warning(warning)


def _what_was_learnt(model: Model, system: System, authors: Sequence[Author]) -> str:
    labels = ", ".join(
        f"{label} as {len(prior.classes)} classes" if prior.classes else f"{label} as a number"
        for label, prior in model.priors.items()
    )
    cleaning = system.recipe.cleaning_summary([author.documents for author in authors])
    learnt = f"{model.lang}: {model.system} learnt {labels} from {len(authors)} authors"
    return f"{learnt} ({cleaning})" if cleaning else learnt
