"""Author profiling for research on corpora: gender, language variety and PAN's other labels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pan_profiler.api.compare import compare as compare
    from pan_profiler.api.corpus import load_corpus as load_corpus
    from pan_profiler.api.estimator import Profiler as Profiler
    from pan_profiler.api.evaluate import evaluate as evaluate
    from pan_profiler.api.explain import explain as explain
    from pan_profiler.api.explain import explain_corpus as explain_corpus
    from pan_profiler.api.models import list_models as list_models
    from pan_profiler.api.models import load_model as load_model
    from pan_profiler.api.models import save_model as save_model
    from pan_profiler.api.predict import predict as predict
    from pan_profiler.api.predict import profile as profile
    from pan_profiler.api.regenerate import regenerate as regenerate
    from pan_profiler.api.rusprofiling import rusprofiling as rusprofiling
    from pan_profiler.api.search import search as search
    from pan_profiler.api.shares import shares as shares
    from pan_profiler.api.stats import stats as stats
    from pan_profiler.api.train import train as train
    from pan_profiler.api.train import train_models as train_models
    from pan_profiler.core.authors import Author as Author
    from pan_profiler.core.authors import Profile as Profile
    from pan_profiler.core.errors import DataError as DataError
    from pan_profiler.core.errors import UsageError as UsageError
    from pan_profiler.formats.loaded import Corpus as Corpus
    from pan_profiler.model.trained import Model as Model

__version__ = "2.0.0"
# Each public name's module. They are imported on first use, so that the command line starts
# without numpy, and predicts without scikit-learn.
_MODULES = {
    "Author": "core.authors",
    "Corpus": "formats.loaded",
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
