"""Author profiling for research on corpora: gender, language variety and PAN's other labels."""

from importlib import import_module
from typing import Any

__version__ = "2.0.0"
# Each public name's module. They are imported on first use, so that the command line starts
# without numpy, and predicts without scikit-learn.
_MODULES = {
    "Author": "core.authors",
    "Corpus": "formats.corpus",
    "DataError": "core.errors",
    "Model": "model.trained",
    "Profile": "core.authors",
    "Profiler": "api.estimator",
    "UsageError": "core.errors",
    "compare": "api.compare",
    "evaluate": "api.evaluate",
    "explain": "api.explain",
    "explain_corpus": "api.explain",
    "list_models": "api.models",
    "load_corpus": "api.corpus",
    "load_model": "api.models",
    "predict": "api.predict",
    "profile": "api.predict",
    "regenerate": "api.regenerate",
    "rusprofiling": "api.rusprofiling",
    "save_model": "api.models",
    "search": "api.search",
    "shares": "api.shares",
    "stats": "api.stats",
    "train": "api.train",
    "train_models": "api.train",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
