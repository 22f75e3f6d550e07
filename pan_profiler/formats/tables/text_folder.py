"""A folder of `.txt` files: one for each author, or a sub-folder of them for each."""

import logging
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.files import read_text
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.truth import Truth, match_ids, read_truth_file

_logger = logging.getLogger(__name__)
_NOT_TEXTS = re.compile(r"(truth|readme|licen[cs]e)(\W.*)?\.txt")


def is_text_folder(path: Path, skip: Collection[Path] = ()) -> bool:
    """Whether it holds text files and no XML, which would make it a PAN folder."""
    has_texts = False
    for _, names in folders.walk(path, skip) if path.is_dir() else ():
        if any(map(folders.is_xml, names)):
            return False
        has_texts = has_texts or any(map(_is_text, names))
    return has_texts


def text_records(root: Path, encoding: str | None) -> Iterator[dict[str, str]]:
    """A row for each line of an author's only file, or for each file of an author's folder."""
    paths = [folder / name for folder, names in folders.walk(root) for name in names]
    files = [path for path in paths if _is_text(path.name)]
    if others := [path.name for path in paths if path.suffix.lower() != ".txt"]:
        _logger.warning(f"{root}: passed over, as not .txt: {listing(others, 'file')}")
    # Folders that are all named for languages, as in a PAN corpus, are not authors.
    by_language = all(file.relative_to(root).parts[0] in LANGUAGE_CODES for file in files)
    root_lang = folders.folder_language(root) or ""
    langs: dict[str, str] = {}
    for file in files:
        parts = file.relative_to(root).parts
        lang, parts = (parts[0], parts[1:]) if by_language else (root_lang, parts)
        text = read_text(file, encoding).replace("\r\n", "\n").replace("\r", "\n").strip()
        if len(parts) > 1:
            author, texts = parts[0], [text]
        else:
            author, texts = file.stem, [line for line in text.split("\n") if line.strip()]
        if langs.setdefault(author, lang) != lang:
            raise DataError(f"{root}: {author} is in two languages; take one folder at a time")
        for text in texts or [""]:
            yield {"author": author, "lang": lang, "text": text}


def text_folder_truth(root: Path, ids: Collection[str], read_options: ReadOptions) -> Truth:
    """The labels in the truth file of the folder, or in those of its language folders."""
    inner = sorted(path for path in root.iterdir() if path.name in LANGUAGE_CODES and path.is_dir())
    paths = dict.fromkeys(folders.truth_file(folder, root) for folder in (root, *inner))
    truths = [read_truth_file(path, read_options) for path in paths if path]
    if not truths:
        raise DataError(f"{root}: has no truth.txt beside its text files")
    listed = {
        name.removesuffix(".txt"): labels
        for truth in truths
        for name, labels in truth.authors.items()
    }
    authors = {author: listed[name] for author, name in match_ids(ids, listed).items()}
    if not authors:
        raise DataError(f"{root}: no id in its truth is the name of an author's file or folder")
    return Truth(tuple(label for truth in truths for label in truth.labels), authors)


def _is_text(name: str) -> bool:
    return name.lower().endswith(".txt") and not _NOT_TEXTS.fullmatch(name.lower())
