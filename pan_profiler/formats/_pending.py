"""Stand-ins for the table reader's new interface."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pan_profiler.formats.corpus import Corpus, read_corpora
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.tables import rows
from pan_profiler.formats.tables.authors import is_table as is_table
from pan_profiler.formats.tables.columns import Columns


def table_rows(path: Path, encoding: str | None) -> Iterator[dict[str, str]]:
    return (row for _, row in rows.table_rows(path, Columns(), encoding))


def read_table_truth(source: Any, options: ReadOptions) -> Corpus | None:
    if not rows.has_text_column(source, options.columns, options.encoding):
        return None
    return read_corpora([source], replace(options, default_lang="en"))
