"""The flags and the tables that `evaluate` and `compare` share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from pan_profiler.api.scores import Scores
from pan_profiler.cli import options
from pan_profiler.cli.console import say, show, show_json, show_paragraph, show_table
from pan_profiler.evaluation.columns import (
    CLASS_COLUMNS,
    TRAINING_COLUMNS,
    score_columns,
    tabulate,
)
from pan_profiler.evaluation.markup import MARKUPS

_Rows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Display:
    """How the scores are to be printed."""

    as_json: bool
    markup: str | None
    per_class: bool

    def show(self, scores: Scores, closing_lines: Sequence[str]) -> None:
        if self.as_json:
            show_json(scores.to_dict())
        elif self.markup:
            for line in scores.table(self.markup, self.per_class).split("\n"):
                show(line)
            for line in closing_lines:
                say(line)
        else:
            _show_tests(scores)
            for line in closing_lines:
                show_paragraph(line)


def score_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--html` and `--mistakes`; and the flags for printing, passed on as one `display`."""

    @options.as_json
    @click.option(
        "--format", "markup", type=click.Choice(list(MARKUPS)), help="Print a table for a paper."
    )
    @click.option("--per-class", is_flag=True, help="With --format, print each class's scores.")
    @options.html
    @click.option("--mistakes", type=options.FILE, help="Write the wrong answers, surest first.")
    @wraps(command)
    def run(as_json: bool, markup: str | None, per_class: bool, **given: Any) -> None:
        if as_json and markup:
            raise click.UsageError("choose one of --json and --format")
        command(display=Display(as_json, markup, per_class), **given)

    return run


def _show_tests(scores: Scores) -> None:
    """For each language and test a heading, and under it the tables."""
    system = ["system"] if len({row["system"] for row in scores.rows}) > 1 else []
    tests = {(result.lang, result.key["test"]): result for result in scores.results}
    for (lang, test), result in tests.items():
        title = ", ".join(filter(None, (lang, test, "" if system else result.system)))
        show_paragraph(f"{title}: {len(result.answers)} authors")
        rows, classes = _of_test(scores.rows, lang, test), _of_test(scores.classes, lang, test)
        shown = score_columns(rows, len(result.answers))
        _show_rows(rows, [*system, *shown], keys=len(system) + 1)
        if not result.train_size:
            _show_rows(classes, [*system, *CLASS_COLUMNS], keys=len(system) + 2)
            if result.training:
                one_for_each_system = list({row["system"]: row for row in rows}.values())
                _show_rows(one_for_each_system, [*system, *TRAINING_COLUMNS], keys=len(system))


def _of_test(rows: _Rows, lang: str, test: str) -> _Rows:
    return [row for row in rows if (row["lang"], row["test"]) == (lang, test)]


def _show_rows(rows: _Rows, columns: Sequence[str], keys: int) -> None:
    if rows:
        show_table(*tabulate(rows, columns), keys=keys)
        show()
