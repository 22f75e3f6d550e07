"""Profiling authors."""

from collections.abc import Iterable

from pan_profiler.api.models import load_model
from pan_profiler.core.authors import Profile, as_documents


def profile(texts: Iterable[str], lang: str = "en", system: str | None = None) -> Profile:
    """Profile one author, given their texts, with a shipped model."""
    return load_model(lang, system).profile([as_documents(texts)])[0]
