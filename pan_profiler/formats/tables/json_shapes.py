"""Finding the rows of a table in JSON that is not simply one record after another."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from pan_profiler.formats.tables.columns import Columns, column_key

_DEEPEST = 4
_ITEMS_TRIED = 100


def records_in(value: Any, columns: Columns) -> list[Any] | None:
    """The values that `value` holds, if it is a list, a page of posts or a whole table."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    if not any(isinstance(field, dict | list) for field in value.values()):
        return None
    if rows := _pandas_rows(value):
        return rows
    return _posts(value, columns, _DEEPEST) or None


def texts_in(cell: str) -> list[str]:
    """The texts of a cell that may be a JSON list of them, or of objects with a `text`."""
    try:
        texts = list(_texts(json.loads(cell)))
    except (ValueError, RecursionError):
        texts = []
    return texts or [cell]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.encode(errors="replace").decode()
    elif isinstance(value, dict):
        fields = {column_key(name): field for name, field in value.items()}
        yield from _texts(next((fields[key] for key in Columns().text_keys if key in fields), None))
    elif isinstance(value, list):
        texts = [text for part in value for text in _texts(part)]
        # A formatted message is a list of its spans, some of which have a type, such as "bold".
        spans = _objects(value)
        is_message = spans and all(
            {"type", "text"} <= span.keys() and len(span) < 4 for span in spans
        )
        yield from ["".join(texts)] if is_message else texts


def _pandas_rows(value: dict[str, Any]) -> list[Any]:
    """The rows of a table that is stored by column, by row number, or as a header and lists."""
    fields = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = [row for row in value["data"] if isinstance(row, list)]
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    if all(isinstance(field, dict) for field in fields):
        if all(map(str.isdigit, value)):
            return fields
        if all(field.keys() == fields[0].keys() for field in fields) and len(fields) > 1:
            numbers = filter(str.isdigit, fields[0])
            return [{name: value[name][number] for name in value} for number in numbers]
    lengths = {len(field) if isinstance(field, list) else 0 for field in fields}
    if len(lengths) == 1 and lengths != {0} and any(isinstance(f[0], str) for f in fields):
        return [dict(zip(value, row, strict=True)) for row in zip(*fields, strict=True)]
    return []


def _posts(page: dict[str, Any], columns: Columns, depth: int) -> list[Any]:
    """The posts that are listed within an object that has no author, and so is no post itself."""
    if not depth or not _keys(page).isdisjoint(columns.author_keys):
        return []
    lists = [_objects(field) for field in page.values() if isinstance(field, list)]
    for objects in lists:
        keys = {key for item in objects[:_ITEMS_TRIED] for key in _keys(item)}
        if not keys.isdisjoint(columns.author_keys) and not keys.isdisjoint(columns.text_keys):
            return objects
    inner_pages = _objects(page.values()) + [item for objects in lists for item in objects]
    return [post for inner in inner_pages for post in _posts(inner, columns, depth - 1)]


def _objects(values: Iterable[Any]) -> list[dict[str, Any]]:
    return [value for value in values if isinstance(value, dict)]


def _keys(value: dict[str, Any], prefix: str = "", depth: int = _DEEPEST) -> set[str]:
    """The column keys of the fields that no list holds."""
    keys = set()
    for name, field in value.items():
        keys.add(column_key(prefix + name))
        if depth and isinstance(field, dict):
            keys |= _keys(field, f"{prefix}{name}.", depth - 1)
    return keys
