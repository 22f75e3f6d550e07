"""The predictions that `evaluate` scores: a PAN run, a table, or a file in the form of truth."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.core.result import TabularResult
from pan_profiler.formats.files import read_lines
from pan_profiler.formats.languages import stated_language
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.folders import is_xml
from pan_profiler.formats.pan.labels import PAN_LABELS
from pan_profiler.formats.pan.runs import Run, read_runs
from pan_profiler.formats.pan.tasks import TASKS, Task
from pan_profiler.formats.pan.truth import read_truth_file
from pan_profiler.formats.sources import as_sources
from pan_profiler.formats.tables.columns import LANGUAGE_COLUMNS, Columns, column_name
from pan_profiler.formats.tables.delimited import DELIMITERS
from pan_profiler.formats.tables.header import TITLE_LINES, sniff
from pan_profiler.formats.tables.ids import check_not_rounded
from pan_profiler.formats.tables.reader import DELIMITED, is_table, table_rows
from pan_profiler.formats.tables.writing import unguarded

# An author's language, which is empty if it is not stated, and id.
Key = tuple[str, str]
Row = Mapping[str, str]
_PROBABILITY = "_probability"
_KNOWN_LABELS = {*PAN_LABELS, *(name for task in TASKS.values() for name in task.names)}
_CONSTANTS = {name for task in TASKS.values() for name in task.constants}


@dataclass(frozen=True)
class Prediction:
    """`values` are by a run's attribute, and `probabilities` are those of the answers, by label."""

    values: Mapping[str, str]
    probabilities: Mapping[str, float] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Submission:
    """One system's predictions. `attributes` are the labels that it answers.

    A PAN run must use the task's own attributes, as PAN's evaluators demand. `errors` name those of
    its files that could not be read.
    """

    name: str
    predictions: Mapping[Key, Prediction]
    attributes: set[str]
    is_run: bool = False
    errors: Sequence[str] = ()

    def labels(self, task: Task) -> dict[Key, dict[str, str]]:
        """Each author's answers to the task, spelt as the truth is."""
        labels: dict[Key, dict[str, str]] = {key: {} for key in self.predictions}
        for label in task.labels:
            spell = cache(label.spell)
            for key, prediction in self.predictions.items():
                value = prediction.values.get(label.attribute)
                if value is None and not self.is_run:
                    value = prediction.values.get(label.name)
                if value and (spelt := spell(value)):
                    labels[key][label.name] = spelt
        return labels

    def with_table(self, table: "Submission") -> "Submission":
        """A run with the probabilities and notes of the table that was written with it."""
        predictions = dict(self.predictions)
        if not (shared := sorted(self.predictions.keys() & table.predictions.keys())):
            raise DataError(f"{table.name}: has no author of {self.name}, and is of another run")
        for key in shared:
            values, row = self.predictions[key].values, table.predictions[key]
            answers = {row.values.get(attribute, "") for attribute in table.attributes}
            if not answers <= {"", *values.values()}:
                raise DataError(f"{table.name}: its answers for {key[1]} are of another run")
            predictions[key] = replace(row, values=values)
        return replace(self, predictions=predictions)


def read_submissions(
    name: str, source: Any, read_options: ReadOptions, systems: Iterable[str]
) -> list[Submission]:
    """From a path, a DataFrame or what `predict` returned. Each of several `systems` gives one."""
    if isinstance(source, TabularResult):
        rows = [
            {column: "" if cell is None else str(cell) for column, cell in row.items()}
            for row in source.rows
        ]
        return _from_rows(name, rows, read_options.columns.id_names)
    (source,) = as_sources(source)
    if not isinstance(source, Path) or _is_answer_table(source, read_options.encoding):
        rows = list(table_rows(source, read_options.encoding))
        if isinstance(source, Path) and DELIMITED.intersection(map(str.lower, source.suffixes)):
            rows = [{column: unguarded(cell) for column, cell in row.items()} for row in rows]
        return _from_rows(name, rows, read_options.columns.id_names)
    if source.is_file() and not is_xml(source.name):
        return [_from_truth_file(name, source, read_options)]
    return [
        _from_run(name if folder == source else os.path.join(name, folder.name), run)
        for folder, run in read_runs(source, systems).items()
    ]


def _is_answer_table(path: Path, encoding: str | None) -> bool:
    """A text file of only ids and labels is left to the reader of truth, which needs no header."""
    if not is_table(path) or path.suffix.lower() not in DELIMITED:
        return is_table(path)
    header = sniff(read_lines(path, encoding)[:TITLE_LINES], DELIMITERS, Columns().roles)
    names = map(column_name, header.fields)
    return bool(header.roles) and any(
        name in (*LANGUAGE_COLUMNS, "note", "system") or name.endswith(_PROBABILITY)
        for name in names
    )


def _from_truth_file(name: str, path: Path, read_options: ReadOptions) -> Submission:
    truth = read_truth_file(path, read_options)
    predictions = {
        ("", author): Prediction({_attribute(label): value for label, value in labels.items()})
        for author, labels in truth.authors.items()
    }
    return Submission(name, predictions, {_attribute(label.name) for label in truth.labels})


def _from_run(name: str, run: Run) -> Submission:
    results = run.results.values()
    attributes = {attribute for result in results for attribute in result} - {"id", "lang"}
    # Some years' results all carry a genre, as type="twitter", and that is no answer.
    genres = {name for name in _CONSTANTS if len({result.get(name) for result in results}) == 1}
    predictions = {key: Prediction(result) for key, result in run.results.items()}
    return Submission(name, predictions, attributes - genres, is_run=True, errors=run.errors)


def _from_rows(name: str, rows: Sequence[Row], id_names: Sequence[str]) -> list[Submission]:
    header = {column for row in rows for column in row}
    rated = [column for column in header if column + _PROBABILITY in header]
    id_column = next((name for name in id_names if name in header.difference(rated)), None)
    if id_column is None:
        raise DataError(f"{name}: a table of predictions needs rows, and a column named id")
    attributes = set(map(_attribute, {*rated, *(header & _KNOWN_LABELS)}))
    lang_column = next((column for column in LANGUAGE_COLUMNS if column in header), "lang")
    keys = [
        (stated_language(row.get(lang_column, "")) or "", row.get(id_column, "").strip())
        for row in rows
    ]
    check_not_rounded(name, [author_id for _, author_id in keys])
    # Languages may have different systems and still be one run, unless an author comes again.
    side_by_side = len(set(keys)) < len(keys)
    by_system: dict[str, dict[Key, Prediction]] = {}
    for key, row in zip(keys, rows, strict=True):
        predictions = by_system.setdefault(row.get("system", "") if side_by_side else "", {})
        if key in predictions:
            raise DataError(f"{name}: two rows answer for the id {key[1]}")
        predictions[key] = _prediction(row, rated, f"{name}, id {key[1]}")
    return [
        Submission(f"{name} ({system})" if system else name, predictions, attributes)
        for system, predictions in by_system.items()
    ]


def _prediction(row: Row, rated: Sequence[str], where: str) -> Prediction:
    probabilities = {}
    for label in rated:
        if text := _filled(row, label + _PROBABILITY):
            try:
                probabilities[label] = float(text.replace(",", "."))
            except ValueError:
                probabilities[label] = -1
            if not 0 <= probabilities[label] <= 1:
                raise DataError(f"{where}: {label}{_PROBABILITY} is {text!r}, not from 0 to 1")
    values = {_attribute(column): cell for column, cell in row.items()}
    return Prediction(values, probabilities, _filled(row, "note"))


def _filled(row: Row, column: str) -> str:
    """The cell, or the empty string where R or pandas wrote a word for an empty one."""
    cell = row.get(column, "").strip()
    return "" if cell.lower() in ("na", "n/a", "nan", "null") else cell


def _attribute(label: str) -> str:
    return PAN_LABELS[label].attribute if label in PAN_LABELS else label
