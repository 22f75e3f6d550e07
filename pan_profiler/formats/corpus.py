"""A corpus, from a PAN folder or a table, with its truth where that is wanted."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pan_profiler.authors import Author
from pan_profiler.errors import DataError, listing
from pan_profiler.formats import folders
from pan_profiler.formats.columns import Columns
from pan_profiler.formats.folders import AuthorFile
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.tables import is_table, read_table
from pan_profiler.formats.tasks import TASKS, Label, Task, custom_task, label_named, task_for
from pan_profiler.formats.truth import match_ids, read_truth

Entry = TypeVar("Entry", Author, AuthorFile)
NO_TEXT = "holds no text at all (PAN 2014 and 2016 released their tweets as ids only)"


@dataclass(frozen=True)
class Reading:
    """How to read an input.

    `lang` picks one language of several, and otherwise sets the language of every author.
    `default_lang` is only for authors whose language is given nowhere.
    """

    lang: str | None = None
    default_lang: str | None = None
    task: str | None = None
    labels: tuple[str, ...] = ()
    encoding: str | None = None
    columns: Columns = field(default_factory=Columns)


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


def open_input(
    path: Path, reading: Reading, skip: Collection[Path] = ()
) -> Sequence[Author] | Sequence[AuthorFile]:
    """The authors to be profiled. Those in files are not read yet, and no truth is."""
    if is_table(path):
        authors, _ = read_table(path, reading.columns, None, reading.encoding, reading.lang)
        return _in_language(path, authors, reading)
    return _distinct(_in_language(path, folders.find_authors(path, skip), reading))


def read_corpora(paths: Sequence[Path], reading: Reading) -> Corpus:
    """The authors that have both texts and truth, from one corpus or several."""
    if twice := [str(p) for p, times in Counter(p.resolve() for p in paths).items() if times > 1]:
        raise DataError(f"{twice[0]}: given twice")
    authors: list[Author] = []
    labels: list[Label] = []
    warnings: list[str] = []
    for path, name in zip(paths, corpus_names(paths), strict=True):
        if is_table(path):
            own, columns = _labelled_table(path, reading, warnings.append)
        else:
            own, columns = _labelled_folder(path, reading, warnings.append)
        if not any(document.strip() for author in own for document in author.documents):
            raise DataError(f"{path}: {NO_TEXT}")
        authors += sorted((replace(a, corpus=name) for a in own), key=lambda a: (a.lang, a.id))
        labels += columns
    task = chosen_task(labels, {author.lang for author in authors}, reading)
    kept = [
        replace(a, labels={k: v for k, v in a.labels.items() if k in task.names}) for a in authors
    ]
    return Corpus([author for author in kept if author.labels], task, tuple(warnings))


def read_unlabelled(paths: Sequence[Path], reading: Reading) -> Corpus:
    """Every author's texts, and no truth."""
    authors = [
        Author(entry.id, entry.lang, entry.documents, corpus=name)
        for path, name in zip(paths, corpus_names(paths), strict=True)
        for entry in open_input(path, reading)
    ]
    return Corpus(authors, custom_task([]))


def chosen_task(labels: Iterable[Label], langs: Collection[str], reading: Reading) -> Task:
    """The task of these truth columns, cut down to the labels that were asked for."""
    distinct = {label.name: label for label in labels}
    if len(distinct) > 1 and distinct.get("gender") in TASKS["pan18"].labels:
        # A lone column of genders is PAN 2018's, but not beside another corpus's labels.
        distinct["gender"] = label_named("gender")
    task = TASKS[reading.task] if reading.task else task_for(list(distinct.values()), langs)
    wanted = {label_named(name).name for name in reading.labels} or set(distinct)
    return replace(task, labels=tuple(label for label in task.labels if label.name in wanted))


def corpus_names(paths: Sequence[Path]) -> list[str]:
    """Short names that tell the corpora apart, and show nothing of the folders above them."""
    names: list[str] = []
    for path in (Path(os.path.abspath(path)) for path in paths):
        own = f"{path.parent.name}/{path.name}" if path.name in LANGUAGE_CODES else path.name
        names.append(own if own not in names else f"{own} ({len(names) + 1})")
    return names


def _labelled_table(
    path: Path, reading: Reading, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    names = reading.labels or (TASKS[reading.task].names if reading.task else ())
    authors, labels = read_table(path, reading.columns, names, reading.encoding, reading.lang)
    authors = _in_language(path, authors, reading)
    if unlabelled := [author.id for author in authors if not author.labels]:
        warn(f"{path}: left out for lack of labels: {listing(unlabelled, 'author')}")
    return authors, labels


def _labelled_folder(
    path: Path, reading: Reading, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    by_folder: dict[str, list[AuthorFile]] = {}
    for file in _in_language(path, folders.find_authors(path), reading):
        by_folder.setdefault(os.path.dirname(file.path), []).append(file)
    # RusProfiling was released with its test sets beside its training set.
    training = {
        f: own for f, own in by_folder.items() if not folders.RUSPROFILING_TEST.match(Path(f).name)
    }
    by_truth: dict[Path, list[AuthorFile]] = {}
    for folder, files in (training or by_folder).items():
        if truth_path := folders.truth_file(Path(folder), path):
            by_truth.setdefault(truth_path, []).extend(files)
        else:
            warn(f"{folder}: no truth.txt, so left out: {listing([f.id for f in files], 'file')}")
    if not by_truth:
        raise DataError(f"{path}: has no truth.txt beside its author files")
    one_per_language({truth: {f.lang for f in files} for truth, files in by_truth.items()})
    authors, errors = [], []
    labels: list[Label] = []
    for truth_path, files in by_truth.items():
        truth = read_truth(
            truth_path, TASKS.get(reading.task or ""), reading.labels, reading.encoding
        )
        matches = match_ids((file.id for file in _distinct(files)), truth.authors)
        if not matches:
            raise DataError(f"{truth_path}: none of its ids is the name of an author file")
        if lost := sorted(truth.authors.keys() - matches.values()):
            warn(f"{truth_path}: left out for lack of a file: {listing(lost, 'id')}")
        if unlisted := [file.id for file in files if file.id not in matches]:
            warn(f"{truth_path}: left out for lack of truth: {listing(unlisted, 'file')}")
        labels += truth.labels
        for file in (file for file in files if file.id in matches):
            try:
                authors.append(
                    Author(file.id, file.lang, file.documents, truth.authors[matches[file.id]])
                )
            except DataError as error:
                errors.append(str(error))
    if errors:
        raise DataError("\n".join(errors))
    return authors, labels


def one_per_language(truths: dict[Path, set[str]]) -> None:
    """Two truth files for a language are two corpora, perhaps a training set and its test set."""
    owner: dict[str, Path] = {}
    for path, langs in truths.items():
        for lang in langs:
            if owner.setdefault(lang, path) != path:
                raise DataError(
                    f"{owner[lang]} and {path} are of two corpora: name the one you mean"
                )


def _in_language(path: Path, entries: Sequence[Entry], reading: Reading) -> list[Entry]:
    stated = {entry.lang for entry in entries} - {""}
    if reading.lang and len(stated) > 1:
        entries = [entry for entry in entries if entry.lang in (reading.lang, "")]
        if not entries:
            raise DataError(f"{path}: has {', '.join(sorted(stated))}, but no {reading.lang}")
    fallback = reading.lang or reading.default_lang or ""
    if not fallback and (lacking := [entry.id for entry in entries if not entry.lang]):
        raise DataError(
            f"{path}: no language is given for {listing(lacking, 'author')}; name it with --lang"
        )
    return [
        e if e.lang == (reading.lang or e.lang or fallback) else replace(e, lang=fallback)
        for e in entries
    ]


def _distinct(files: list[AuthorFile]) -> list[AuthorFile]:
    first: dict[tuple[str, str], str] = {}
    for file in files:
        if (other := first.setdefault((file.lang, file.id), file.path)) != file.path:
            raise DataError(f"{other} and {file.path} have the same id: take one corpus at a time")
    return files
