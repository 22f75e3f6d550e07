"""Truth files: an author's id and labels on each line."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pan_profiler.errors import DataError
from pan_profiler.formats.files import read_text
from pan_profiler.formats.tasks import PAN_LABELS, SELF_EVIDENT, TASKS, Label, Task, label_named

# In order of preference: in an export of tweets, `id` is the tweet's.
ID_COLUMNS = (
    *("author", "author_id", "authorid", "author.id", "user", "user_id", "userid", "user.id"),
    *("username", "user_name", "screen_name", "user.username", "user.screen_name"),
    *("author.username", "author_name", "handle", "id"),
)
TITLE_LINES = 10  # How far down a header is looked for.
_SEPARATORS = (":::", "\t", ";", ",")
_Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Truth:
    """`labels` are the columns. An author lacks a label whose value is unknown."""

    labels: tuple[Label, ...]
    authors: dict[str, dict[str, str]]


def column_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def read_truth(
    path: Path, task: Task | None = None, names: Sequence[str] = (), encoding: str | None = None
) -> Truth:
    """The columns are the task's, else told from their values or header, else those in `names`."""
    known = {*names, *(name for own in TASKS.values() for name in own.names)}
    header, rows = _table(path, read_text(path, encoding), known)
    if not rows:
        raise DataError(f"{path}: lists no author")
    if at := next((header.index(name) for name in ID_COLUMNS if name in header), 0):
        for fields in (header, *(fields for _, fields in rows)):
            fields.insert(0, fields.pop(at))
    if known.intersection(header):
        # Beside columns that the header names as labels, one of remarks is not a label.
        kept = [0, *(at for at in range(1, len(header)) if _is_label(header, rows, at, known))]
        header = [header[at] for at in kept]
        rows = [(line, [fields[at] for at in kept]) for line, fields in rows]
    labels = _labels(path, rows, header[1:], task, names)
    return Truth(labels, collect(path, labels, rows))


def collect(path: Path, labels: Sequence[Label], rows: Iterable[_Row]) -> dict[str, dict[str, str]]:
    """Each author's labels, from numbered rows of an id and values. Repeats must agree."""
    authors: dict[str, dict[str, str]] = {}
    for line, (author, *values) in rows:
        if not author:
            raise DataError(f"{path}, line {line}: the author's id is empty")
        own = authors.setdefault(author, {})
        for label, given in zip(labels, values, strict=True):
            if label.numeric and not label.matches(given):
                raise DataError(f"{path}, line {line}: {label.name} is {given!r}, not a number")
            if (value := label.spell(given)) and own.setdefault(label.name, value) != value:
                raise DataError(
                    f"{path}, line {line}: {author} has the {label.name} {value} here, "
                    f"but {own[label.name]} on an earlier line"
                )
    return authors


def unknown_value(path: Path, line: int, label: str, value: str) -> DataError:
    return DataError(
        f"{path}, line {line}: {value!r} is not a known {label}; "
        "mend it, or name the label columns with --labels to allow any value"
    )


def match_ids(ids: Iterable[str], listed: Iterable[str]) -> dict[str, str]:
    """For each id, the listed one that it means: itself, else in another case or with `.xml`."""
    exact = set(listed)
    ids = list(ids)
    loose = {name.lower().removesuffix(".xml"): name for name in sorted(exact.difference(ids))}
    pairs = ((name, name if name in exact else loose.pop(name.lower(), None)) for name in ids)
    return {name: match for name, match in pairs if match is not None}


def _is_label(header: list[str], rows: list[_Row], at: int, known: set[str]) -> bool:
    values = {fields[at] for _, fields in rows} - {""}
    evident = any(2 * sum(map(label.matches, values)) > len(values) for label in SELF_EVIDENT)
    return header[at] in known or evident


def _table(path: Path, text: str, known: set[str]) -> tuple[list[str], list[_Row]]:
    """The header, which may be absent or stand under a title, and the rows below it."""
    lines = list(enumerate(re.split(r"\r\n?|\n", text), 1))
    lines = [(n, line) for n, line in lines if line.strip(' \t;,:"\x1a') and line[:4] != "sep="]
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for _, line in lines))
    rows = []
    for number, line in lines:
        try:
            fields = _fields(line, separator)
        except csv.Error as error:
            raise DataError(f"{path}, line {number}: {error}") from None
        rows.append((number, [field.strip().strip('"') for field in fields]))
    headers = [at for at, (_, fields) in enumerate(rows[:TITLE_LINES]) if _is_header(fields, known)]
    # A line of data may look like a header, as when an author is called "user". But the lines of
    # a title, unlike data, do not fill the columns.
    titled = headers and all(sum(map(bool, f)) < len(rows[-1][1]) for _, f in rows[: headers[0]])
    rows = rows[headers[0] :] if titled else rows
    while rows and all(len(fields) > 1 and not fields[-1] for _, fields in rows):
        rows = [(number, fields[:-1]) for number, fields in rows]
    for number, fields in rows:
        if len(fields) < 2:
            raise DataError(f"{path}, line {number}: expected an id and labels, as in ID:::female")
        if len(fields) != len(rows[0][1]):
            raise DataError(
                f"{path}, line {number}: {len(fields)} fields, "
                f"but line {rows[0][0]} has {len(rows[0][1])}"
            )
    return ([column_name(field) for field in rows[0][1]], rows[1:]) if titled else ([], rows)


def _is_header(fields: list[str], known: set[str]) -> bool:
    first, *rest = map(column_name, fields or [""])
    return any(rest) and (first in ID_COLUMNS or not known.isdisjoint([first, *rest]))


def _fields(line: str, separator: str) -> list[str]:
    if len(separator) > 1:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _labels(
    path: Path, rows: list[_Row], header: list[str], task: Task | None, names: Sequence[str]
) -> tuple[Label, ...]:
    columns = [set(column) for column in zip(*(fields[1:] for _, fields in rows), strict=True)]
    layouts = [own.labels for own in ([task] if task else TASKS.values())]
    layouts = [labels for labels in layouts if len(labels) == len(columns)]
    # Gender, variety and age are told wherever they stand, and alone.
    evident = task.labels if task else SELF_EVIDENT
    guessed = tuple(max(evident, key=lambda x: sum(map(x.matches, own))) for own in columns)
    if len({label.name for label in guessed}) == len(columns):
        layouts.append(guessed)
    # A header that names a label outranks whatever its values look like.
    by_name = PAN_LABELS | {label.name: label for label in (task.labels if task else ())}
    if header and all(name in by_name for name in header):
        layouts.append(tuple(by_name[name] for name in header))
    named = {at: by_name[name].name for at, name in enumerate(header) if name in by_name}
    layouts = [own for own in layouts if all(own[at].name == name for at, name in named.items())]
    misfits = [_misfits(labels, rows) for labels in layouts]
    for labels, wrong in zip(layouts, misfits, strict=True):
        if not wrong and {label.name for label in labels} >= {label_named(n).name for n in names}:
            return labels
    wrong = min(misfits, key=len, default=[])
    slips = 0 < len(wrong) <= len(rows) / 2
    given = header if header and set(header).issuperset(names) else names
    if len(set(given)) == len(given) == len(columns) and not task and (names or not slips):
        return tuple(map(label_named, given, columns))
    if wrong and (task or slips):
        raise unknown_value(path, *wrong[0])
    if not all(misfits):
        found = ", ".join(label.name for label in layouts[misfits.index([])])
        raise DataError(f"{path}: has the labels {found}, not {', '.join(names)}")
    if task:
        raise DataError(
            f"{path}: has {len(columns)} labels, but {task.name} has {', '.join(task.names)}"
        )
    raise DataError(f"{path}: its labels are those of no PAN task; name each of them with --labels")


def _misfits(labels: Sequence[Label], rows: list[_Row]) -> list[tuple[int, str, str]]:
    return [
        (line, label.name, value)
        for line, fields in rows
        for label, value in zip(labels, fields[1:], strict=True)
        if not label.matches(value)
    ]
