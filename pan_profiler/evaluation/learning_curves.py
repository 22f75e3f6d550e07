"""Learning curves for the report: a score against the number of training authors."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from pan_profiler.evaluation.answers import SystemAnswers
from pan_profiler.evaluation.rows import score_rows
from pan_profiler.formats.pan.tasks import Task

# Each system's score, by its number of training authors.
_Scores = dict[str, dict[int, float]]
_TICK_SPACING = 0.14  # Of the axis. Any closer, and their numbers would overlap.


@dataclass(frozen=True)
class Point:
    """`x` and `y` run from 0 to 1 across the plot."""

    authors: int
    score: float
    x: float
    y: float


@dataclass(frozen=True)
class LearningCurve:
    """One label's plot, with a line for each system. Ticks map a number to its position."""

    label: str
    measure: str
    lines: dict[str, list[Point]]
    x_ticks: dict[int, float]
    y_ticks: dict[str, float]


def learning_curves(results: Sequence[SystemAnswers], task: Task) -> list[LearningCurve]:
    """From one language's results on one test, at several training sizes."""
    by_label: dict[tuple[str, str], _Scores] = {}
    for row in score_rows(results, task):
        measure = "rmse" if "rmse" in row else "accuracy"
        systems = by_label.setdefault((row["label"], measure), {})
        systems.setdefault(row["system"], {})[row["train_authors"]] = row[measure]
    return [_plot(label, measure, systems) for (label, measure), systems in by_label.items()]


def _plot(label: str, measure: str, systems: _Scores) -> LearningCurve:
    sizes = sorted({size for line in systems.values() for size in line})
    scores = [score for line in systems.values() for score in line.values()]
    low, high = min(scores), max(max(scores), min(scores) + 0.01)
    x_of = {size: log(size / sizes[0]) / (log(sizes[-1] / sizes[0]) or 1) for size in sizes}
    lines = {
        system: [
            Point(size, score, x_of[size], (score - low) / (high - low))
            for size, score in sorted(line.items())
        ]
        for system, line in systems.items()
    }
    x_ticks: dict[int, float] = {}
    for size in reversed(sizes):
        if all(x - x_of[size] > _TICK_SPACING for x in x_ticks.values()):
            x_ticks[size] = x_of[size]
    y_ticks = {f"{low + y * (high - low):.3f}": y for y in (0.0, 0.5, 1.0)}
    return LearningCurve(label, measure, lines, x_ticks, y_ticks)
