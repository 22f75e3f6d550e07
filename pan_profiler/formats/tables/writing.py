"""Writing a table, in the format that its file's name asks for."""

import csv
import io
import json
import logging
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.formats.files import STDOUT, write_atomically
from pan_profiler.formats.tables.table import open_workspace

Rows = Sequence[Mapping[str, Any]]
Cells = Sequence[Sequence[Any]]
_logger = logging.getLogger(__name__)
# What a spreadsheet takes for a formula. A negative decimal number is harmless.
_FORMULA = re.compile(r"\s*(?!-\d+\.\d+$)[=+\-@\t\r]")
_SHEET_ROWS = 2**20


def write_table(
    path: Path, rows: Rows, decimals: int | None = None, columns: Sequence[str] = ()
) -> None:
    """Write rows of strings, numbers and booleans. `None`, or an absent key, is an empty cell.

    `columns` come first, even if there are no rows, and any others follow as they appear.
    `-` is CSV on stdout.
    """
    check_table_name(path)
    encode = _ENCODERS[path.suffix.lower()]
    header = list(dict.fromkeys(chain(columns, chain.from_iterable(rows))))
    as_text = encode in (_csv, _tsv)
    cells = [[_rounded(row.get(name), decimals, as_text) for name in header] for row in rows]
    if path == STDOUT:
        sys.stdout.flush()
        sys.stdout.buffer.write(delimited_text(header, cells, lineterminator="\n").encode())
        sys.stdout.buffer.flush()
    else:
        write_atomically(path, encode(header, cells))


def check_table_name(path: Path) -> None:
    """Refuse a name that promises a format which is not written. Call it before any work."""
    if path.suffix.lower() not in _ENCODERS:
        raise UsageError(
            f"{path}: a table's name ends in .csv, .tsv, .jsonl, .parquet or .xlsx, "
            "or is - for stdout"
        )
    if path != STDOUT and path.is_dir():
        raise UsageError(f"{path}: is a folder, and a table needs a file's name")


def unguarded(cell: str) -> str:
    """The text of a CSV or TSV cell, less the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def _rounded(value: Any, decimals: int | None, as_text: bool) -> Any:
    if decimals is None or not isinstance(value, float):
        return value
    return f"{value:.{decimals}f}" if as_text else round(value, decimals)


def delimited_text(header: Sequence[str], rows: Cells, **dialect: Any) -> str:
    """`dialect` is as for `csv.writer`. A cell that would be a formula gets an apostrophe."""
    formulas: dict[str, None] = {}

    def guarded(cell: Any) -> Any:
        if isinstance(cell, str) and _FORMULA.match(cell):
            formulas[cell] = None
            return f"'{cell}"
        return cell

    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(guarded, cells) for cells in (header, *rows))
    if formulas:
        _logger.warning(
            f"a spreadsheet would take {listing(list(formulas), 'value')} for a formula, so each "
            "got a leading apostrophe and will not match in a join; "
            ".jsonl, .parquet and .xlsx tables keep them exact"
        )
    return text.getvalue()


def _csv(header: Sequence[str], rows: Cells) -> bytes:
    return delimited_text(header, rows).encode("utf-8-sig")  # Excel needs the mark.


def _tsv(header: Sequence[str], rows: Cells) -> bytes:
    return delimited_text(header, rows, delimiter="\t").encode("utf-8-sig")


def _json_lines(header: Sequence[str], rows: Cells) -> bytes:
    records = (dict(zip(header, cells, strict=True)) for cells in rows)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def _parquet(header: Sequence[str], rows: Cells) -> bytes:
    # The types are stated, or ids that look like dates or UUIDs would become such.
    types = {name: _sql_type([row[index] for row in rows]) for index, name in enumerate(header)}
    with open_workspace("the table") as workspace:
        source, target = workspace.folder / "rows.jsonl", workspace.folder / "rows.parquet"
        source.write_bytes(_json_lines(header, rows))
        workspace.database.read_json(str(source), columns=types).write_parquet(str(target))
        return target.read_bytes()


def _sql_type(values: Sequence[Any]) -> str:
    filled = [value for value in values if value is not None]
    for kinds, name in ((bool, "BOOLEAN"), (int, "BIGINT"), ((int, float), "DOUBLE")):
        if filled and all(isinstance(value, kinds) for value in filled):
            return name
    return "VARCHAR"


def _workbook(header: Sequence[str], rows: Cells) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if len(rows) >= _SHEET_ROWS:
        raise DataError(f"a sheet holds {_SHEET_ROWS:,} rows at most: write .csv or .parquet")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"

    def literal(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"  # openpyxl would make a formula of `=1+1`.
        cell.number_format = "@"
        return cell

    for cells in (header, *rows):
        sheet.append(list(map(literal, cells)))
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


_ENCODERS: dict[str, Callable[[Sequence[str], Cells], bytes]] = {
    "": _csv,
    ".txt": _csv,
    ".csv": _csv,
    ".tsv": _tsv,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _workbook,
}
