"""Fitting a table to the width of a terminal."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_GAP = 2
_NEVER_WRAPPED = 20  # Cells up to this wide stay on one line, and so every number does.
_NUMBER = re.compile(r"[-+]?[\d.,e%+-]*")


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: Sequence[str]

    @property
    def widest(self) -> int:
        return max(map(cell_len, [self.heading, *self.cells]))

    @property
    def narrowest(self) -> int:
        unbroken = [*self.heading.split(), *self.cells]
        return min(max(map(cell_len, unbroken)), _NEVER_WRAPPED)


def table_lines(
    header: Sequence[str], rows: Sequence[Sequence[str]], keys: int, width: int
) -> Iterator[str]:
    """Headings and long texts are wrapped. If that is not enough, the columns go on below."""
    columns = [_Column(heading, cells) for heading, *cells in zip(header, *rows, strict=True)]
    repeated = [column for column in columns[:keys] if any(column.cells)]
    blocks: list[list[_Column]] = [[]]
    for column in (column for column in columns[keys:] if any(column.cells)):
        needed = [member.narrowest for member in (*repeated, *blocks[-1], column)]
        if blocks[-1] and _total(needed) > width:
            blocks.append([])
        blocks[-1].append(column)
    for number, block in enumerate(blocks):
        if number:
            yield ""
        yield from _block_lines([*repeated, *block], width)


def _block_lines(columns: Sequence[_Column], width: int) -> list[str]:
    widths = _widths(columns, width)
    table = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False)
    for column, column_width in zip(columns, widths, strict=True):
        numeric = all(map(_NUMBER.fullmatch, column.cells))
        table.add_column(
            Text(column.heading),
            width=column_width,
            justify="right" if numeric else "left",
            overflow="fold",
        )
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, cells))
    text = io.StringIO()
    Console(file=text, width=max(width, _total(widths)) + _GAP, color_system=None).print(table)
    return [line.rstrip() for line in text.getvalue().splitlines()]


def _widths(columns: Sequence[_Column], width: int) -> list[int]:
    """Each column's least width, with what is left given first to those that lack the least."""
    widths = [column.narrowest for column in columns]
    lacking = [column.widest - column.narrowest for column in columns]
    waiting = sorted(
        (index for index, count in enumerate(lacking) if count), key=lacking.__getitem__
    )
    for served, index in enumerate(waiting):
        fair_share = max(width - _total(widths), 0) // (len(waiting) - served)
        widths[index] += min(lacking[index], fair_share)
    return widths


def _total(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)
