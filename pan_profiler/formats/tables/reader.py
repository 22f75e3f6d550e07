"""Opening a table of any format."""

import gzip
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeAlias

from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.formats.tables.columns import Columns, column_key
from pan_profiler.formats.tables.delimited import DELIMITERS, delimited_table
from pan_profiler.formats.tables.header import TITLE_LINES, sniff
from pan_profiler.formats.tables.records import (
    frame_table,
    json_table,
    parquet_table,
    records_table,
)
from pan_profiler.formats.tables.spreadsheet import spreadsheet_table
from pan_profiler.formats.tables.table import Table, Workspace, open_workspace
from pan_profiler.formats.tables.text_folder import text_records

if TYPE_CHECKING:
    import pandas

TableSource: TypeAlias = "Path | pandas.DataFrame"
TABLE_FORMATS = (
    "CSV, TSV, JSON Lines or JSON (.csv, .tsv, .jsonl, .json, each also as .gz or .zst), "
    "Parquet (.parquet) or Excel (.xlsx)"
)
DELIMITED = {".csv", ".tsv", ".tab", ".txt"}
_TEXT_READERS = {
    **dict.fromkeys(DELIMITED, delimited_table),
    **dict.fromkeys((".jsonl", ".ndjson", ".json", ".js"), json_table),
    "": json_table,  # A compressed file that names no format, as Reddit's RC_2020-01.zst.
}
_BINARY_READERS = {".parquet": parquet_table, ".pq": parquet_table, ".xlsx": spreadsheet_table}
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_COMPRESSIONS = (".gz", ".zst")


def is_table(path: Path) -> bool:
    suffix, compression = _suffixes(path)
    known = suffix in _TEXT_READERS if compression else suffix in {*_TEXT_READERS, *_BINARY_READERS}
    return known and bool(suffix or compression) and path.is_file()


def source_name(source: TableSource) -> str:
    return str(source) if isinstance(source, Path) else "DataFrame"


@contextmanager
def open_table(source: TableSource, columns: Columns, encoding: str | None) -> Iterator[Table]:
    """A table file, a folder of text files or a DataFrame, which can be read within the block."""
    with open_workspace(source_name(source)) as workspace:
        if not isinstance(source, Path):
            table = frame_table(workspace, source)
        elif source.is_dir():
            table = records_table(workspace, text_records(source, encoding))
        elif not is_table(source):
            raise DataError(f"{source}: is not a table in {TABLE_FORMATS}")
        elif read := _BINARY_READERS.get(_suffixes(source)[0]):
            table = read(workspace, source, columns)
        else:
            table = _text_table(workspace, source, columns, encoding)
        yield table


def table_rows(source: TableSource, encoding: str | None = None) -> Iterator[dict[str, str]]:
    """Each row that is not blank, with every cell as text under its `column_name`.

    A name that heads two columns stands for neither.
    """
    with open_table(source, Columns(), encoding) as table:
        names = [name for name in table.columns if not table.is_ambiguous(name)]
        for cells in table.workspace.stream(table.select(names)):
            if any(cells):
                yield {name: cell or "" for name, cell in zip(names, cells, strict=True)}


def is_pan_truth(source: TableSource, columns: Columns, encoding: str | None) -> bool:
    """Whether it is no table, or plain delimited text without texts, which needs no header."""
    if not isinstance(source, Path):
        return False
    if not is_table(source):
        return True
    if source.suffix.lower() not in DELIMITED:
        return False
    with _decoding(source, encoding), open(source, encoding=encoding or "utf-8") as file:
        header = sniff(list(islice(file, TITLE_LINES)), DELIMITERS, columns.roles)
    return all(column_key(field) not in columns.text_keys for field in header.fields)


def _suffixes(path: Path) -> tuple[str, str]:
    """The format's, and the compression's if there is one."""
    suffix = path.suffix.lower()
    return (Path(path.stem).suffix.lower(), suffix) if suffix in _COMPRESSIONS else (suffix, "")


def _text_table(workspace: Workspace, path: Path, columns: Columns, encoding: str | None) -> Table:
    suffix, compression = _suffixes(path)
    with _decoding(path, encoding):
        if compression or encoding:
            path = _plain_copy(path, compression, encoding, workspace.folder / "plain")
        with open(path, "rb") as file:
            if b"\0" in file.read(4):  # UTF-16 without a mark is valid UTF-8, by accident.
                raise UnicodeError
        return _TEXT_READERS[suffix](workspace, path, columns)


@contextmanager
def _decoding(path: Path, encoding: str | None) -> Iterator[None]:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise UsageError(f"there is no encoding {encoding}") from None
    try:
        yield
    except UnicodeError:
        problem = f"not {encoding or 'UTF-8'} text; name its encoding with --encoding"
        raise DataError(f"{path}: {problem}") from None


def _plain_copy(path: Path, compression: str, encoding: str | None, copy: Path) -> Path:
    """Unpacked and in UTF-8. DuckDB knows few encodings, and not every way of compressing."""
    opener: Callable[..., IO[str]] = gzip.open if compression else open
    damage: tuple[type[Exception], ...] = (EOFError, gzip.BadGzipFile, zlib.error)
    if compression == ".zst":
        zstd = import_module(_ZSTD)
        # Reddit's dumps need the largest window that there is.
        opener = partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31})
        damage = (EOFError, zstd.ZstdError)
    try:
        with (
            opener(path, "rt", encoding=encoding or "utf-8") as source,
            open(copy, "w", encoding="utf-8", newline="") as target,
        ):
            shutil.copyfileobj(source, target)
    except damage as error:
        raise DataError(f"{path}: damaged, or not a {compression} file ({error})") from None
    return copy
