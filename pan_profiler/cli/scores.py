"""The flags and the tables that `evaluate` and `compare` share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from pan_profiler.api.scores import Scores
from pan_profiler.cli import options
from pan_profiler.cli.console import say, show, show_json, show_paragraph, show_table
from pan_profiler.evaluation.answers import by_test
from pan_profiler.evaluation.columns import (
    CLASS_COLUMNS,
    TRAINING_COLUMNS,
    score_columns,
    tabulate,
)
from pan_profiler.evaluation.markup import MARKUPS

_Rows = Sequence[Mapping[str, Any]]
_LONGEST_NAME = 20  # Longer ones would crowd out the scores, so the tables number them.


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
    names = list(dict.fromkeys(result.system for result in scores.results))
    system = ["system"] if len(names) > 1 else []
    all_rows: _Rows = scores.rows
    all_classes: _Rows = scores.classes
    if system and max(map(len, names)) > _LONGEST_NAME:
        numbers = {name: f"[{number}]" for number, name in enumerate(names, 1)}
        for name, number in numbers.items():
            show(f"{number} {name}")
        show()
        all_rows, all_classes = _renamed(all_rows, numbers), _renamed(all_classes, numbers)
    for (lang, test), (first, *_) in by_test(scores.results).items():
        title = ", ".join(filter(None, (lang, test, "" if system else first.system)))
        show_paragraph(f"{title}: {len(first.answers)} authors")
        rows = _of_test(all_rows, lang, test)
        shown = [*system, *score_columns(rows, len(first.answers))]
        for measure in ("accuracy", "rmse"):
            _show_rows([row for row in rows if measure in row], shown, keys=len(system) + 1)
        if not first.train_size:
            classes = _of_test(all_classes, lang, test)
            _show_rows(classes, [*system, *CLASS_COLUMNS], keys=len(system) + 2)
            if first.training:
                one_for_each_system = list({row["system"]: row for row in rows}.values())
                _show_rows(one_for_each_system, [*system, *TRAINING_COLUMNS], keys=len(system))


def _renamed(rows: _Rows, names: Mapping[str, str]) -> _Rows:
    return [{**row, "system": names[row["system"]]} for row in rows]


def _of_test(rows: _Rows, lang: str, test: str) -> _Rows:
    return [row for row in rows if (row["lang"], row["test"]) == (lang, test)]


def _show_rows(rows: _Rows, columns: Sequence[str], keys: int) -> None:
    if rows:
        show_table(*tabulate(rows, columns), keys=keys)
        show()
