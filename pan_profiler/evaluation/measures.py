"""Scores from answers. scikit-learn and scipy are slow to import, so that waits until needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, isnan, sqrt
from statistics import fmean

import numpy as np

from pan_profiler.evaluation.answers import Answer, Outcomes, outcomes_by_label
from pan_profiler.formats.pan.tasks import Task

_BINS = 10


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


@dataclass(frozen=True)
class ClassScores:
    """A class that is never given has no precision, and one that is never true has no recall."""

    authors: int
    precision: float | None
    recall: float | None
    f_score: float


@dataclass(frozen=True)
class CalibrationBin:
    """The answers whose probabilities lie in one tenth of the scale."""

    mean_probability: float
    accuracy: float
    authors: int


def accuracies(answers: Sequence[Answer], task: Task) -> dict[str, Accuracy]:
    return {
        label: accuracy(outcomes, calibration_error(answers, label))
        for label, outcomes in outcomes_by_label(answers, task).items()
    }


def accuracy(outcomes: Outcomes, calibration: float | None = None) -> Accuracy:
    from scipy.stats import binomtest
    from sklearn.metrics import f1_score

    classes, true, given = _encoded(outcomes)
    right = int((true == given).sum())
    low, high = binomtest(right, len(outcomes)).proportion_ci(method="wilson")
    by_class = class_scores(outcomes).values()
    return Accuracy(
        authors=len(outcomes),
        missing=int((given < 0).sum()),
        accuracy=right / len(outcomes),
        interval=(float(low), float(high)),
        balanced_accuracy=fmean(scores.recall for scores in by_class if scores.recall is not None),
        micro_f=float(f1_score(true, given, labels=range(len(classes)), average="micro")),
        macro_f=fmean(scores.f_score for scores in by_class),
        calibration_error=calibration,
    )


def class_scores(outcomes: Outcomes) -> dict[str, ClassScores]:
    from sklearn.metrics import precision_recall_fscore_support

    classes, true, given = _encoded(outcomes)
    columns = precision_recall_fscore_support(
        true, given, labels=range(len(classes)), zero_division=np.nan
    )
    return {
        name: ClassScores(int(authors), _defined(precision), _defined(recall), float(f_score))
        for name, precision, recall, f_score, authors in zip(classes, *columns, strict=True)
    }


def rmse_by_label(answers: Sequence[Answer], task: Task) -> dict[str, float]:
    """The RMSE of each number. A missing answer is off by the truth's range, or PAN's 1 if more."""
    rmse = {}
    for name in (label.name for label in task.labels if label.numeric):
        if known := [answer for answer in answers if name in answer.truth]:
            truths = [float(answer.truth[name]) for answer in known]
            worst = max(max(truths) - min(truths), 1.0)
            errors = [
                _error(truth, answer.given.get(name), worst)
                for truth, answer in zip(truths, known, strict=True)
            ]
            rmse[name] = sqrt(fmean(error**2 for error in errors))
    return rmse


def reliability(answers: Sequence[Answer], label: str) -> list[CalibrationBin]:
    """The bins that hold any answer."""
    rated = [answer for answer in answers if label in answer.confidence and label in answer.truth]
    stated = np.array([answer.confidence[label] for answer in rated])
    right = np.array([answer.given.get(label) == answer.truth[label] for answer in rated])
    bin_numbers = np.minimum(stated * _BINS, _BINS - 1).astype(int)
    masks = [bin_numbers == number for number in np.unique(bin_numbers)]
    return [
        CalibrationBin(float(stated[mask].mean()), float(right[mask].mean()), int(mask.sum()))
        for mask in masks
    ]


def calibration_error(answers: Sequence[Answer], label: str) -> float | None:
    """The expected calibration error of the answers given."""
    if not (bins := reliability(answers, label)):
        return None
    gaps = [abs(tenth.mean_probability - tenth.accuracy) for tenth in bins]
    return fmean(gaps, [tenth.authors for tenth in bins])


def _encoded(outcomes: Outcomes) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The classes, and each author's true and given class as an index. A missing answer is -1."""
    classes = sorted({name for pair in set(outcomes) for name in pair if name is not None})
    index: dict[str | None, int] = {name: number for number, name in enumerate(classes)}
    true = np.array([index[truth] for truth, _ in outcomes])
    return classes, true, np.array([index.get(given, -1) for _, given in outcomes])


def _defined(score: float) -> float | None:
    return None if isnan(score) else float(score)


def _error(truth: float, given: str | None, worst: float) -> float:
    try:
        error = float(given or "") - truth
    except ValueError:
        return worst
    return error if isfinite(error * error) else worst
