"""Telling the delimiter and the header of a truth file or a table from its first lines."""

import csv
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pan_profiler.formats.tables.columns import column_key

TITLE_LINES = 10  # How far down a header is looked for.
_LONGEST_HEADER = 100_000


@dataclass(frozen=True)
class Header:
    """The likeliest header: how many lines stand above it, and how many known roles it names."""

    lines_above: int
    delimiter: str
    fields: Sequence[str]
    roles: int


def sniff(
    lines: Sequence[str], delimiters: Sequence[str], roles: Sequence[Collection[str]]
) -> Header:
    """Choose the line and delimiter that name the most `roles`, each a collection of column keys.

    If no line names any, the delimiter is the one that the most lines hold.
    """
    candidates = []
    for index, line in enumerate(lines[:TITLE_LINES] or [""]):
        for delimiter in delimiters:
            fields = split_line(line[:_LONGEST_HEADER], delimiter)
            keys = set(map(column_key, fields))
            named = sum(not keys.isdisjoint(role) for role in roles)
            candidates.append(Header(index, delimiter, fields, named))
    lines_holding = {mark: sum(mark in line for line in lines) for mark in delimiters}

    def likelihood(header: Header) -> tuple[bool, int, int, int]:
        has_columns = sum(map(bool, header.fields)) > 1
        support = len(header.fields) if header.roles else lines_holding[header.delimiter]
        return has_columns, header.roles, -header.lines_above if header.roles else 0, support

    return max(candidates, key=likelihood)


def split_line(line: str, delimiter: str) -> list[str]:
    if len(delimiter) > 1:
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
