"""From the lines of a truth file to numbered rows of fields."""

import csv
import logging
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.tables.columns import column_key, column_name
from pan_profiler.formats.tables.header import sniff, split_line

_logger = logging.getLogger(__name__)
_DELIMITERS = (":::", "\t", ";", ",")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|count|mean|average|итого|всего):?", re.IGNORECASE)
Row = tuple[int, list[str]]


def truth_rows(
    path: Path, lines: Sequence[str], id_names: Collection[str], label_names: Collection[str]
) -> tuple[list[str], list[Row]]:
    """The header, which may be absent or stand under a title, and the rows below it."""
    numbered = [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip(' \t;,:"\x1a') and not line.startswith("sep=")
    ]
    roles = [set(map(column_key, names)) for names in (id_names, label_names)]
    header = sniff([line for _, line in numbered], _DELIMITERS, roles)
    rows = []
    for number, line in numbered:
        try:
            fields = split_line(line, header.delimiter)
        except csv.Error as error:
            raise DataError(f"{path}, line {number}: {error}") from None
        rows.append((number, [field.strip().strip('"') for field in fields]))
    has_header = header.roles > 0 and _is_header(rows, header.lines_above)
    rows = _even_rows(path, rows[header.lines_above :] if has_header else rows)
    if not has_header:
        return [], rows
    (_, names), *below = rows
    return [column_name(name) for name in names], below


def without_totals(path: Path | str, rows: Sequence[Row]) -> list[Row]:
    """Less the rows that sum up a spreadsheet. An author called "total" has labels as others do."""
    authors = list(rows)
    while len(authors) > 1 and _is_total(authors[-1][1], authors[:-1]):
        _, (name, *_) = authors.pop()
        _logger.warning(f"{path}: left out the row {name!r}, which sums up the others")
    return authors


def _is_total(fields: Sequence[str], rows_above: Sequence[Row]) -> bool:
    name, *values = fields
    if not _TOTAL.fullmatch(name) or any(map(str.isalpha, "".join(values))):
        return False
    authors = [above for _, above in rows_above if not _TOTAL.fullmatch(above[0])]
    return not any(values) or all(above[1:] != values for above in authors)


def _is_header(rows: Sequence[Row], index: int) -> bool:
    """A line of data may look like a header, as when an author is called "user"."""
    _, candidate = rows[index]
    _, last_row = rows[-1]
    # The lines of a title, unlike data, do not fill the columns.
    under_title = all(sum(map(bool, fields)) < len(last_row) for _, fields in rows[:index])
    # A class may be called "open", as a trait is; but a class comes again.
    comes_again = any(fields[1:] == candidate[1:] and fields != candidate for _, fields in rows)
    return any(candidate[1:]) and under_title and not comes_again


def _even_rows(path: Path, rows: list[Row]) -> list[Row]:
    """Without empty last columns, once it is sure that all rows have the same ones."""
    while rows and all(len(fields) > 1 and not fields[-1] for _, fields in rows):
        rows = [(number, fields[:-1]) for number, fields in rows]
    for number, fields in rows:
        first_number, first_fields = rows[0]
        if len(fields) < 2:
            raise DataError(f"{path}, line {number}: expected an id and labels, as in ID:::female")
        if len(fields) != len(first_fields):
            raise DataError(
                f"{path}, line {number}: {len(fields)} fields, "
                f"but line {first_number} has {len(first_fields)}"
            )
    return rows
