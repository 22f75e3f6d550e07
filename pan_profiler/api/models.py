"""Listing, loading and saving models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import listing
from pan_profiler.core.result import TabularResult
from pan_profiler.formats.files import Location
from pan_profiler.formats.languages import required_language
from pan_profiler.model.trained import Model
from pan_profiler.store.cards import stand_in_notice
from pan_profiler.store.choice import open_store
from pan_profiler.store.model_store import store_model


@dataclass(frozen=True, repr=False)
class ModelList(TabularResult):
    """Several models, with a row for each. `pp.predict` takes it as its `models`."""

    models: Sequence[Model]

    def __iter__(self) -> Iterator[Model]:
        return iter(self.models)

    def __len__(self) -> int:
        return len(self.models)

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "system": model.system,
                "lang": model.lang,
                "labels": ", ".join(model.priors),
                "authors": sum(corpus.authors for corpus in model.provenance.sources),
                "corpora": ", ".join(corpus.name for corpus in model.provenance.sources),
                "note": stand_in_notice(model),
            }
            for model in self.models
        ]

    def summary(self) -> str:
        return listing([f"{model.system}/{model.lang}" for model in self.models], "model")


def list_models(models: Location | None = None) -> ModelList:
    """List the shipped models, or those of a folder.

    Parameters
    ----------
    models : path, optional
        A folder that `train_models` or `save_model` wrote, or one model's file.

    Returns
    -------
    ModelList
        Each model's system, language, labels, number of training authors, and corpora.

    Raises
    ------
    DataError
        If the folder holds no model, or a damaged one.
    """
    store = open_store(models)
    return ModelList([store.load(system, lang) for system, lang in store.available])


def load_model(lang: str, system: str | None = None, models: Location | None = None) -> Model:
    """Load a shipped model, or one of your own.

    Parameters
    ----------
    lang : str
        The code of the model's language.
    system : str, optional
        The system's name. By default it is the only one for that language, and otherwise "stack".
    models : path, optional
        A folder that `train_models` or `save_model` wrote, or one model's file.

    Returns
    -------
    Model

    Raises
    ------
    DataError
        If there is no such model, or its file is damaged.
    """
    lang = required_language(lang)
    return _shipped(lang, system) if models is None else open_store(models).load(system, lang)


def save_model(model: Model, models: Location) -> Path:
    """Write a model into a folder of models, which `predict` takes.

    An earlier model of the same system and language is replaced, with a warning, and so is its
    card if one lies beside it.

    Parameters
    ----------
    model : Model
        The model to save.
    models : path
        The folder. It is made if need be.

    Returns
    -------
    Path
        The model's file, `MODELS/SYSTEM/LANG.joblib`.
    """
    return store_model(model, Path(models))


@lru_cache(maxsize=4)
def _shipped(lang: str, system: str | None) -> Model:
    return open_store(None).load(system, lang)
