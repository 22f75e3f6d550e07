"""The labelled authors of a PAN folder."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.options import ReadOptions, in_language
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.formats.pan.labels import Label
from pan_profiler.formats.pan.truth import Truth, match_ids, read_truth_file, truth_in_names


@dataclass(frozen=True)
class _Part:
    """The author files that one truth covers. `origin` is its file, or the folder of names."""

    origin: Path
    truth: Truth
    files: list[AuthorFile]


def labelled_folder(
    path: Path, read_options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Author], Sequence[Label]]:
    """The authors that have both a file and truth, and the columns of that truth."""
    authors, errors = [], []
    labels: list[Label] = []
    for part in _parts(path, read_options, warn):
        matches = match_ids((file.id for file in distinct(part.files)), part.truth.authors)
        if not matches:
            raise DataError(f"{part.origin}: none of its ids is the name of an author file")
        if without_file := sorted(part.truth.authors.keys() - matches.values()):
            warn(f"{part.origin}: left out for lack of a file: {listing(without_file, 'id')}")
        if without_truth := [file.id for file in part.files if file.id not in matches]:
            warn(f"{part.origin}: left out for lack of truth: {listing(without_truth, 'file')}")
        labels += part.truth.labels
        for file in part.files:
            if file.id not in matches:
                continue
            author_labels = part.truth.authors[matches[file.id]]
            try:
                authors.append(Author(file.id, file.lang, file.documents, author_labels))
            except DataError as error:
                errors.append(str(error))
    if errors:
        raise DataError("\n".join(errors))
    return authors, labels


def one_per_language(languages_by_truth: Mapping[Path, set[str]]) -> None:
    """Two truth files for a language are two corpora, perhaps a training set and its test set."""
    first_truth: dict[str, Path] = {}
    for path, langs in languages_by_truth.items():
        for lang in langs:
            if first_truth.setdefault(lang, path) != path:
                raise DataError(
                    f"{first_truth[lang]} and {path} are of two corpora: name the one you mean"
                )


def distinct(files: list[AuthorFile]) -> list[AuthorFile]:
    """The files, once it is sure that no two of a language have the same id."""
    first_path: dict[tuple[str, str], str] = {}
    for file in files:
        if (other := first_path.setdefault((file.lang, file.id), file.path)) != file.path:
            raise DataError(f"{other} and {file.path} have the same id: take one corpus at a time")
    return files


def _parts(path: Path, read_options: ReadOptions, warn: Callable[[str], None]) -> list[_Part]:
    covered: dict[Path, list[AuthorFile]] = {}  # By their truth file, or else by their folder.
    parts = []
    for folder, files in _training_folders(path, read_options).items():
        if truth_path := folders.truth_file(folder, path):
            covered.setdefault(truth_path, []).extend(files)
        elif named_parts := _parts_from_names(folder, files, read_options):
            covered[folder] = files
            parts += named_parts
        else:
            ids = [file.id for file in files]
            warn(f"{folder}: no truth.txt, so left out: {listing(ids, 'file')}")
    if not covered:
        raise DataError(f"{path}: has no truth.txt beside its author files")
    one_per_language({origin: {file.lang for file in files} for origin, files in covered.items()})
    return parts + [
        _Part(origin, read_truth_file(origin, read_options), files)
        for origin, files in covered.items()
        if not origin.is_dir()
    ]


def _parts_from_names(
    folder: Path, files: list[AuthorFile], read_options: ReadOptions
) -> list[_Part]:
    truths = truth_in_names(folder, [file.path for file in distinct(files)], read_options)
    if len(truths) == 1:  # Whichever language --lang or the files' roots give them.
        return [_Part(folder, truth, files) for truth in truths.values()]
    return [
        _Part(folder, truth, [file for file in files if file.lang == lang])
        for lang, truth in truths.items()
    ]


def _training_folders(path: Path, read_options: ReadOptions) -> dict[Path, list[AuthorFile]]:
    """Each folder's author files. RusProfiling's test sets lie beside its training set."""
    by_name: dict[str, list[AuthorFile]] = {}
    for file in in_language(path, folders.find_authors(path), read_options):
        by_name.setdefault(os.path.dirname(file.path), []).append(file)
    by_folder = {Path(name): files for name, files in by_name.items()}
    training = {
        folder: files
        for folder, files in by_folder.items()
        if not folders.RUSPROFILING_TEST.match(folder.name)
    }
    return training or by_folder
