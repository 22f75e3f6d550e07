"""Authors and their labels from a table with one text per row."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from pan_profiler.core.authors import Author, is_id
from pan_profiler.core.errors import DataError
from pan_profiler.formats.languages import LANGUAGE_NAMES, language_code
from pan_profiler.formats.pan.tasks import PAN_LABELS, Label, label_named
from pan_profiler.formats.pan.truth import collect, unknown_value
from pan_profiler.formats.tables.columns import Columns
from pan_profiler.formats.tables.rows import Row, table_rows

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".jsonl", ".ndjson", ".json")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def read_table(
    path: Path,
    columns: Columns,
    names: Sequence[str] | None,
    encoding: str | None,
    lang: str | None,
) -> tuple[list[Author], tuple[Label, ...]]:
    """The authors and their labels: those in `names`, any of PAN's if it is empty, none if None."""
    rows, choices = table_rows(path, columns, encoding), columns.choices()
    if not rows:
        raise DataError(f"{path}: has no row of data")
    header = list(dict.fromkeys(chain.from_iterable(row for _, row in rows)))
    found = {role: next((n for n in own if n in header), "") for role, own in choices.items()}
    for role, own in choices.items():
        if not found[role] and (role != "lang" or columns.lang):
            raise _missing(path, own[0], header, f"name it with --{role}-column")
    if found["author"] == "id" and not columns.author:
        _check_not_text_ids(path, rows, header)
    labels = {} if names is None else _labels(path, rows, header, names)
    documents: dict[str, list[str]] = {}
    langs: dict[str, Counter[str]] = {}
    first_lines: dict[tuple[str, ...], int] = {}
    for line, row in rows:
        author = row.get(found["author"], "").strip()
        if author not in documents:
            _check_id(f"{path}, line {line}", author)
            documents[author], langs[author] = [], Counter()
        documents[author].append(row.get(found["text"], ""))
        langs[author][row.get(found["lang"], "").strip()] += 1
        first_lines.setdefault((author, *[row.get(name, "").strip() for name in labels]), line)
    truth = [(line, list(fields)) for fields, line in first_lines.items()]
    known = collect(path, list(labels.values()), truth)
    authors = [
        Author(name, _language(path, langs[name], lang), own, known[name])
        for name, own in documents.items()
    ]
    return authors, tuple(labels.values())


def _check_id(where: str, name: str) -> None:
    if not is_id(name):
        raise DataError(f"{where}: the author {name!r} is empty or has a control character")
    if re.fullmatch(r"\d[.,]\d+E\+\d\d", name):
        raise DataError(f"{where}: a spreadsheet rounded the id {name}; export that column as text")


def _check_not_text_ids(path: Path, rows: list[Row], header: list[str]) -> None:
    """An `id` that never repeats may be the text's, if some other column looks like a person's."""
    persons = [name for name in header if re.search("user|author|name|account", name)]
    if persons and len({row.get("id") for _, row in rows}) == len(rows) > 1:
        raise DataError(
            f"{path}: the author may be id or {persons[0]}; say which with --author-column"
        )


def _language(path: Path, given: Counter[str], chosen: str | None) -> str:
    """Exports give a language per text, `und` for some. An author's is the commonest real one."""
    for value, _ in given.most_common():
        code = LANGUAGE_NAMES.get(value.lower()) or language_code(value)
        if value and not code and not chosen:
            raise DataError(f"{path}: {value!r} is not a language code; mend it, or give --lang")
        if code and not re.fullmatch("und|zxx|art|na|nan|q..", code):
            return code
    return ""


def _labels(
    path: Path, rows: list[Row], header: list[str], names: Sequence[str]
) -> dict[str, Label]:
    """The label in each label column."""
    usual = [name for name in header if name in PAN_LABELS]
    wanted = list(names) or [name for name in usual if name != "age" or "age_group" not in usual]
    for name in wanted or ["label"]:
        if name not in header or not wanted:
            raise _missing(path, name, header, "name the label columns with --labels")
    labels = {
        name: label_named(name, {row.get(name, "").strip() for _, row in rows}) for name in wanted
    }
    if not names and (gender := labels.get("gender")):
        matches = cache(gender.matches)
        for line, row in rows:
            if not matches(value := row.get("gender", "")):
                raise unknown_value(path, line, gender.name, value)
    return labels


def _missing(path: Path, name: str, header: Sequence[str], advice: str) -> DataError:
    listed = ", ".join(column[:40] for column in header[:40])
    return DataError(f"{path}: has no {name} column, only {listed}; {advice}")
