"""Authors' ids, and what spreadsheets and pandas do to those that are numbers."""

import re
from collections.abc import Collection

from pan_profiler.core.authors import is_id
from pan_profiler.core.errors import DataError

EXACT_DIGITS = 15  # A spreadsheet keeps no more of a number.
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:\.0+|,00?)")
# Other exponents with no sign, as in 12e345, are more likely part of a hexadecimal id.
_ROUNDED = re.compile(
    r"-?(\d([.,]\d*)?e\+\d+|\d[.,]\d+e\d+|\de1[5-9]|\d{16,}(\.0+|,00?))", re.IGNORECASE
)
_GAPS = {"NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "None", "null", "NULL", "\\N"}
_TOO_MANY_ZEROS = 6  # For chance to have put them at the ends of all long ids.


def read_id(where: str, cell: str) -> str:
    """The id in a cell, which may be empty."""
    author_id = cell.strip()
    if _ROUNDED.fullmatch(author_id):
        raise _rounded(where, author_id)
    if author_id and not is_id(author_id):
        raise DataError(f"{where}: the author {author_id!r} has a control character")
    return without_zero_fraction(author_id)


def check_not_rounded(where: str, ids: Collection[str]) -> None:
    """Rounded ids have an exponent, or are written out so that every long one ends in zeros."""
    if rounded := next(filter(_ROUNDED.fullmatch, ids), None):
        raise _rounded(where, rounded)
    long_ids = [name for name in ids if len(name) > EXACT_DIGITS and name.isdigit()]
    if any(name[EXACT_DIGITS:].strip("0") for name in long_ids):
        return
    if sum(len(name) - len(name.rstrip("0")) for name in long_ids) >= _TOO_MANY_ZEROS:
        raise _rounded(where, long_ids[0])


def words_for_no_id(cells: Collection[str]) -> set[str]:
    """Among ids that are numbers, R's `NA` and its like mark a gap. Among names they are names."""
    ids = {without_zero_fraction(cell.strip()) for cell in cells} - {""}
    names = {name for name in ids if not name.isdigit()}
    return _GAPS if names <= _GAPS and names != ids else set()


def without_zero_fraction(cell: str) -> str:
    """pandas writes 12345 as 12345.0 in a column with gaps."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return number[1] if number else cell


def _rounded(where: str, author_id: str) -> DataError:
    return DataError(
        f"{where}: a spreadsheet rounded the id {author_id}, or pandas did, so that it may stand "
        "for several people; load and save that column as text"
    )
