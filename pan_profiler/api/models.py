"""Loading and saving models."""

from functools import lru_cache
from pathlib import Path

from pan_profiler.formats.files import Location
from pan_profiler.formats.languages import required_language
from pan_profiler.model.trained import Model
from pan_profiler.store import model_file
from pan_profiler.store.model_store import ModelStore, model_path


def load_model(lang: str, system: str | None = None, models: Location | None = None) -> Model:
    """A shipped model, or one from a folder that `train` or `save_model` wrote."""
    lang = required_language(lang)
    return _shipped(lang, system) if models is None else ModelStore(Path(models)).load(system, lang)


def save_model(model: Model, models: Location) -> Path:
    """Write a model into a folder of models, which `predict -m` takes. Returns its file."""
    path = model_path(Path(models), model.system, model.lang)
    model_file.save_model(model, path)
    return path


@lru_cache(maxsize=4)
def _shipped(lang: str, system: str | None) -> Model:
    return ModelStore().load(system, lang)
