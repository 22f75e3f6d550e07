"""Reading any input: a PAN folder, a table, a folder of text files, a DataFrame or a corpus."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadOptions, in_language
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.corpus import distinct, labelled_folder
from pan_profiler.formats.pan.labels import Label, label_named
from pan_profiler.formats.pan.task_choice import choose_task
from pan_profiler.formats.pan.tasks import custom_task
from pan_profiler.formats.sources import (
    Source,
    as_sources,
    corpus_names,
    distinct_sources,
    is_pan,
)
from pan_profiler.formats.tables.corpus import labelled_table, table_entries, table_labels

_logger = logging.getLogger(__name__)
NO_TEXT = "holds no text at all (PAN 2014 and 2016 released their tweets as ids only)"


@contextmanager
def open_authors(
    sources: Sequence[Source], read_options: ReadOptions, skip: Collection[Path] = ()
) -> Iterator[Sequence[Entry]]:
    """The authors to be profiled, whose texts can be read until the block ends. No truth is read.

    The folders in `skip` hold no authors, though they may lie within an input.
    """
    entries: list[Entry] = []
    files, tables = [], []
    for source in distinct_sources(sources):
        if isinstance(source, Corpus):
            for author in in_language("corpus", source.authors, read_options):
                note = source.notes.get((author.lang, author.id), "")
                entries.append(Entry.of_author(author, note))
        elif isinstance(source, Path) and is_pan(source, skip):
            files += in_language(source, folders.find_authors(source, skip), read_options)
        else:
            tables.append(source)
    entries += map(Entry.of_file, distinct(files))
    if entries and read_options.group_column:
        raise DataError(f"only a table has columns, such as {read_options.group_column}")
    with ExitStack() as stack:
        if tables:
            folder = stack.enter_context(TemporaryDirectory(prefix="pan-profiler-"))
            entries += table_entries(tables, read_options, Path(folder))
        for (_, author_id, _), times in Counter((e.lang, e.id, e.group) for e in entries).items():
            if times > 1:
                raise DataError(f"two inputs have the id {author_id}: take one at a time")
        yield entries


def read_corpora(sources: Sequence[Source], read_options: ReadOptions) -> Corpus:
    """The authors that have both texts and truth, from one corpus or several."""
    sources = distinct_sources(sources)
    authors: list[Author] = []
    labels: list[Label] = []
    empty_columns: list[Label] = []
    warnings: list[str] = []
    for source, name in zip(sources, corpus_names(sources), strict=True):
        if isinstance(source, Corpus):
            if len(sources) == 1 and source.task.labels and _has_no_choice(read_options):
                return source
            members, columns = _labelled_corpus(source, read_options)
            # Alone, a corpus that was read from several keeps them apart.
            authors += (replace(a, corpus=name) if len(sources) > 1 else a for a in members)
        else:
            members, columns = _labelled(source, read_options, warnings.append)
            members.sort(key=lambda author: (author.lang, author.id))
            authors += (replace(author, corpus=name) for author in members)
        if not any(text.strip() for author in members for text in author.documents):
            raise DataError(f"{source if isinstance(source, Path) else name}: {NO_TEXT}")
        filled = {label_name for author in members for label_name in author.labels}
        for label in columns:
            (labels if label.name in filled else empty_columns).append(label)
    # An empty column says nothing of its label's kind, where another corpus has values for it.
    names = {label.name for label in labels}
    labels += [label for label in empty_columns if label.name not in names]
    for warning in warnings:
        _logger.warning(warning)
    return _with_task(authors, labels, read_options, warnings)


def read_unlabelled(sources: Sequence[Source], read_options: ReadOptions) -> Corpus:
    """Every author's texts, and no truth."""
    authors = []
    notes: dict[tuple[str, str], str] = {}
    for source, name in zip(distinct_sources(sources), corpus_names(sources), strict=True):
        with open_authors([source], read_options) as entries:
            authors += [Author(e.id, e.lang, e.documents, corpus=name) for e in entries]
            notes |= {(entry.lang, entry.id): entry.note for entry in entries if entry.note}
    warnings = []
    for note in sorted(set(notes.values())):
        ids = [author_id for (_, author_id), other in notes.items() if other == note]
        warnings.append(f"{note}: {listing(ids, 'author')}, for whom no answer should be used")
        _logger.warning(warnings[-1])
    return Corpus(authors, custom_task([]), tuple(warnings), notes)


def read_table_truth(source: Source, read_options: ReadOptions) -> Corpus | None:
    """The labels in a table, without any texts; None for a truth file or a folder.

    An author whose language is given nowhere has the empty one.
    """
    (source,) = as_sources(source)
    if isinstance(source, Corpus):
        return read_corpora([source], read_options)
    labelled = table_labels(source, read_options)
    return labelled and _with_task(*labelled, read_options, [])


def _labelled(
    source: Source, read_options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    if isinstance(source, Path) and is_pan(source):
        return labelled_folder(source, read_options, warn)
    return labelled_table(source, read_options, warn)


def _has_no_choice(read_options: ReadOptions) -> bool:
    return not (read_options.lang or read_options.labels or read_options.task)


def _labelled_corpus(
    corpus: Corpus, read_options: ReadOptions
) -> tuple[list[Author], Sequence[Label]]:
    wanted = {label_named(name).name for name in read_options.labels}
    if not corpus.task.labels:
        raise DataError("the corpus has no labels; load it without truth=False")
    if missing := sorted(wanted.difference(corpus.task.names)):
        raise DataError(f"the corpus has {', '.join(corpus.task.names)}, but no {missing[0]}")
    labels = [
        label.as_kind(read_options.label_kinds.get(label.name)) for label in corpus.task.labels
    ]
    return in_language("corpus", corpus.authors, read_options), labels


def _with_task(
    authors: Sequence[Author],
    labels: Sequence[Label],
    read_options: ReadOptions,
    warnings: Sequence[str],
) -> Corpus:
    """The authors that have any of the chosen task's labels, with only those."""
    langs = {author.lang for author in authors}
    task = choose_task(labels, langs, read_options.task, read_options.labels)
    names = set(task.names)
    kept = []
    for author in authors:
        if values := {name: value for name, value in author.labels.items() if name in names}:
            kept.append(replace(author, labels=values))
    return Corpus(kept, task, tuple(warnings))
