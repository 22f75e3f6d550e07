"""Truth: each author's labels, from a truth file or from the names of the author files."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pan_profiler.core.authors import is_id
from pan_profiler.core.errors import DataError
from pan_profiler.formats.files import read_lines
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.file_names import author_id, parse_name
from pan_profiler.formats.pan.labels import SELF_EVIDENT, Label
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.formats.pan.truth_columns import TruthColumns, with_stated_kinds
from pan_profiler.formats.pan.truth_rows import Row, truth_rows, without_totals
from pan_profiler.formats.tables.ids import check_not_rounded, without_zero_fraction


@dataclass(frozen=True)
class Truth:
    """`labels` are the columns. An author lacks a label whose value is unknown."""

    labels: tuple[Label, ...]
    authors: dict[str, dict[str, str]]


def read_truth_file(path: Path, read_options: ReadOptions) -> Truth:
    """The columns are the task's, else told from their values or header, else the user's labels."""
    label_names = {*read_options.labels, *(name for task in TASKS.values() for name in task.names)}
    id_names = read_options.columns.id_names
    header, rows = truth_rows(path, read_lines(path, read_options.encoding), id_names, label_names)
    if not rows:
        raise DataError(f"{path}: lists no author")
    if header:
        id_column = _id_column(path, header, id_names, label_names)
        columns = [id_column, *_label_columns(header, rows, id_column, label_names)]
        if len(columns) == 1:
            raise DataError(f"{path}: has no column of labels beside {header[id_column]}")
        header = [header[column] for column in columns]
        rows = [(line, [fields[column] for column in columns]) for line, fields in rows]
    rows = without_totals(path, rows)
    check_not_rounded(str(path), [fields[0] for _, fields in rows])
    labels = TruthColumns(path, header[1:], rows).labels(read_options)
    return Truth(labels, collect(path, labels, rows))


def truth_in_names(
    folder: Path, file_names: Iterable[str], read_options: ReadOptions
) -> dict[str, Truth]:
    """By language, the truth in names such as `ID_en_20s_male.xml`. A test set's have none."""
    parsed = filter(None, (parse_name(Path(name).stem) for name in file_names))
    named = [name for name in parsed if name.gender or name.age]
    if not named:
        return {}
    tasks = [task for task in TASKS.values() if task.labels_in_names]
    ages = {name.age for name in named}
    layouts = [task.labels for task in tasks]
    fitting = [(gender, age) for gender, age in layouts if all(map(age.matches, ages))]
    if not fitting:
        years = " and ".join(task.title for task in tasks)
        raise DataError(f"{folder}: its file names mix the age groups of {years}")
    gender, age = fitting[0]
    if unknown := set(read_options.labels) - {gender.name, age.name, age.attribute}:
        raise DataError(f"{folder}: its file names give gender and age, not {min(unknown)}")
    rows: dict[str, list[Row]] = {}
    for number, name in enumerate(named, 1):
        rows.setdefault(name.lang, []).append((number, [name.id, name.gender, name.age]))
    labels = with_stated_kinds((gender, age), read_options)
    return {lang: Truth(labels, collect(folder, labels, rows[lang], "file")) for lang in rows}


def collect(
    path: Path | str, labels: Sequence[Label], rows: Iterable[Row], unit: str = "line"
) -> dict[str, dict[str, str]]:
    """Each author's labels, from numbered rows of an id and values. Repeats must agree."""
    authors: dict[str, dict[str, str]] = {}
    for line, (author, *values) in rows:
        if not author:
            raise DataError(f"{path}, {unit} {line}: the author's id is empty")
        author_labels = authors.setdefault(author, {})
        for label, given in zip(labels, values, strict=True):
            value = label.spell(given)
            if not value:
                continue
            if problem := _problem(label, given):
                raise DataError(f"{path}, {unit} {line}: {label.name} is {given!r}, {problem}")
            if author_labels.setdefault(label.name, value) != value:
                raise DataError(
                    f"{path}, {unit} {line}: {author} has the {label.name} {value} here, "
                    f"but {author_labels[label.name]} on an earlier {unit}"
                )
    return authors


def match_ids(ids: Iterable[str], listed: Iterable[str]) -> dict[str, str]:
    """For each id, the listed one that it means: itself, else another spelling of it."""
    ids, listed = list(ids), set(listed)
    spare = {_plain_id(name): name for name in sorted(listed - {*ids})}
    matches = {}
    for name in ids:
        if name in listed:
            matches[name] = name
        elif _plain_id(name) in spare:
            matches[name] = spare.pop(_plain_id(name))
    return matches


def _plain_id(name: str) -> str:
    """What an id shares with itself in another case, as a file's name, or written as 12345.0."""
    return without_zero_fraction(author_id(name.lower().removesuffix(".xml")))


def _problem(label: Label, value: str) -> str:
    if not is_id(label.spell(value)):
        return "which has a control character; a run cannot carry one, so take it out"
    if label.numeric and not label.matches(value):
        return f"not a number; mend it, or give --labels {label.name}:class"
    return ""


def _id_column(
    path: Path, header: Sequence[str], id_names: Sequence[str], label_names: Collection[str]
) -> int:
    """The one with a known name, else the first that is not a label's."""
    known = [name for name in id_names if name in header]
    if not (names := known or [name for name in header if name not in label_names]):
        raise DataError(f"{path}: has only labels, and no column of ids")
    return header.index(names[0])


def _label_columns(
    header: Sequence[str], rows: Sequence[Row], id_column: int, label_names: Collection[str]
) -> list[int]:
    others = [column for column in range(len(header)) if column != id_column]
    if id_column > 0 and not header[0]:  # pandas and R put the rows' numbers there.
        others.remove(0)
    if any(name in label_names for name in header):
        # Beside columns that the header names as labels, one of remarks is not a label.
        others = [
            column
            for column in others
            if header[column] in label_names or _self_evident({row[column] for _, row in rows})
        ]
    return others


def _self_evident(values: set[str]) -> bool:
    """Whether most of them are the values of a label that needs no header."""
    values = values - {""}
    return any(sum(map(label.matches, values)) > len(values) / 2 for label in SELF_EVIDENT)
