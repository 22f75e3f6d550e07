"""The HTML report of `evaluate` and `compare`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pan_profiler.evaluation import columns, measures
from pan_profiler.evaluation.answers import (
    Answer,
    SystemAnswers,
    by_test,
    class_labels,
    full_size,
    label_outcomes,
)
from pan_profiler.evaluation.learning_curves import learning_curves
from pan_profiler.evaluation.pages import render
from pan_profiler.evaluation.published import published_rows
from pan_profiler.evaluation.rows import class_rows, note_rows, score_rows
from pan_profiler.formats.pan.prototext import four_places
from pan_profiler.formats.pan.tasks import Task


@dataclass(frozen=True)
class _Grid:
    """Each cell is its text and a shade from 0 to 1."""

    title: str
    columns: list[str]
    rows: dict[str, list[tuple[str, float]]]


def report(
    results: Sequence[SystemAnswers], task: Task, facts: Mapping[str, str], official: bool
) -> str:
    """With `official`, published scores are shown wherever the truth is an official test set's."""
    sections = []
    for (lang, test), group in by_test(full_size(results)).items():
        every_size = [result for result in results if (result.lang, result.test) == (lang, test)]
        has_curves = len(every_size) > len(group)
        sections.append(
            {
                "title": f"{lang}, {test}" if test else lang,
                "authors": len(group[0].answers),
                "rows": score_rows(group, task),
                "published": published_rows(lang, group[0].answers) if official else {},
                "learning_curves": learning_curves(every_size, task) if has_curves else [],
                "systems": [_system_part(result, task) for result in group],
            }
        )
    return render("report.html", facts, sections=sections, columns=columns, four_places=four_places)


def _system_part(result: SystemAnswers, task: Task) -> dict[str, object]:
    labels = class_labels(result.answers, task)
    grids = [_confusion_matrix(result.answers, label) for label in labels]
    if len(labels) > 1:
        grids.append(_accuracy_within(result.answers, labels[0], labels[1]))
    return {
        "name": result.system,
        "notes": note_rows([result]),
        "classes": class_rows([result], task),
        "grids": grids,
        "calibration": {label: measures.reliability(result.answers, label) for label in labels},
    }


def _confusion_matrix(answers: Sequence[Answer], label: str) -> _Grid:
    outcomes = label_outcomes(answers, label)
    totals = Counter(truth for truth, _ in outcomes)
    # An answer that is no class of the truth goes into one column with the missing ones.
    counts = Counter((truth, given if given in totals else "(none)") for truth, given in outcomes)
    classes = sorted(totals)
    answered = classes + sorted({str(given) for _, given in counts} - set(classes))
    rows = {
        truth: [
            (str(counts[truth, given]), counts[truth, given] / totals[truth]) for given in answered
        ]
        for truth in classes
    }
    return _Grid(f"{label}: truth down, answer across", answered, rows)


def _accuracy_within(answers: Sequence[Answer], label: str, group_label: str) -> _Grid:
    sizes: Counter[tuple[str, str]] = Counter()
    right: Counter[tuple[str, str]] = Counter()
    for answer in answers:
        if label in answer.truth and group_label in answer.truth:
            pair = (answer.truth[group_label], answer.truth[label])
            sizes[pair] += 1
            right[pair] += answer.given.get(label) == answer.truth[label]
    cells = {
        pair: (f"{right[pair] / size:.3f} of {size}", right[pair] / size)
        for pair, size in sizes.items()
    }
    classes = sorted({name for _, name in sizes})
    rows = {
        group: [cells.get((group, name), ("", 0.0)) for name in classes]
        for group in sorted({group for group, _ in sizes})
    }
    return _Grid(f"{label} accuracy within each {group_label}", classes, rows)
