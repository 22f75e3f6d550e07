"""The arithmetic of the CIC paper's tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from pan_profiler.evaluation.measures import accuracy
from pan_profiler.evaluation.published import RUSPROFILING_BEST, RUSPROFILING_SIZES
from pan_profiler.formats.corpus import Corpus
from pan_profiler.model.trained import Model


@dataclass(frozen=True)
class Summary:
    mean: float
    weighted: float
    normalised: float


def accuracy_on(model: Model, test: Corpus) -> float:
    given = [profile.labels.get("gender") for profile in model.profile(test.texts)]
    return accuracy(list(zip(test.labels("gender"), given, strict=True))).accuracy


def summary(accuracies: Sequence[float | None]) -> Summary:
    """Sum up the five test sets, weighted by their official sizes. A skipped one counts as 0."""
    scores = [score or 0.0 for score in accuracies]
    relative = [score / best for score, best in zip(scores, RUSPROFILING_BEST, strict=True)]
    return Summary(fmean(scores), *(fmean(own, RUSPROFILING_SIZES) for own in (scores, relative)))
