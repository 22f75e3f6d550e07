"""From the lines of a truth file to numbered rows of fields."""

import csv
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.tables.columns import ID_COLUMNS, TITLE_LINES, column_name

_SEPARATORS = (":::", "\t", ";", ",")
Row = tuple[int, list[str]]


def truth_rows(path: Path, every_line: list[str], known: set[str]) -> tuple[list[str], list[Row]]:
    """The header, which may be absent or stand under a title, and the rows below it."""
    lines = list(enumerate(every_line, 1))
    lines = [(n, line) for n, line in lines if line.strip(' \t;,:"\x1a') and line[:4] != "sep="]
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for _, line in lines))
    rows = []
    for number, line in lines:
        try:
            fields = _fields(line, separator)
        except csv.Error as error:
            raise DataError(f"{path}, line {number}: {error}") from None
        rows.append((number, [field.strip().strip('"') for field in fields]))
    headers = [at for at in range(min(len(rows), TITLE_LINES)) if _is_header(rows, at, known)]
    # A line of data may look like a header, as when an author is called "user". But the lines of
    # a title, unlike data, do not fill the columns.
    titled = headers and all(sum(map(bool, f)) < len(rows[-1][1]) for _, f in rows[: headers[0]])
    rows = rows[headers[0] :] if titled else rows
    while rows and all(len(fields) > 1 and not fields[-1] for _, fields in rows):
        rows = [(number, fields[:-1]) for number, fields in rows]
    for number, fields in rows:
        if len(fields) < 2:
            raise DataError(f"{path}, line {number}: expected an id and labels, as in ID:::female")
        if len(fields) != len(rows[0][1]):
            raise DataError(
                f"{path}, line {number}: {len(fields)} fields, "
                f"but line {rows[0][0]} has {len(rows[0][1])}"
            )
    return ([column_name(field) for field in rows[0][1]], rows[1:]) if titled else ([], rows)


def _is_header(rows: list[Row], at: int, known: set[str]) -> bool:
    fields = rows[at][1]
    first, *rest = map(column_name, fields or [""])
    named = any(rest) and (first in ID_COLUMNS or not known.isdisjoint([first, *rest]))
    # A class may be called "open", as a trait is; but a class comes again.
    return named and not any(own[1:] == fields[1:] and own != fields for _, own in rows)


def _fields(line: str, separator: str) -> list[str]:
    if len(separator) > 1:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
