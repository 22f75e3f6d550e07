"""Scores from answers. Each author's outcome is found once; all else is computed from those."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isfinite, sqrt
from statistics import fmean

import numpy as np

from pan_profiler.formats.pan.tasks import CUSTOM, Task

JOINT = "joint"
_Z = 1.959964
_BINS = 10


@dataclass(frozen=True)
class Answer:
    """An author's truth beside what was given. `confidence` is the probability of each answer."""

    id: str
    truth: Mapping[str, str]
    given: Mapping[str, str]
    confidence: Mapping[str, float]


@dataclass(frozen=True)
class Accuracy:
    """One label's scores. Micro F-score is accuracy unless answers are missing."""

    authors: int
    missing: int
    accuracy: float
    interval: tuple[float, float]
    balanced_accuracy: float
    micro_f: float
    macro_f: float
    calibration_error: float | None = None


def pairs(answers: Sequence[Answer], label: str, task: Task) -> list[tuple[str, str | None]]:
    """True and given class of each author whose truth is known. `joint` takes all at once."""
    if label != JOINT:
        return [(a.truth[label], a.given.get(label)) for a in answers if label in a.truth]
    names = class_labels(answers, task)
    known = ((answer, [name for name in names if name in answer.truth]) for answer in answers)
    return [
        (
            " / ".join(answer.truth[name] for name in own),
            " / ".join(answer.given[name] for name in own)
            if answer.given.keys() >= set(own)
            else None,
        )
        for answer, own in known
        if own
    ]


def class_labels(answers: Sequence[Answer], task: Task) -> list[str]:
    names = (label.name for label in task.labels if not label.numeric)
    return [name for name in names if any(name in answer.truth for answer in answers)]


def scored_labels(answers: Sequence[Answer], task: Task) -> list[str]:
    names = class_labels(answers, task)
    return [*names, JOINT] if len(names) > 1 else names


def accuracy(
    outcomes: Sequence[tuple[str, str | None]], calibration: float | None = None
) -> Accuracy:
    true = Counter(truth for truth, _ in outcomes)
    given = Counter(answer for _, answer in outcomes if answer is not None)
    right = Counter(truth for truth, answer in outcomes if truth == answer)
    classes = sorted(true.keys() | given.keys())
    return Accuracy(
        authors=len(outcomes),
        missing=len(outcomes) - given.total(),
        accuracy=right.total() / len(outcomes),
        interval=wilson(right.total(), len(outcomes)),
        balanced_accuracy=sum(right[c] / true[c] for c in sorted(true)) / len(true),
        micro_f=2 * right.total() / (len(outcomes) + given.total()),
        macro_f=sum(2 * right[c] / (true[c] + given[c]) for c in classes) / len(classes),
        calibration_error=calibration,
    )


def accuracies(answers: Sequence[Answer], task: Task) -> dict[str, Accuracy]:
    return {
        label: accuracy(pairs(answers, label, task), calibration_error(answers, label))
        for label in scored_labels(answers, task)
    }


def errors(answers: Sequence[Answer], task: Task) -> dict[str, float]:
    """The RMSE of each number. A missing answer is off by the truth's range, or PAN's 1 if more."""
    found = {}
    for name in (label.name for label in task.labels if label.numeric):
        if known := [(float(a.truth[name]), a.given.get(name)) for a in answers if name in a.truth]:
            truths = [truth for truth, _ in known]
            worst = max(max(truths) - min(truths), 1.0)
            found[name] = sqrt(fmean(_miss(truth, given, worst) ** 2 for truth, given in known))
    return found


def official_scores(answers: Sequence[Answer], task: Task) -> dict[str, float]:
    """One language's scores under the names that the task table uses."""
    scores = {label: own.accuracy for label, own in accuracies(answers, task).items()}
    if numbers := errors(answers, task):
        rmse = sum(numbers.values()) / len(numbers)
        if scores and task.name != CUSTOM:
            # The last accuracy is the joint one, or gender's where age is unknown.
            scores["global"] = ([*scores.values()][-1] + 1 - rmse) / 2
        scores |= numbers | {"rmse": rmse}
    return scores


def wilson(right: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def reliability(answers: Sequence[Answer], label: str) -> list[tuple[float, float, int]]:
    """Mean probability, accuracy and authors in each tenth of the scale that has authors."""
    rated = [a for a in answers if label in a.confidence and label in a.truth]
    stated = np.array([answer.confidence[label] for answer in rated])
    right = np.array([answer.given.get(label) == answer.truth[label] for answer in rated])
    bins = np.minimum(stated * _BINS, _BINS - 1).astype(int)
    members = [bins == place for place in np.unique(bins)]
    return [
        (float(stated[own].mean()), float(right[own].mean()), int(own.sum())) for own in members
    ]


def calibration_error(answers: Sequence[Answer], label: str) -> float | None:
    """The expected calibration error of the answers given."""
    bins = reliability(answers, label)
    total = sum(size for *_, size in bins)
    return sum(abs(stated - right) * size for stated, right, size in bins) / total if bins else None


def _miss(truth: float, given: str | None, worst: float) -> float:
    try:
        miss = float(given or "") - truth
    except ValueError:
        return worst
    return miss if isfinite(miss * miss) else worst
