"""Runs: one `<author .../>` file per author, and nothing else."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.formats.files import PARTIAL, swap_in
from pan_profiler.formats.languages import language_code
from pan_profiler.formats.pan.author_xml import parse_author
from pan_profiler.formats.pan.folders import AuthorFile, folder_language, is_xml, xml_files
from pan_profiler.formats.pan.tasks import Task

_UNSAFE = re.compile(r'^\.|[/\\:*?"<>|]')


@dataclass(frozen=True)
class Run:
    """Each result's attributes, by language (which may be empty) and id; and unreadable files."""

    results: dict[tuple[str, str], dict[str, str]]
    errors: tuple[str, ...]


def read_run(folder: Path) -> Run:
    results, errors = {}, []
    paths: dict[tuple[str, str], Path] = {}
    for parent, names in xml_files(folder).items():
        implied = folder_language(parent)
        for path in (parent / name for name in names):
            try:
                attributes = _result(path)
            except DataError as error:
                errors.append(str(error))
                continue
            key = (language_code(attributes.get("lang")) or implied or "", attributes["id"])
            if paths.setdefault(key, path) != path:
                raise DataError(f"{paths[key]} and {path} both answer for the id {key[1]}")
            results[key] = attributes
    if not results:
        raise DataError(errors[0] if errors else f"{folder}: holds no result file (ID.xml)")
    return Run(results, tuple(errors))


def result_xml(author: Author | AuthorFile, task: Task, labels: Mapping[str, str]) -> bytes:
    element = etree.Element("author", id=author.id)
    genre = author.genre if isinstance(author, AuthorFile) else ""
    for name, value in task.constants.items():
        element.set(name, genre or value)
    element.set("lang", author.lang)
    # PAN's examples give variety and age before gender.
    for label in (*reversed(task.labels[:2]), *task.labels[2:]):
        if label.name in labels:
            element.set(label.attribute, labels[label.name])
    return bytes(etree.tostring(element, encoding="utf-8")) + b"\n"


def file_name(author: str) -> str:
    """`ID.xml`. An id from a table that cannot name a file is made safe, and kept unique."""
    if not _UNSAFE.search(author) and len(author.encode()) <= 240:
        return f"{author}.xml"
    return f"{_UNSAFE.sub('_', author)[:50]}-{hashlib.sha256(author.encode()).hexdigest()[:16]}.xml"


class RunFolder:
    """A folder that a run may be written to. Making one checks that nothing would be lost."""

    def __init__(self, folder: Path, authors: Collection[tuple[str, str]], overwrite: bool) -> None:
        """`authors` are the languages and ids that the run will answer for."""
        self._folder = folder
        self._overwrite = overwrite
        self._earlier: dict[Path, tuple[str, str]] = {}
        others = []
        for path in self._files():
            if not is_xml(path.name) or path.name[0] == ".":
                continue
            try:
                attributes = _result(path, own=True)
            except DataError:
                raise DataError(f"{path}: not a result, so no run may go into {folder}") from None
            self._earlier[path] = (attributes["lang"].lower(), attributes["id"])
            if self._earlier[path] not in authors:
                others.append(attributes["id"])
        if others and not overwrite:
            raise DataError(
                f"{folder}: holds an earlier run for {listing(others, 'other author')}; "
                "choose another folder, or replace that run with --overwrite"
            )

    def write(self, results: Iterable[tuple[str, Author | AuthorFile, bytes]]) -> int:
        """Write each subfolder, author and content. Returns how many earlier results were kept.

        An author who could not be answered this time keeps the earlier result, unless overwriting.
        """
        made: dict[str, Path] = {}
        answered = set()
        for subfolder, author, content in results:
            if subfolder not in made:
                made[subfolder] = self._folder / subfolder
                made[subfolder].mkdir(parents=True, exist_ok=True)
            folder, name = made[subfolder], file_name(author.id)
            replaces = self._earlier.pop(folder / name, None) if self._earlier else None
            if not replaces or (folder / name).read_bytes() != content:
                swap_in(str(folder), name, content)
            answered.add((author.lang, author.id))
        stale = [p for p, key in self._earlier.items() if self._overwrite or key in answered]
        for path in (*stale, *self._files(PARTIAL)):
            path.unlink()
            if path.parent != self._folder:
                with suppress(OSError):
                    path.parent.rmdir()
        return len(self._earlier) - len(stale)

    def _files(self, prefix: str = "") -> list[Path]:
        if not self._folder.exists():
            return []
        entries = list(os.scandir(self._folder))
        inner = [e for e in entries if language_code(e.name) == e.name and e.is_dir()]
        entries += [entry for folder in inner for entry in os.scandir(folder.path)]
        return [Path(e.path) for e in entries if e.name.startswith(prefix) and not e.is_dir()]


def _result(path: Path, own: bool = False) -> dict[str, str]:
    """A result's attributes. One that may be replaced must have an id and a language."""
    root = parse_author(path)
    attributes = {str(name).lower(): str(value).strip() for name, value in root.attrib.items()}
    if len(root) or (own and not {"id", "lang"} < attributes.keys()):
        raise DataError(f"{path}: a corpus file, not a result")
    return {"id": path.stem, **attributes}
