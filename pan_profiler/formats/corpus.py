"""A corpus, from a PAN folder or a table, with its truth where that is wanted."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from pan_profiler.core.authors import Author, text_length
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.options import ReadOptions, in_language
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.corpus import distinct, labelled_folder
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.formats.pan.tasks import TASKS, Label, Task, custom_task, label_named, task_for
from pan_profiler.formats.tables.authors import is_table, read_table

if TYPE_CHECKING:
    import pandas

_logger = logging.getLogger(__name__)
NO_TEXT = "holds no text at all (PAN 2014 and 2016 released their tweets as ids only)"


@dataclass(frozen=True)
class Corpus:
    """Authors with the task that their labels belong to, and what was left out in reading."""

    authors: Sequence[Author]
    task: Task
    warnings: tuple[str, ...] = ()

    @property
    def languages(self) -> list[str]:
        return sorted({author.lang for author in self.authors})

    @property
    def texts(self) -> list[Sequence[str]]:
        """`X` for an estimator: each author's texts."""
        return [author.documents for author in self.authors]

    def labels(self, name: str) -> list[str]:
        """`y` for an estimator: each author's value of one label."""
        if lacking := [author.id for author in self.authors if name not in author.labels]:
            raise DataError(f"no {name} is known for {listing(lacking, 'author')}")
        return [author.labels[name] for author in self.authors]

    def of(self, lang: str) -> list[Author]:
        return [author for author in self.authors if author.lang == lang]


Source: TypeAlias = "str | os.PathLike[str] | pandas.DataFrame | Corpus"


def as_sources(given: "Source | Iterable[Source]") -> list[Source]:
    """One input or several as a list, in which each path is a `Path`."""
    pandas = sys.modules.get("pandas")
    kinds = (str, os.PathLike, Corpus, *([pandas.DataFrame] if pandas else []))
    several = isinstance(given, Iterable) and not isinstance(given, kinds)
    sources = list(given) if several else [given]  # type: ignore[arg-type]
    if not sources or not all(isinstance(source, kinds) for source in sources):
        raise UsageError("an input is a path, a DataFrame or a Corpus, or a list of them")
    return [Path(s) if isinstance(s, str | os.PathLike) else s for s in sources]


def source_paths(sources: Iterable[Source]) -> list[Path]:
    """The inputs that are on disk."""
    return [Path(source) for source in sources if isinstance(source, str | os.PathLike)]


@contextmanager
def open_authors(
    sources: Sequence[Source], read_options: ReadOptions, skip: Collection[Path] = ()
) -> Iterator[Sequence[Entry]]:
    """The authors to be profiled, whose texts can be read until the block ends."""
    yield [
        Entry.of_file(author)
        if isinstance(author, AuthorFile)
        else Entry(
            author.id, author.lang, text_length(author.documents), partial(list, author.documents)
        )
        for source in sources
        for author in (
            source.authors
            if isinstance(source, Corpus)
            else open_input(Path(source), read_options, skip)
        )
    ]


def open_input(
    path: Path, read_options: ReadOptions, skip: Collection[Path] = ()
) -> Sequence[Author] | Sequence[AuthorFile]:
    """The authors to be profiled. Those in files are not read yet, and no truth is."""
    if is_table(path):
        authors, _ = read_table(
            path, read_options.columns, None, read_options.encoding, read_options.lang
        )
        return in_language(path, authors, read_options)
    return distinct(in_language(path, folders.find_authors(path, skip), read_options))


def read_corpora(sources: Sequence[Source], read_options: ReadOptions) -> Corpus:
    """The authors that have both texts and truth, from one corpus or several."""
    if len(sources) == 1 and isinstance(sources[0], Corpus):
        return sources[0]
    paths = source_paths(sources)
    if twice := [str(p) for p, times in Counter(p.resolve() for p in paths).items() if times > 1]:
        raise DataError(f"{twice[0]}: given twice")
    authors: list[Author] = []
    labels: list[Label] = []
    warnings: list[str] = []
    for path, name in zip(paths, corpus_names(paths), strict=True):
        if is_table(path):
            own, columns = _labelled_table(path, read_options, warnings.append)
        else:
            own, columns = labelled_folder(path, read_options, warnings.append)
        if not any(document.strip() for author in own for document in author.documents):
            raise DataError(f"{path}: {NO_TEXT}")
        authors += sorted((replace(a, corpus=name) for a in own), key=lambda a: (a.lang, a.id))
        labels += columns
    for warning in warnings:
        _logger.warning(warning)
    task = chosen_task(labels, {author.lang for author in authors}, read_options)
    kept = [
        replace(a, labels={k: v for k, v in a.labels.items() if k in task.names}) for a in authors
    ]
    return Corpus([author for author in kept if author.labels], task, tuple(warnings))


def read_unlabelled(paths: Sequence[Path], read_options: ReadOptions) -> Corpus:
    """Every author's texts, and no truth."""
    authors = [
        Author(entry.id, entry.lang, entry.documents, corpus=name)
        for path, name in zip(paths, corpus_names(paths), strict=True)
        for entry in open_input(path, read_options)
    ]
    return Corpus(authors, custom_task([]))


def chosen_task(labels: Iterable[Label], langs: Collection[str], read_options: ReadOptions) -> Task:
    """The task of these truth columns, cut down to the labels that were asked for."""
    distinct = {label.name: label for label in labels}
    if len(distinct) > 1 and distinct.get("gender") in TASKS["pan18"].labels:
        # A lone column of genders is PAN 2018's, but not beside another corpus's labels.
        distinct["gender"] = label_named("gender")
    task = (
        TASKS[read_options.task] if read_options.task else task_for(list(distinct.values()), langs)
    )
    wanted = {label_named(name).name for name in read_options.labels} or set(distinct)
    return replace(task, labels=tuple(label for label in task.labels if label.name in wanted))


def corpus_names(paths: Sequence[Path]) -> list[str]:
    """Short names that tell the corpora apart, and show nothing of the folders above them."""
    names: list[str] = []
    for path in (Path(os.path.abspath(path)) for path in paths):
        own = f"{path.parent.name}/{path.name}" if path.name in LANGUAGE_CODES else path.name
        names.append(own if own not in names else f"{own} ({len(names) + 1})")
    return names


def _labelled_table(
    path: Path, read_options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    names = read_options.labels or (TASKS[read_options.task].names if read_options.task else ())
    authors, labels = read_table(
        path, read_options.columns, names, read_options.encoding, read_options.lang
    )
    authors = in_language(path, authors, read_options)
    if unlabelled := [author.id for author in authors if not author.labels]:
        warn(f"{path}: left out for lack of labels: {listing(unlabelled, 'author')}")
    return authors, labels
