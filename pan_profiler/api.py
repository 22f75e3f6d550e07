"""The Python interface. The command line runs the same code."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from pan_profiler import explanation
from pan_profiler.authors import Author, Profile, as_documents
from pan_profiler.errors import DataError, UsageError
from pan_profiler.formats.columns import Columns, column_name
from pan_profiler.formats.corpus import Corpus, Reading, read_corpora, read_unlabelled
from pan_profiler.formats.languages import required_language
from pan_profiler.model import Model
from pan_profiler.parallel import Workers
from pan_profiler.settings import single_system
from pan_profiler.store import model_file
from pan_profiler.store.shelf import Shelf, model_path
from pan_profiler.systems import DEFAULT
from pan_profiler.training import fit_model

__all__ = ["Author", "Corpus", "DataError", "Model", "Profile", "UsageError"]
Location = str | PathLike[str]


def profile(texts: Iterable[str], lang: str = "en", system: str | None = None) -> Profile:
    """Profile one author, given their texts, with a shipped model."""
    return load_model(lang, system).profile([as_documents(texts)])[0]


def explain(texts: Iterable[str], model: Model, top: int = 10) -> explanation.Explanation:
    """One author's profile, with the evidence that moved each label most."""
    return explanation.explain(model, as_documents(texts), top)


def load_model(lang: str, system: str | None = None, models: Location | None = None) -> Model:
    """A shipped model, or one from a folder that `train` or `save_model` wrote."""
    lang = required_language(lang)
    return _shipped(lang, system) if models is None else Shelf(Path(models)).load(system, lang)


def save_model(model: Model, models: Location) -> Path:
    """Write a model into a folder of models, which `predict -m` takes. Returns its file."""
    path = model_path(Path(models), model.system, model.lang)
    model_file.save_model(model, path)
    return path


def load_corpus(
    *paths: Location,
    lang: str | None = None,
    labels: Sequence[str] = (),
    truth: bool = True,
    encoding: str | None = None,
    author_column: str | None = None,
    text_column: str | None = None,
) -> Corpus:
    """Read PAN folders or tables. With `truth=False` no labels are needed or read."""
    if not paths:
        raise UsageError("load_corpus needs the path of a corpus")
    reading = Reading(
        lang=lang and required_language(lang),
        labels=tuple(map(column_name, [labels] if isinstance(labels, str) else labels)),
        encoding=encoding,
        columns=Columns(author_column, text_column),
    )
    return (read_corpora if truth else read_unlabelled)(list(map(Path, paths)), reading)


def train(
    corpus: Corpus, system: str = DEFAULT, jobs: int | None = None, **parameters: Any
) -> Model:
    """Train a system on a corpus of one language. `parameters` are those of `--set`."""
    if len(corpus.languages) != 1:
        raise UsageError(f"choose one of {', '.join(corpus.languages)} with load_corpus(lang=...)")
    chosen = single_system(system, corpus.languages[0], parameters)
    return fit_model(chosen, corpus.authors, corpus.task, Workers(jobs).cores)


@lru_cache(maxsize=4)
def _shipped(lang: str, system: str | None) -> Model:
    return Shelf().load(system, lang)
