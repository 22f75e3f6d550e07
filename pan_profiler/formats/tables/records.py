"""Tables of nested records: JSON, and by way of it DataFrames and nested Parquet."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pan_profiler.core.errors import DataError
from pan_profiler.formats.tables.columns import Columns
from pan_profiler.formats.tables.json_shapes import records_in
from pan_profiler.formats.tables.table import (
    FlatTable,
    Table,
    Workspace,
    by_name,
    file_literal,
    literal,
)

if TYPE_CHECKING:
    import pandas

_MOST_SHAPES = 2000  # The columns are the fields of this many of the commonest shapes of record.
_DEEPEST = 32
_FRAME_ROWS = 20_000
_ASSIGNMENT = re.compile(r"\s*window\.[\w.]+\s*=")  # How Twitter's archive opens its arrays.


class JsonTable(Table):
    """A column's source is a JSON path. One that leads through a list gives a JSON list."""

    def select(self, names: Sequence[str]) -> str:
        # DuckDB parses a record once for a list of paths, but takes no wildcard in such a list.
        paths = [path for name in names for path in self.columns[name] if "[*]" not in path]
        listed = f"[{', '.join(map(literal, paths or ['$']))}]"

        def cell(path: str) -> str:
            if path not in paths:
                return f"nullif(to_json(json_extract(json, {literal(path)}))::VARCHAR, '[]')"
            index = paths.index(path) + 1
            return f"CASE WHEN present[{index}] THEN coalesce(cells[{index}], '') END"

        cells = [
            f"coalesce({', '.join(map(cell, self.columns[name]))}) AS c{index}"
            for index, name in enumerate(names)
        ]
        return f"""SELECT {", ".join(cells)} FROM (SELECT json, json_exists(json, {listed})
            AS present, json_extract_string(json, {listed}) AS cells FROM {self.relation})"""


def json_table(workspace: Workspace, path: Path, columns: Columns) -> Table:
    """DuckDB reads plain records where they lie, and any others from a copy, one to a line."""
    relation = f"""read_json_objects({file_literal(path)}, format = 'auto',
        compression = 'uncompressed', hive_partitioning = false)"""
    shapes = _shapes(workspace, relation)
    fields = _columns(shapes)
    if fields and all(records_in(shape, columns) is None for shape in shapes):
        return JsonTable(workspace, relation, fields)
    try:
        return records_table(workspace, _records(workspace.name, path, columns))
    except RecursionError:
        raise DataError(f"{workspace.name}: nested too deeply") from None


def records_table(workspace: Workspace, records: Iterable[object]) -> Table:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return _lines_table(workspace, map(encode, records))


def frame_table(workspace: Workspace, frame: "pandas.DataFrame") -> Table:
    """A named index is a column too."""
    levels = [name for name in frame.index.names if name and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise DataError(f"{workspace.name}: has two columns named {repeated}")

    def records() -> Iterator[dict[str, Any]]:
        names = [str(name) for name in frame.columns]
        for start in range(0, len(frame), _FRAME_ROWS):
            part = frame.iloc[start : start + _FRAME_ROWS].astype(object)
            for row in part.where(part.notna(), None).to_numpy().tolist():
                yield dict(zip(names, row, strict=True))

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    encode = json.JSONEncoder(ensure_ascii=False, skipkeys=True, default=plain).encode
    return _lines_table(workspace, map(encode, records()))


def parquet_table(workspace: Workspace, path: Path, columns: Columns) -> Table:
    relation = f"read_parquet({file_literal(path)}, hive_partitioning = false)"
    types = [row[:2] for row in workspace.fetch(f"DESCRIBE FROM {relation}")]
    if any(re.search(r"^(STRUCT|MAP|JSON)|\]$", kind) for _, kind in types):
        copy = workspace.folder / "parquet.jsonl"
        workspace.fetch(f"COPY (FROM {relation}) TO {literal(str(copy))} (FORMAT json)")
        return json_table(workspace, copy, columns)
    sources = [
        (name, f"try(decode(#{number}))" if kind == "BLOB" else f"#{number}::VARCHAR")
        for number, (name, kind) in enumerate(types, 1)
    ]
    return FlatTable(workspace, relation, by_name(sources))


def _lines_table(workspace: Workspace, lines: Iterable[str]) -> Table:
    copy = workspace.folder / "records.jsonl"
    # Half of an emoji, which is left where a text was cut short, cannot be encoded.
    with open(copy, "wb") as file:
        sizes = (file.write(f"{line}\n".encode(errors="replace")) for line in lines)
        longest = max(sizes, default=0)
    relation = f"""read_json_objects({file_literal(copy)}, format = 'newline_delimited',
        maximum_object_size = {max(2**24, longest + 1)}, hive_partitioning = false)"""
    if not (columns := _columns(_shapes(workspace, relation))):
        raise DataError(f"{workspace.name}: has no row of data; each must be an object with fields")
    return JsonTable(workspace, relation, columns)


def _shapes(workspace: Workspace, relation: str) -> list[Any]:
    """The records with each value replaced by its type; none if DuckDB cannot parse them all."""
    rows = workspace.attempt(
        f"""SELECT json_structure(json) AS shape FROM {relation}
        GROUP BY shape ORDER BY count(*) DESC, shape LIMIT {_MOST_SHAPES}"""
    )
    try:
        return [json.loads(shape) for (shape,) in rows or ()]
    except RecursionError:
        raise DataError(f"{workspace.name}: nested too deeply") from None


def _columns(shapes: Iterable[Any]) -> dict[str, list[str]]:
    """Every field at any depth, named as in `commit.record.text`."""
    fields: dict[tuple[str, str], None] = {}

    def visit(shape: Any, name: str, path: str, depth: int) -> None:
        if depth < _DEEPEST and isinstance(shape, list) and shape:
            visit(shape[0], name, f"{path}[*]", depth + 1)
        elif depth < _DEEPEST and isinstance(shape, dict):
            for key in (key for key in shape if re.fullmatch(r'[^"\\\0*]+', key)):
                fields[name + key, f'{path}."{key}"'] = None
                visit(shape[key], f"{name}{key}.", f'{path}."{key}"', depth + 1)

    for shape in shapes:
        visit(shape, "", "$", 0)
    return by_name(fields)


def _records(name: str, path: Path, columns: Columns) -> Iterator[Any]:
    """The records of JSON Lines, or else of one JSON value, which has to fit in memory."""
    with open(path, encoding="utf-8-sig") as file:
        opening = [line.strip() for line in islice(filter(str.strip, file), 2)]
        file.seek(0)
        one_to_a_line = not opening or (opening[0][:1] + opening[0][-1:]) in ("{}", "[]")
        for line, source in enumerate(file if one_to_a_line else [file.read()], 1):
            if assignment := _ASSIGNMENT.match(source):
                source = source[assignment.end() :]
            try:
                values = [json.loads(source, strict=False)] if source.strip() else []
            except ValueError as error:
                line += 0 if one_to_a_line else getattr(error, "lineno", 1) - 1
                cause = getattr(error, "msg", error)
                raise DataError(f"{name}, line {line}: not valid JSON ({cause})") from None
            while values:
                value = values.pop()
                if (inner := records_in(value, columns)) is None:
                    yield value
                else:
                    values += reversed(inner)
