"""Why a model answered as it did."""

from collections.abc import Iterable

from pan_profiler.core.authors import as_documents
from pan_profiler.model import explanation
from pan_profiler.model.trained import Model


def explain(texts: Iterable[str], model: Model, top: int = 10) -> explanation.Explanation:
    """One author's profile, with the evidence that moved each label most."""
    return explanation.explain(model, as_documents(texts), top)
