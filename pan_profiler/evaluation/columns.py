"""How rows of scores are shown: which columns, under which headings, and to how many places."""

from collections.abc import Mapping, Sequence
from typing import Any

from pan_profiler.formats.pan.prototext import four_places

SCORE_COLUMNS = (
    *("label", "authors", "missing", "notes", "accuracy", "interval", "balanced_accuracy"),
    *("macro_f", "micro_f", "rmse", "calibration_error", "p_value"),
)
CLASS_COLUMNS = ("label", "class", "authors", "precision", "recall", "f_score")
TRAINING_COLUMNS = ("train_authors", "features", "train_seconds", "predict_seconds")
_HEADINGS = {
    "interval": "95% interval",
    "balanced_accuracy": "balanced",
    "micro_f": "micro F",
    "macro_f": "macro F",
    "f_score": "F",
    "rmse": "RMSE",
    "calibration_error": "ECE",
    "p_value": "p",
    "train_authors": "train authors",
    "train_seconds": "train s",
    "predict_seconds": "predict s",
}


def tabulate(
    rows: Sequence[Mapping[str, Any]], columns: Sequence[str]
) -> tuple[list[str], list[list[str]]]:
    """The headings and the cells of those columns that have anything to show."""
    shown = [column for column in columns if any(cell(row, column) for row in rows)]
    return list(map(heading, shown)), [[cell(row, column) for column in shown] for row in rows]


def score_columns(rows: Sequence[Mapping[str, Any]], authors: int) -> list[str]:
    """For a table whose title gives the number of authors, which most labels need not repeat."""
    repeated = all(row["authors"] == authors for row in rows)
    return [column for column in SCORE_COLUMNS if column != "authors" or not repeated]


def heading(column: str) -> str:
    return _HEADINGS.get(column, column)


def cell(row: Mapping[str, Any], column: str) -> str:
    value = row.get(column)
    if value is None or (column in ("missing", "notes") and not value):
        return ""
    if column == "micro_f" and not row.get("missing"):
        return ""  # It is then the accuracy.
    if column == "interval":
        return "{:.3f}-{:.3f}".format(*value)
    if column == "p_value":
        return f"{value:.2g}"
    if column.endswith("seconds"):
        return f"{value:.2f}"
    return four_places(value) if isinstance(value, float) else str(value)
