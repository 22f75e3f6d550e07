"""CSV and TSV files."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.pan.author_xml import LARGEST_FILE
from pan_profiler.formats.tables.columns import Columns
from pan_profiler.formats.tables.header import TITLE_LINES, Header, sniff, split_line
from pan_profiler.formats.tables.table import (
    FlatTable,
    Table,
    Workspace,
    by_name,
    file_literal,
    literal,
)

DELIMITERS = (",", "\t", ";", "|")
_USUAL_LINE = 2**21  # In bytes. Longer ones need a larger buffer.


def delimited_table(workspace: Workspace, path: Path, columns: Columns) -> Table:
    """DuckDB reads a regular file where it lies, and any other from a regular copy."""
    with open(path, encoding="utf-8-sig") as file:
        lines = [line.rstrip("\n") for line in islice(file, 2 * TITLE_LINES)]
    header = sniff(lines, DELIMITERS, columns.roles)
    if not any(header.fields):
        raise DataError(f"{workspace.name}: has no row of data")
    if _has_row_names(header, lines[header.lines_above + 1 :]):
        header = replace(header, fields=["", *header.fields])
    quoted = header.delimiter != "\t" or not _is_unquoted(path, header)
    relation = _read_csv(path, header, quoted)
    check = f"SELECT count(COLUMNS(*)) FROM {relation}"
    if _misleads_duckdb(path, header, lines) or not workspace.attempt(check):
        copy = workspace.folder / "regular.csv"
        longest = write_csv(copy, _regular_rows(workspace.name, path, header, quoted))
        relation = _read_csv(copy, replace(header, delimiter=","), True, longest)
    # Files that were joined repeat the header, with a byte-order mark in its first field.
    repeats = [f"f{index} = {literal(name)}" for index, name in enumerate(header.fields) if name]
    relation += f" WHERE ({' AND '.join(repeats[1:] or repeats)}"
    relation += f" AND ends_with(coalesce(f0, ''), {literal(header.fields[0])})) IS NOT TRUE"
    sources = [(name, f"f{index}") for index, name in enumerate(header.fields)]
    return FlatTable(workspace, relation, by_name(sources), header.lines_above + 2)


def _read_csv(path: Path, header: Header, quoted: bool, longest: int = 0) -> str:
    types = ", ".join(f"f{index}: 'VARCHAR'" for index in range(len(header.fields)))
    quote, line_size = "'\"'" if quoted else "''", max(_USUAL_LINE, 4 * longest)
    return f"""read_csv({file_literal(path)}, auto_detect = false, header = true,
        columns = {{{types}}}, delim = {literal(header.delimiter)}, quote = {quote},
        escape = {quote}, max_line_size = {line_size}, buffer_size = {line_size + 2**23},
        compression = 'none', hive_partitioning = false)"""


def _misleads_duckdb(path: Path, header: Header, lines: list[str]) -> bool:
    """Whether it has a title, padded fields, or a last line so long that DuckDB would drop it."""
    if header.lines_above or f"{header.delimiter} " in lines[0]:
        return True
    with open(path, "rb") as file:
        file.seek(max(0, path.stat().st_size - _USUAL_LINE))
        return b"\n" not in file.read().rstrip()


def _has_row_names(header: Header, lines: list[str]) -> bool:
    """R's write.table opens each row with its number in quotation marks, under no column name."""
    return (
        bool(lines)
        and lines[0].startswith(f'"1"{header.delimiter}')
        and len(split_line(lines[0][:100_000], header.delimiter)) == len(header.fields) + 1
    )


def _is_unquoted(path: Path, header: Header) -> bool:
    """Some programs write TSV with no quoting, so that a text may open with a quotation mark.

    Then each line is a whole row, and some field's quotation marks break the rules of CSV.
    """
    breaks_rules = False
    with open(path, encoding="utf-8-sig") as file:
        for line in islice(file, header.lines_above + 1, None):
            if line.count("\t") + 1 != len(header.fields) and line.strip():
                return False
            if '"' in line and not breaks_rules:
                opened = [field for field in line.rstrip("\n").split("\t") if field[:1] == '"']
                breaks_rules = not all(re.fullmatch(r'"(?:[^"]|"")*+"', f) for f in opened)
    return breaks_rules


def _regular_rows(name: str, path: Path, header: Header, quoted: bool) -> Iterator[list[str]]:
    """The header and the rows, all of one width, without blank lines or padding."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    width, line = len(header.fields), header.lines_above + 1
    with open(path, encoding="utf-8-sig") as file:
        reader = csv.reader(
            islice(file, header.lines_above, None),
            delimiter=header.delimiter,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for fields in reader:
                is_blank = not "".join(fields).strip(" \t\x1a")
                if "".join(fields[width:]).strip() or (len(fields) == 1 < width and not is_blank):
                    plural = "s" * (len(fields) > 1)
                    raise csv.Error(f"{len(fields)} field{plural} under {width} column names")
                if not is_blank:
                    yield fields[:width] + [""] * (width - len(fields))
                line = header.lines_above + reader.line_num + 1
        except csv.Error as error:
            advice = "put quotation marks round the text, and double those within it"
            raise DataError(f"{name}, line {line}: {error}; {advice}") from None


def write_csv(path: Path, rows: Iterable[list[str]]) -> int:
    """Gives the length of the longest row."""
    with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
        return max(map(csv.writer(file).writerow, rows), default=0)
