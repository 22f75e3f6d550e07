"""Tables, DataFrames and folders of text files, as authors to profile or to train on."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.detection import with_languages
from pan_profiler.formats.entries import UNKNOWN_LANGUAGE, Entry
from pan_profiler.formats.languages import stated_language
from pan_profiler.formats.options import ReadOptions, of_chosen_language
from pan_profiler.formats.pan.labels import Label, label_named
from pan_profiler.formats.pan.truth import Truth, collect
from pan_profiler.formats.pan.truth_columns import unknown_value
from pan_profiler.formats.pan.truth_rows import without_totals
from pan_profiler.formats.tables.authors import TableAuthor, TableAuthors, merged, read_authors
from pan_profiler.formats.tables.reader import TableSource, is_pan_truth, open_table, source_name
from pan_profiler.formats.tables.spool import SpooledTexts
from pan_profiler.formats.tables.text_folder import text_folder_truth

_logger = logging.getLogger(__name__)
_LEAST_SHARE = 0.05  # A language that is detected in fewer authors is a stray, not a corpus.


def table_entries(
    sources: Sequence[TableSource], read_options: ReadOptions, folder: Path
) -> list[Entry]:
    """The authors of all these tables. Their texts are kept in `folder`."""
    tables = [
        _read(source, read_options, False, folder / str(index))
        for index, source in enumerate(sources)
    ]
    name = ", ".join(map(source_name, sources))
    return with_languages(_entries(name, merged(tables), read_options), read_options)


def labelled_table(
    source: TableSource, read_options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    """The authors with their texts and labels, and the label columns."""
    name = source_name(source)
    is_folder = isinstance(source, Path) and source.is_dir()
    # Whoever trains a model says what its language is, even one that the detector does not know.
    read_options = replace(read_options, check_language=False, group_column=None)
    with TemporaryDirectory(prefix="pan-profiler-") as folder:
        table = _read(source, read_options, not is_folder, Path(folder, "texts"))
        if is_folder:
            truth = text_folder_truth(source, table.authors, read_options)
        else:
            truth = _truth(name, table, read_options)
        stated = _entries(name, table.authors, read_options)
        entries = with_languages(stated, read_options)
        authors = [Author(e.id, e.lang, e.documents, truth.authors.get(e.id, {})) for e in entries]
    langs = {entry.lang for entry in stated} | _common_languages(authors)
    if strays := [author.id for author in authors if author.lang not in langs]:
        if len(strays) == len(authors):
            raise DataError(f"{name}: its language cannot be told; name it with --lang")
        who = listing(strays, "author")
        warn(f"{name}: left out for an unknown or rare language: {who}; --lang keeps them")
    if unlabelled := [author.id for author in authors if not author.labels]:
        warn(f"{name}: left out for lack of labels: {listing(unlabelled, 'author')}")
    return [author for author in authors if author.lang in langs], truth.labels


def table_labels(
    source: TableSource, read_options: ReadOptions
) -> tuple[list[Author], Sequence[Label]] | None:
    """As `labelled_table`, but no text is read, nor a language detected. None for PAN's truth."""
    name = source_name(source)
    if is_pan_truth(source, read_options.columns, read_options.encoding):
        return None
    table = _read(source, read_options, True, None)
    truth = _truth(name, table, read_options)
    authors = [
        Author(author_id, _language(author), (), truth.authors.get(author_id, {}))
        for author_id, author in table.authors.items()
    ]
    default = read_options.default_lang or ""
    return [
        replace(author, lang=read_options.lang or author.lang or default)
        for author in of_chosen_language(name, authors, read_options)
    ], truth.labels


def _read(
    source: TableSource, read_options: ReadOptions, labelled: bool, spool: Path | None
) -> TableAuthors:
    with open_table(source, read_options.columns, read_options.encoding) as table:
        return read_authors(table, read_options, labelled, spool)


def _entries(
    name: str, authors: Mapping[str, TableAuthor], read_options: ReadOptions
) -> list[Entry]:
    """An entry's language is the one that the table states, if any."""
    cells = {cell for author in authors.values() for cell in author.languages}
    if unknown := sorted(cell for cell in cells if stated_language(cell) is None):
        values = listing([repr(cell[:40]) for cell in unknown], "value")
        _logger.warning(f"{name}: passed over in the language column: {values}")
    entries = []
    for author_id, author in authors.items():
        lang = _language(author)
        for group, spans in author.spans.items():
            size = sum(size for *_, size in spans)
            entries.append(Entry(author_id, lang, size, SpooledTexts(spans), group=group))
    return of_chosen_language(name, entries, read_options)


def _common_languages(authors: Sequence[Author]) -> set[str]:
    counts = Counter(author.lang for author in authors if author.lang != UNKNOWN_LANGUAGE)
    return {lang for lang, count in counts.items() if count >= _LEAST_SHARE * len(authors)}


def _language(author: TableAuthor) -> str:
    """Exports give a language for each text, and `und` for some. This is the commonest real one."""
    langs: Counter[str] = Counter()
    for cell, count in author.languages.items():
        if lang := stated_language(cell):
            langs[lang] += count
    return max(langs, key=langs.__getitem__, default="")


def _truth(name: str, table: TableAuthors, read_options: ReadOptions) -> Truth:
    labels, rows = [], without_totals(name, table.label_rows)
    for column, label_name in enumerate(table.label_names, 1):
        values = {fields[column] for _, fields in rows}
        label = label_named(label_name, values, read_options.label_kinds.get(label_name))
        labels.append(label)
        if label_name == "gender" and not read_options.labels and not read_options.task:
            matches = cache(label.matches)
            for row, fields in rows:
                if not matches(fields[column]):
                    raise unknown_value(name, row, label.name, fields[column], "row")
    return Truth(tuple(labels), collect(name, labels, rows, "row"))
