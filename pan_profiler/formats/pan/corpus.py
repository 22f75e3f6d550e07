"""The labelled authors of a PAN folder."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.options import ReadOptions, in_language
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.formats.pan.tasks import TASKS, Label
from pan_profiler.formats.pan.truth import match_ids, read_truth


def labelled_folder(
    path: Path, read_options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    by_folder: dict[str, list[AuthorFile]] = {}
    for file in in_language(path, folders.find_authors(path), read_options):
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
            truth_path,
            TASKS.get(read_options.task or ""),
            read_options.labels,
            read_options.encoding,
        )
        matches = match_ids((file.id for file in distinct(files)), truth.authors)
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


def distinct(files: list[AuthorFile]) -> list[AuthorFile]:
    first: dict[tuple[str, str], str] = {}
    for file in files:
        if (other := first.setdefault((file.lang, file.id), file.path)) != file.path:
            raise DataError(f"{other} and {file.path} have the same id: take one corpus at a time")
    return files
