"""Training models."""

from typing import Any

from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import Workers
from pan_profiler.formats.corpus import Corpus
from pan_profiler.model.settings import single_system
from pan_profiler.model.trained import Model
from pan_profiler.model.training import fit_model
from pan_profiler.systems import DEFAULT


def train(
    corpus: Corpus, system: str = DEFAULT, jobs: int | None = None, **parameters: Any
) -> Model:
    """Train a system on a corpus of one language. `parameters` are those of `--set`."""
    if len(corpus.languages) != 1:
        raise UsageError(f"choose one of {', '.join(corpus.languages)} with load_corpus(lang=...)")
    chosen = single_system(system, corpus.languages[0], parameters)
    return fit_model(chosen, corpus.authors, corpus.task, Workers(jobs).cores)
