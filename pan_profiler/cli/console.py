"""Results on stdout; messages and progress on stderr."""

import json
import logging
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# Control characters and direction overrides, with which a file's content could steer a terminal.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def say(message: str) -> None:
    print(_inert(message), file=sys.stderr)


class MessageHandler(logging.Handler):
    """Prints what the package logs."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        say(prefix + record.getMessage())


def show(line: str = "") -> None:
    print(_inert(line))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def show_table(header: Sequence[str], rows: Sequence[Sequence[str]], keys: int = 1) -> None:
    """Aligned columns that fit the terminal, less those that are empty throughout.

    A table that is too wide goes on below, where the first `keys` columns are repeated.
    """
    from pan_profiler.cli.layout import table_lines

    header, *rows = [[_inert(cell) for cell in row] for row in (header, *rows)]
    for line in table_lines(header, rows, keys, shutil.get_terminal_size().columns):
        print(line)


def show_paragraph(text: str) -> None:
    """Wrapped to the terminal, with each number and each short phrase kept whole."""
    width = shutil.get_terminal_size().columns
    phrases = re.split("(?<=[,;:]) ", _inert(text))
    glued = " ".join(
        phrase.replace(" ", _NO_BREAK) if len(phrase) < width / 2 else phrase for phrase in phrases
    )
    for line in textwrap.wrap(glued, width, break_long_words=False, break_on_hyphens=False):
        print(line.replace(_NO_BREAK, " "))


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
    console = Console(stderr=True, soft_wrap=True)
    with rich.Progress(*columns, console=console, transient=True, auto_refresh=not forks) as bar:
        task = bar.add_task(_inert(title), total=None)
        bar.refresh()
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def _inert(text: str) -> str:
    return _STEERING.sub(lambda match: ascii(match[0])[1:-1], text)
