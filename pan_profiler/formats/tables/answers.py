"""Answers as a table that opens in a spreadsheet, and their probabilities read back from it."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pan_profiler.core.authors import Profile
from pan_profiler.core.errors import DataError
from pan_profiler.formats.files import read_text, write_atomically
from pan_profiler.formats.pan.runs import Run

_FORMULA = re.compile(r"\s*(?!-\d+\.\d+$)[=+\-@\t\r]")


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """UTF-8 with a mark, as Excel needs. A cell that would be a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text, delimiter=_delimiter(path)).writerows(
        [_cell(value) for value in row] for row in rows
    )
    write_atomically(path, "\ufeff" + text.getvalue())


@dataclass(frozen=True, slots=True)
class Answer:
    """One system's answer for one author, with the author's numbers of texts and characters.

    `numeric_labels` are those that the system answers with a number. An author whose language has
    no model has no system, and a profile with only a note.
    """

    id: str
    lang: str
    system: str
    profile: Profile
    texts: int
    characters: int
    numeric_labels: Collection[str] = field(default=(), repr=False)


def answer_rows(answers: Sequence[Answer]) -> list[dict[str, Any]]:
    """One row for each answer, all with the same columns. A note leaves the labels empty."""
    classes: dict[str, dict[str, float]] = {}
    for answer in answers:
        for label in answer.profile.labels:
            classes.setdefault(label, {}).update(answer.profile.probabilities.get(label, {}))
    empty_row = dict.fromkeys(
        [
            *("id", "lang"),
            *(column for label in classes for column in (label, f"{label}_probability")),
            *("system", "note"),
            *(f"{label}_probability_{name}" for label in classes for name in classes[label]),
            *("texts", "characters"),
        ]
    )
    return [empty_row | _cells(answer) for answer in answers]


def _cells(answer: Answer) -> dict[str, Any]:
    profile = answer.profile
    cells: dict[str, Any] = {
        "id": answer.id,
        "lang": answer.lang,
        "system": answer.system,
        "note": profile.note,
        "texts": answer.texts,
        "characters": answer.characters,
    }
    if profile.note:
        return cells
    for label, value in profile.labels.items():
        probabilities = profile.probabilities.get(label, {})
        cells[label] = float(value) if label in answer.numeric_labels else value
        cells[f"{label}_probability"] = probabilities.get(value)
        for name, probability in probabilities.items():
            cells[f"{label}_probability_{name}"] = probability
    return cells


def read_probabilities(path: Path, run: Run) -> dict[tuple[str, str], dict[str, float]]:
    """From the table that was written with a run: by language and id, each answer's probability."""
    lines = io.StringIO(read_text(path, advice="save it as UTF-8"), newline="")
    rows = csv.DictReader(lines, delimiter=_delimiter(path))
    found = {}
    try:
        for row in rows:
            key = (row["lang"], re.sub(r"^'(?=\s*[=+\-@])", "", row["id"]))
            labels = [name for name in row if row.get(f"{name}_probability")]
            found[key] = {label: float(row[f"{label}_probability"]) for label in labels}
            given = run.results.get(key)
            if given and not {row[label].removeprefix("'") for label in labels} <= {
                *given.values()
            }:
                raise DataError(f"{path}, line {rows.line_num}: its answers are of another run")
    except DataError:
        raise
    except (KeyError, TypeError, ValueError, csv.Error):
        raise DataError(f"{path}, line {rows.line_num}: not as predict --table writes it") from None
    return found


def _delimiter(path: Path) -> str:
    return "\t" if path.suffix.lower() == ".tsv" else ","


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
