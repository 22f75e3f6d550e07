"""CSV, TSV and JSON Lines tables with a text per row, as spreadsheets and exports write them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from pan_profiler.authors import Author, is_id
from pan_profiler.errors import DataError
from pan_profiler.formats.author_xml import LARGEST_FILE
from pan_profiler.formats.files import read_text
from pan_profiler.formats.languages import LANGUAGE_NAMES, language_code
from pan_profiler.formats.tasks import PAN_LABELS, Label, label_named
from pan_profiler.formats.truth import ID_COLUMNS, TITLE_LINES, collect, column_name, unknown_value

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".jsonl", ".ndjson", ".json")
_TEXT_COLUMNS = ("full_text", "text", "tweet", "document", "content", "body", "message", "post")
_LANGUAGE_COLUMNS = ("lang", "language")
_Row = tuple[int, dict[str, str]]


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns, where they are not the usual ones."""

    author: str | None = None
    text: str | None = None
    lang: str | None = None

    def choices(self) -> dict[str, Sequence[str]]:
        usual = {"author": ID_COLUMNS, "text": _TEXT_COLUMNS, "lang": _LANGUAGE_COLUMNS}
        given = {role: getattr(self, role) for role in usual}
        return {role: [column_name(name)] if name else usual[role] for role, name in given.items()}


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def has_text_column(path: Path, columns: Columns, encoding: str | None) -> bool:
    """Whether a file is a table of texts, rather than a truth file with commas."""
    choices = columns.choices()
    *_, header = _header(read_text(path, encoding), choices)
    return _is_json(path) or any(name in header for name in choices["text"])


def read_table(
    path: Path,
    columns: Columns,
    names: Sequence[str] | None,
    encoding: str | None,
    lang: str | None,
) -> tuple[list[Author], tuple[Label, ...]]:
    """The authors and their labels: those in `names`, any of PAN's if it is empty, none if None."""
    text, choices = read_text(path, encoding), columns.choices()
    rows = list(_json_rows(path, text) if _is_json(path) else _csv_rows(path, text, choices))
    if not rows:
        raise DataError(f"{path}: has no row of data")
    header = list(dict.fromkeys(name for _, row in rows for name in row))
    found = {role: next((n for n in own if n in header), "") for role, own in choices.items()}
    for role, own in choices.items():
        if not found[role] and (role != "lang" or columns.lang):
            raise _missing(path, own[0], header, f"name it with --{role}-column")
    if found["author"] == "id" and not columns.author:
        _check_not_text_ids(path, rows, header)
    labels = {} if names is None else _labels(path, rows, header, names)
    documents: dict[str, list[str]] = {}
    langs: dict[str, Counter[str]] = {}
    truth = []
    for line, row in rows:
        author = _author(f"{path}, line {line}", row.get(found["author"], "").strip())
        documents.setdefault(author, []).append(row.get(found["text"], ""))
        langs.setdefault(author, Counter())[row.get(found["lang"], "").strip()] += 1
        truth.append((line, [author, *(row.get(name, "").strip() for name in labels)]))
    known = collect(path, list(labels.values()), truth)
    authors = [
        Author(name, _language(path, langs[name], lang), own, known[name])
        for name, own in documents.items()
    ]
    return authors, tuple(labels.values())


def _is_json(path: Path) -> bool:
    return "json" in path.suffix.lower()


def _author(where: str, name: str) -> str:
    if not is_id(name):
        raise DataError(f"{where}: the author {name!r} is empty or has a control character")
    if re.fullmatch(r"\d[.,]\d+E\+\d\d", name):
        raise DataError(f"{where}: a spreadsheet rounded the id {name}; export that column as text")
    return name


def _check_not_text_ids(path: Path, rows: list[_Row], header: list[str]) -> None:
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
    path: Path, rows: list[_Row], header: list[str], names: Sequence[str]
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
        for line, row in rows:
            if not gender.matches(value := row.get("gender", "")):
                raise unknown_value(path, line, gender.name, value)
    return labels


def _missing(path: Path, name: str, header: Sequence[str], advice: str) -> DataError:
    listed = ", ".join(column[:40] for column in header[:40])
    return DataError(f"{path}: has no {name} column, only {listed}; {advice}")


def _csv_rows(path: Path, text: str, choices: dict[str, Sequence[str]]) -> Iterator[_Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    skipped, delimiter, header = _header(text, choices)
    for name in {name for name in header if name and header.count(name) > 1}:
        if name in PAN_LABELS or any(name in own for own in choices.values()):
            raise DataError(f"{path}: has two columns named {name}")
    # Some programs write TSV with no quoting, so that a text may open with a quotation mark.
    lines = list(islice(io.StringIO(text, newline=None), skipped, None))
    literal = delimiter == "\t" and _unquoted(lines, len(header))
    quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = skipped + 1
    try:
        for fields in reader:
            filled = [field for field in fields if field.strip(" \x1a")]
            if any(field.strip() for field in fields[len(header) :]):
                raise csv.Error(f"{len(fields)} fields under {len(header)} column names")
            if len(filled) == len(fields) == 1 < len(header):
                raise csv.Error(f"1 field under {len(header)} column names")
            if filled and [column_name(field) for field in fields] != header:
                yield line, {n: f for n, f in zip_longest(header, fields, fillvalue="") if n}
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        advice = "put quotation marks round the text, and double those within it"
        raise DataError(f"{path}, line {line}: {error}; {advice}") from None


def _header(text: str, choices: dict[str, Sequence[str]]) -> tuple[int, str, list[str]]:
    """The line, delimiter and names of the header: the likeliest among the first few lines."""
    candidates = [
        (number, delimiter, [column_name(field) for field in fields])
        for number, line in enumerate(islice(io.StringIO(text, newline=None), TITLE_LINES), 1)
        for delimiter in ",\t;|"
        for fields in csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
    ]

    def likelihood(candidate: tuple[int, str, list[str]]) -> tuple[int, bool, int, int]:
        number, _, names = candidate
        roles = sum(any(name in names for name in own) for own in choices.values())
        return roles, sum(map(bool, names)) > 1, -number, len(names)

    return max(candidates, key=likelihood, default=(0, ",", []))


def _unquoted(lines: Sequence[str], width: int) -> bool:
    """Whether each line is a whole row, and some field's quotation marks break the rules of CSV."""
    rows = [line.rstrip("\n").split("\t") for line in lines if line.strip()]
    opened = (field for row in rows for field in row if field.startswith('"'))
    whole = all(len(row) == width for row in rows)
    return whole and any(not re.fullmatch(r'"(?:[^"]|"")*+"', field) for field in opened)


def _json_rows(path: Path, text: str) -> Iterator[_Row]:
    array = text.lstrip().startswith("[")
    for line, source in enumerate([text] if array else io.StringIO(text, newline=None), 1):
        if not source.strip():
            continue
        try:
            # Numbers stay as they are written, since ids are text.
            value = json.loads(source, parse_int=str, parse_float=str, strict=False)
        except json.JSONDecodeError as error:
            where = f"{path}, line {line + error.lineno - 1 if array else line}"
            raise DataError(f"{where}: not one JSON object to a line ({error.msg})") from None
        except RecursionError:
            raise DataError(f"{path}, line {line}: nested too deeply") from None
        for record in value if array else [value]:
            if not isinstance(record, dict):
                raise DataError(f"{path}, line {line}: not a JSON object")
            yield line, dict(_flat(record))


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Fields one level down are named as in `user.id`, and a list of texts is one text."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from () if prefix else _flat(value, f"{key}.")
        else:
            parts = value if isinstance(value, list) else [value]
            yield column_name(prefix + key), "\n".join(str(p) for p in parts if p is not None)
