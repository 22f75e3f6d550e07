"""Answers as a table that opens in a spreadsheet, and their probabilities read back from it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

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


def write_answers(path: Path, answers: Sequence[tuple[str, str, str, Profile]]) -> None:
    """`answers` are an id, a language, a system and its profile each."""
    labels = list(dict.fromkeys(label for *_, profile in answers for label in profile.labels))
    header = [name for label in labels for name in (label, f"{label}_probability")]

    def row(author: str, lang: str, system: str, profile: Profile) -> list[str]:
        cells = []
        for label in labels:
            answer = profile.labels.get(label, "")
            probability = profile.probabilities.get(label, {}).get(answer)
            cells += [answer, "" if probability is None else f"{probability:.4f}"]
        return [author, lang, *cells, system, profile.note]

    write_csv(path, [["id", "lang", *header, "system", "note"], *(row(*own) for own in answers)])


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
