"""Excel workbooks, by way of CSV."""

import copy
import logging
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.formats.tables.columns import Columns
from pan_profiler.formats.tables.delimited import delimited_table, write_csv
from pan_profiler.formats.tables.header import TITLE_LINES, sniff
from pan_profiler.formats.tables.ids import EXACT_DIGITS
from pan_profiler.formats.tables.table import Table, Workspace

_logger = logging.getLogger(__name__)
_WIDEST_PADDING = 256


def spreadsheet_table(workspace: Workspace, path: Path, columns: Columns) -> Table:
    """The first of the sheets that look most like a table of texts."""
    import openpyxl

    def roles(sheet: Any) -> int:
        lines = ["\t".join(row) for row in islice(_sheet_rows(sheet), TITLE_LINES)]
        return sniff([" ".join(line.splitlines()) for line in lines], "\t", columns.roles).roles

    as_csv = workspace.folder / "sheet.csv"
    with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            sheet = max(sheets, key=roles)
            write_csv(as_csv, _sheet_rows(sheet))
        except (OSError, MemoryError):
            raise
        except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise.
            raise DataError(f"{workspace.name}: not a readable .xlsx file ({error})") from None
    if len(sheets) > 1:
        _logger.warning(f"{workspace.name}: of {len(sheets)} sheets, only {sheet.title!r} is read")
    return delimited_table(workspace, as_csv, columns)


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        if isinstance(value, int | float) and abs(value) >= 10**EXACT_DIGITS:
            return f"{value:E}"
        return "" if value is None else unescape(str(value))

    # Some programs state too small a size, so the stated width only serves to pad the rows.
    width = min(max(sheet.max_column or 0, 2), _WIDEST_PADDING)
    sheet = copy.copy(sheet)
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        yield [text(value) for value in row] + [""] * (width - len(row))
