"""The arithmetic of the CIC paper's tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from pan_profiler.evaluation.published import RUSPROFILING_BEST, RUSPROFILING_SIZES
from pan_profiler.formats.loaded import Corpus
from pan_profiler.model.trained import Model


@dataclass(frozen=True)
class Summary:
    mean: float
    weighted: float
    normalised: float


def accuracy_on(model: Model, test: Corpus) -> float:
    pairs = zip(model.profile(test.texts), test.labels("gender"), strict=True)
    return fmean(profile.labels.get("gender") == truth for profile, truth in pairs)


def summary(accuracies: Sequence[float | None]) -> Summary:
    """Sum up the five test sets, weighted by their official sizes. A skipped one counts as 0."""
    scores = [score or 0.0 for score in accuracies]
    relative = [score / best for score, best in zip(scores, RUSPROFILING_BEST, strict=True)]
    return Summary(
        mean=fmean(scores),
        weighted=fmean(scores, RUSPROFILING_SIZES),
        normalised=fmean(relative, RUSPROFILING_SIZES),
    )
