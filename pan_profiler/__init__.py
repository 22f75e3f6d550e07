"""Author profiling for research on corpora: gender, language variety and PAN's other labels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"
__all__ = [
    "Author",
    "Corpus",
    "DataError",
    "Model",
    "Profile",
    "Profiler",
    "UsageError",
    "explain",
    "load_corpus",
    "load_model",
    "profile",
    "save_model",
    "train",
]

if TYPE_CHECKING:
    from pan_profiler.api import (
        Author,
        Corpus,
        DataError,
        Model,
        Profile,
        UsageError,
        explain,
        load_corpus,
        load_model,
        profile,
        save_model,
        train,
    )
    from pan_profiler.estimator import Profiler


def __getattr__(name: str) -> Any:
    # On first use, so that the command line starts without numpy, and predicts without sklearn.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(
        import_module(f"{__name__}.{'estimator' if name == 'Profiler' else 'api'}"), name
    )
