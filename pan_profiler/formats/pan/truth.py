"""Truth files: an author's id and labels on each line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.files import read_lines
from pan_profiler.formats.pan.tasks import PAN_LABELS, SELF_EVIDENT, TASKS, Label, Task, label_named
from pan_profiler.formats.pan.truth_rows import Row, truth_rows
from pan_profiler.formats.tables.columns import ID_COLUMNS


@dataclass(frozen=True)
class Truth:
    """`labels` are the columns. An author lacks a label whose value is unknown."""

    labels: tuple[Label, ...]
    authors: dict[str, dict[str, str]]


def read_truth(
    path: Path, task: Task | None = None, names: Sequence[str] = (), encoding: str | None = None
) -> Truth:
    """The columns are the task's, else told from their values or header, else those in `names`."""
    known = {*names, *(name for own in TASKS.values() for name in own.names)}
    header, rows = truth_rows(path, read_lines(path, encoding), known)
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


def collect(path: Path, labels: Sequence[Label], rows: Iterable[Row]) -> dict[str, dict[str, str]]:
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


def _is_label(header: list[str], rows: list[Row], at: int, known: set[str]) -> bool:
    values = {fields[at] for _, fields in rows} - {""}
    evident = any(2 * sum(map(label.matches, values)) > len(values) for label in SELF_EVIDENT)
    return header[at] in known or evident


def _labels(
    path: Path, rows: list[Row], header: list[str], task: Task | None, names: Sequence[str]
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


def _misfits(labels: Sequence[Label], rows: list[Row]) -> list[tuple[int, str, str]]:
    tests = [(label.name, cache(label.matches)) for label in labels]
    return [
        (line, name, value)
        for line, fields in rows
        for (name, matches), value in zip(tests, fields[1:], strict=True)
        if not matches(value)
    ]
