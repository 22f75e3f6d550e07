"""What `evaluate` and `compare` both produce: answers per system, and the scores made from them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pan_profiler.evaluation import measures
from pan_profiler.evaluation.measures import Answer
from pan_profiler.evaluation.significance import mcnemar
from pan_profiler.formats.pan.prototext import four_places
from pan_profiler.formats.pan.tasks import Task

# The keys of a row that tables show, with their headings.
COLUMNS = {
    **{key: key for key in ("lang", "test", "system", "label", "authors", "missing", "accuracy")},
    "interval": "95% interval",
    "balanced_accuracy": "balanced",
    "micro_f": "micro F",
    "macro_f": "macro F",
    "rmse": "RMSE",
    "calibration_error": "ECE",
    "p_value": "p",
    "features": "features",
    "train_seconds": "train s",
    "predict_seconds": "predict s",
}


@dataclass(frozen=True)
class Result:
    """A system's or a run's answers on one test. `details` are its feature count and times."""

    system: str
    lang: str
    test: str
    answers: Sequence[Answer]
    details: dict[str, float] = field(default_factory=dict)


def by_test(results: Sequence[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results for the same authors, by language and test."""
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        groups.setdefault((result.lang, result.test), []).append(result)
    return groups


def score_rows(results: Sequence[Result], task: Task) -> list[dict[str, Any]]:
    """A row per system and label. Each later system is tested against the first."""
    rows = []
    for (lang, test), group in by_test(results).items():
        first = group[0]
        for result in group:
            where = {"lang": lang, "test": test, "system": result.system}
            for label, own in measures.accuracies(result.answers, task).items():
                row = where | {"label": label} | asdict(own) | result.details
                if result is not first:
                    both = (measures.pairs(side.answers, label, task) for side in (first, result))
                    row |= {"against": first.system} | asdict(mcnemar(*both))
                rows.append(row)
            for label, rmse in measures.errors(result.answers, task).items():
                known = [answer for answer in result.answers if label in answer.truth]
                missing = sum(label not in answer.given for answer in known)
                own_row = {"label": label, "authors": len(known), "missing": missing, "rmse": rmse}
                rows.append(where | own_row | result.details)
    return rows


def cell(row: Mapping[str, Any], key: str) -> str:
    value = row.get(key)
    if value is None or (key == "missing" and not value):
        return ""
    if key == "interval":
        return "{:.3f}-{:.3f}".format(*value)
    if key == "p_value":
        return f"{value:.2g}"
    if key.endswith("seconds"):
        return f"{value:.2f}"
    return four_places(value) if isinstance(value, float) else str(value)
