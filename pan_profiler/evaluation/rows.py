"""The tables that are made from systems' answers: scores, classes, notes and mistakes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pan_profiler.evaluation import measures
from pan_profiler.evaluation.answers import (
    SystemAnswers,
    by_test,
    class_labels,
    label_outcomes,
    outcomes_by_label,
)
from pan_profiler.evaluation.significance import mcnemar
from pan_profiler.formats.pan.tasks import Task

Row = dict[str, Any]
ANSWER_COLUMNS = ("id", "lang", "test", "system", "label", "truth", "answer", "probability", "note")


def score_rows(results: Sequence[SystemAnswers], task: Task) -> list[Row]:
    """A row for each system and label. Each later system is tested against the first."""
    rows = []
    for group in by_test(results).values():
        for result in group:
            notes = sum(bool(answer.note) for answer in result.answers)
            rows += [
                {**result.key, "label": label, **scores, "notes": notes, **result.training}
                for label, scores in _scores_by_label(result, group[0], task).items()
            ]
    return rows


def class_rows(results: Sequence[SystemAnswers], task: Task) -> list[Row]:
    """A row for each system, label and class, with its precision and recall."""
    return [
        {**result.key, "label": label, "class": name, **asdict(scores)}
        for result in results
        for label in class_labels(result.answers, task)
        for name, scores in measures.class_scores(label_outcomes(result.answers, label)).items()
    ]


def note_rows(results: Sequence[SystemAnswers]) -> list[Row]:
    """A row for each system and kind of note, with its number of authors."""
    return [
        {**result.key, "note": note, "authors": authors}
        for result in results
        for note, authors in Counter(answer.note for answer in result.answers).most_common()
        if note
    ]


def answer_rows(results: Sequence[SystemAnswers]) -> list[Row]:
    """A row for each system, author and label."""
    return [
        {
            "id": answer.id,
            **result.key,
            "label": label,
            "truth": truth,
            "answer": answer.given.get(label),
            "probability": answer.confidence.get(label),
            "note": answer.note,
        }
        for result in results
        for answer in result.answers
        for label, truth in answer.truth.items()
    ]


def mistake_rows(results: Sequence[SystemAnswers], task: Task) -> list[Row]:
    """The answers that give a wrong class, the surest first."""
    classified = {label.name for label in task.labels if not label.numeric}
    mistakes = [
        row
        for row in answer_rows(results)
        if row["label"] in classified and row["answer"] not in (None, row["truth"])
    ]
    return sorted(mistakes, key=lambda row: -(row["probability"] or 0))


def _scores_by_label(result: SystemAnswers, first: SystemAnswers, task: Task) -> dict[str, Row]:
    accuracies = measures.accuracies(result.answers, task)
    scores = {label: asdict(accuracy) for label, accuracy in accuracies.items()}
    if result is not first:
        baseline = outcomes_by_label(first.answers, task)
        for label, outcomes in outcomes_by_label(result.answers, task).items():
            scores[label] |= {"against": first.system, **asdict(mcnemar(baseline[label], outcomes))}
    for label, rmse in measures.rmse_by_label(result.answers, task).items():
        given = [value for _, value in label_outcomes(result.answers, label)]
        scores[label] = {"authors": len(given), "missing": given.count(None), "rmse": rmse}
    return scores
