"""What the results of `evaluate` and `compare` share."""

import logging
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pan_profiler.core.result import TabularResult
from pan_profiler.evaluation import columns
from pan_profiler.evaluation.answers import SystemAnswers, full_size
from pan_profiler.evaluation.markup import format_table
from pan_profiler.evaluation.report import report
from pan_profiler.evaluation.rows import (
    ANSWER_COLUMNS,
    Row,
    answer_rows,
    class_rows,
    mistake_rows,
    note_rows,
    score_rows,
)
from pan_profiler.formats.files import Location, write_atomically
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.formats.protection import protect
from pan_profiler.formats.tables.writing import check_table_name, write_table

_logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Scores(TabularResult):
    """Systems' answers for authors whose truth is known, and the tables made from them."""

    task: Task
    results: Sequence[SystemAnswers]

    @cached_property
    def rows(self) -> list[Row]:
        """The scores, with a row for each language, test, system and label."""
        return score_rows(self.results, self.task)

    @cached_property
    def classes(self) -> list[Row]:
        """The precision, recall and F-score of each class."""
        return class_rows(self.results, self.task)

    @property
    def notes(self) -> list[Row]:
        """The number of authors with each kind of note, such as "other language"."""
        return note_rows(full_size(self.results))

    @property
    def answers(self) -> list[Row]:
        """Every answer, beside its truth."""
        return answer_rows(self.results)

    @property
    def mistakes(self) -> list[Row]:
        """The answers that give a wrong class, the surest first."""
        return mistake_rows(full_size(self.results), self.task)

    @property
    @abstractmethod
    def facts(self) -> dict[str, str]:
        """What a reader needs to know beside the scores."""

    def table(self, format: str = "markdown", per_class: bool = False) -> str:
        """The scores, or with `per_class` each class's, as `markdown`, `latex` or `csv`."""
        rows = self.classes if per_class else self.rows
        shown = columns.CLASS_COLUMNS if per_class else columns.SCORE_COLUMNS
        return format_table(*columns.tabulate(rows, ("lang", "test", "system", *shown)), format)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"scores": self.rows, "classes": self.classes, "notes": self.notes}


@dataclass(frozen=True)
class ScoreFiles:
    """The report and the table of mistakes, where they are wanted."""

    html: Path | None
    mistakes: Path | None

    @classmethod
    def checked(
        cls,
        html: Location | None,
        mistakes: Location | None,
        inputs: Sequence[Path | Mapping[str, Any]],
        other_outputs: Sequence[Path],
    ) -> "ScoreFiles":
        """Refuse, before any work, outputs that would replace an input or cannot be written."""
        files = cls(Path(html) if html else None, Path(mistakes) if mistakes else None)
        protect(inputs, files.html, files.mistakes, *other_outputs)
        if files.mistakes:
            check_table_name(files.mistakes)
        return files

    def write(self, scores: Scores, official: bool) -> None:
        """With `official`, the report shows published scores beside those of an official set."""
        if self.html:
            write_atomically(self.html, report(scores.results, scores.task, scores.facts, official))
        if self.mistakes:
            write_table(self.mistakes, scores.mistakes, decimals=4, columns=ANSWER_COLUMNS)


def warn_of_notes(scores: Scores) -> None:
    """One line for each language, test and system."""
    counts: dict[str, list[str]] = {}
    for row in scores.notes:
        where = ", ".join(filter(None, (row["system"], row["lang"], row["test"])))
        counts.setdefault(where, []).append(f"{row['note']}: {row['authors']}")
    for where, kinds in counts.items():
        _logger.warning(f"{where}: some authors have a note ({'; '.join(kinds)})")
