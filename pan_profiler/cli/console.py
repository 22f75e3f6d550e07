"""Results on stdout; messages and progress on stderr."""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# Control characters and direction overrides, with which a file's content could steer a terminal.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(message: str) -> None:
    print(_inert(message), file=sys.stderr)


class MessageHandler(logging.Handler):
    """Prints what the package logs."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        say(prefix + record.getMessage())


def show(line: str = "") -> None:
    print(_inert(line))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def show_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns, less those that are empty throughout."""
    columns = [own for own in zip(header, *rows, strict=True) if any(own[1:])]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        show("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress(title: str, forks: bool = True) -> Iterator[Callable[[int, int], None] | None]:
    """A bar, on a terminal only. Yields the function that moves it."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        *(rich.BarColumn(), rich.TaskProgressColumn(), rich.TimeElapsedColumn()),
    )
    # Only a thread keeps the clock going between steps, and threads and forking do not mix.
    with rich.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=not forks
    ) as bar:
        task = bar.add_task(_inert(title), total=None)
        bar.refresh()
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def _inert(text: str) -> str:
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], text)
