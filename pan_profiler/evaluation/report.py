"""One HTML page with no outside resources. Jinja escapes everything that users wrote."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pan_profiler.evaluation import measures
from pan_profiler.evaluation.pages import render
from pan_profiler.evaluation.published import published_rows
from pan_profiler.evaluation.results import Result, by_test, cell, score_rows
from pan_profiler.formats.pan.prototext import four_places
from pan_profiler.formats.pan.tasks import Task


@dataclass(frozen=True)
class _Grid:
    """Each cell is its text and a shade from 0 to 1."""

    title: str
    columns: list[str]
    rows: dict[str, list[tuple[str, float]]]


def report(results: Sequence[Result], task: Task, facts: Mapping[str, str], official: bool) -> str:
    """With `official`, published scores are shown wherever the truth is an official test set's."""
    sections = [
        {
            "title": f"{lang}, {test}" if test else lang,
            "authors": len(group[0].answers),
            "rows": score_rows(group, task),
            "published": published_rows(lang, group[0].answers) if official else {},
            "systems": [
                {"name": own.system, "grids": _grids(own, task), "curves": _curves(own, task)}
                for own in group
            ],
        }
        for (lang, test), group in by_test(results).items()
    ]
    return render("report.html", facts, sections=sections, cell=cell, four_places=four_places)


def _grids(result: Result, task: Task) -> list[_Grid]:
    labels = measures.class_labels(result.answers, task)
    grids = [_confusion(label, measures.pairs(result.answers, label, task)) for label in labels]
    return [*grids, *(_within(result, *labels[:2]) for _ in labels[1:2])]


def _confusion(label: str, pairs: Sequence[tuple[str, str | None]]) -> _Grid:
    totals = Counter(truth for truth, _ in pairs)
    # An answer that is no class of the truth goes into one column with the missing ones.
    counts = Counter((truth, given if given in totals else "(none)") for truth, given in pairs)
    columns = sorted(totals) + sorted({str(given) for _, given in counts} - set(totals))
    rows = {
        truth: [
            (str(counts[truth, given]), counts[truth, given] / totals[truth]) for given in columns
        ]
        for truth in sorted(totals)
    }
    return _Grid(f"{label}: truth down, answer across", columns, rows)


def _within(result: Result, first: str, second: str) -> _Grid:
    both = [a for a in result.answers if first in a.truth and second in a.truth]
    sizes = Counter((a.truth[second], a.truth[first]) for a in both)
    right = Counter(
        (a.truth[second], a.truth[first]) for a in both if a.given.get(first) == a.truth[first]
    )
    columns = sorted({value for _, value in sizes})
    shares = {key: right[key] / size for key, size in sizes.items()}
    rows = {
        group: [
            (f"{shares[key]:.3f} of {sizes[key]}", shares[key]) if key in shares else ("", 0.0)
            for key in ((group, value) for value in columns)
        ]
        for group in sorted({group for group, _ in sizes})
    }
    return _Grid(f"{first} accuracy within each {second}", columns, rows)


def _curves(result: Result, task: Task) -> dict[str, list[tuple[float, float, int]]]:
    curves = {label: measures.reliability(result.answers, label) for label in task.names}
    return {label: points for label, points in curves.items() if points}
