"""From a CSV, TSV or JSON Lines file to numbered rows, as spreadsheets and exports write them."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import eq
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.formats.files import read_lines
from pan_profiler.formats.pan.author_xml import LARGEST_FILE
from pan_profiler.formats.pan.tasks import PAN_LABELS
from pan_profiler.formats.tables.columns import TITLE_LINES, Columns, column_name

Row = tuple[int, dict[str, str]]


def table_rows(path: Path, columns: Columns, encoding: str | None) -> list[Row]:
    lines = read_lines(path, encoding)
    return list(
        _json_rows(path, lines) if _is_json(path) else _csv_rows(path, lines, columns.choices())
    )


def has_text_column(path: Path, columns: Columns, encoding: str | None) -> bool:
    """Whether a file is a table of texts, rather than a truth file with commas."""
    choices = columns.choices()
    *_, header = _header(read_lines(path, encoding), choices)
    return _is_json(path) or any(name in header for name in choices["text"])


def _is_json(path: Path) -> bool:
    return "json" in path.suffix.lower()


def _csv_rows(path: Path, lines: list[str], choices: dict[str, Sequence[str]]) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    skipped, delimiter, header = _header(lines, choices)
    for name in {name for name in header if name and header.count(name) > 1}:
        if name in PAN_LABELS or any(name in own for own in choices.values()):
            raise DataError(f"{path}: has two columns named {name}")
    # Some programs write TSV with no quoting, so that a text may open with a quotation mark.
    lines = lines[skipped:]
    literal = delimiter == "\t" and _unquoted(lines, len(header))
    quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    ended = (f"{line}\n" for line in lines)  # Or a text would lose its line breaks.
    reader = csv.reader(
        ended, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = skipped + 1
    try:
        for fields in reader:
            filled = [field for field in fields if field.strip(" \x1a")]
            if "".join(fields[len(header) :]).strip():
                raise csv.Error(f"{len(fields)} fields under {len(header)} column names")
            if len(filled) == len(fields) == 1 < len(header):
                raise csv.Error(f"1 field under {len(header)} column names")
            if filled and not _is_header(fields, header):
                yield line, {n: f for n, f in zip_longest(header, fields, fillvalue="") if n}
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        advice = "put quotation marks round the text, and double those within it"
        raise DataError(f"{path}, line {line}: {error}; {advice}") from None


def _is_header(fields: list[str], header: list[str]) -> bool:
    """Files that were joined repeat it."""
    return len(fields) == len(header) and all(map(eq, map(column_name, fields), header))


def _header(lines: list[str], choices: dict[str, Sequence[str]]) -> tuple[int, str, list[str]]:
    """The line, delimiter and names of the header: the likeliest among the first few lines."""
    candidates = [
        (number, delimiter, [column_name(field) for field in fields])
        for number, line in enumerate(lines[:TITLE_LINES], 1)
        for delimiter in ",\t;|"
        for fields in csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
    ]

    def likelihood(candidate: tuple[int, str, list[str]]) -> tuple[int, bool, int, int]:
        number, _, names = candidate
        roles = sum(any(name in names for name in own) for own in choices.values())
        return roles, sum(map(bool, names)) > 1, -number, len(names)

    return max(candidates, key=likelihood, default=(0, ",", []))


def _unquoted(lines: Sequence[str], width: int) -> bool:
    """Whether each line is a whole row, and some field's quotation marks break the rules of CSV."""
    rows = [line.split("\t") for line in lines if line.strip()]
    opened = (field for row in rows for field in row if field.startswith('"'))
    whole = all(len(row) == width for row in rows)
    return whole and any(not re.fullmatch(r'"(?:[^"]|"")*+"', field) for field in opened)


def _json_rows(path: Path, lines: list[str]) -> Iterator[Row]:
    array = next(filter(None, map(str.lstrip, lines)), "").startswith("[")
    for line, source in enumerate(["\n".join(lines)] if array else lines, 1):
        if not source.strip():
            continue
        try:
            # Numbers stay as they are written, since ids are text.
            value = json.loads(source, parse_int=str, parse_float=str, strict=False)
        except json.JSONDecodeError as error:
            where = f"{path}, line {line + error.lineno - 1 if array else line}"
            raise DataError(f"{where}: not one JSON object to a line ({error.msg})") from None
        except RecursionError:
            raise DataError(f"{path}, line {line}: nested too deeply") from None
        for record in value if array else [value]:
            if not isinstance(record, dict):
                raise DataError(f"{path}, line {line}: not a JSON object")
            yield line, dict(_flat(record))


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Fields one level down are named as in `user.id`, and a list of texts is one text."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from () if prefix else _flat(value, f"{key}.")
        else:
            parts = value if isinstance(value, list) else [value]
            yield column_name(prefix + key), "\n".join(str(p) for p in parts if p is not None)
