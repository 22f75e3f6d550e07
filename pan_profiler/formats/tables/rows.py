from collections.abc import Iterator
from pathlib import Path

from pan_profiler.formats.tables import reader

has_text_column = reader.has_texts


def table_rows(path: Path, _: object, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    return enumerate(reader.table_rows(path, encoding))
