"""The table of scores that `evaluate` and `compare` print."""

from collections.abc import Mapping, Sequence
from typing import Any

from pan_profiler.cli.console import show_table
from pan_profiler.evaluation.results import COLUMNS, cell


def show_scores(rows: Sequence[Mapping[str, Any]]) -> None:
    show_table(list(COLUMNS.values()), [[cell(row, key) for key in COLUMNS] for row in rows])
