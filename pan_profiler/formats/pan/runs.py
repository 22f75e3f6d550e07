"""Runs: one `<author .../>` file per author, and nothing else."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from pan_profiler.core.errors import DataError
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.languages import language_code
from pan_profiler.formats.pan.author_xml import parse_author
from pan_profiler.formats.pan.folders import folder_language, xml_files
from pan_profiler.formats.pan.tasks import Task

# This file lies in a folder while one run there is being exchanged for another.
UNFINISHED = ".pan-profiler-unfinished"
_FORBIDDEN_CHARACTER = re.compile(r'[/\\:*?"<>|]')
_WINDOWS_DEVICE = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
_LONGEST_STEM = 240  # In bytes. Most file systems allow a name 255.


@dataclass(frozen=True)
class Run:
    """Each result's attributes, by language (which may be empty) and id; and unreadable files."""

    results: dict[tuple[str, str], dict[str, str]]
    errors: tuple[str, ...]


def read_runs(folder: Path, systems: Iterable[str]) -> dict[Path, Run]:
    """The run in a folder, or the runs that several `systems` wrote side by side within it."""
    members = [folder / name for name in systems if (folder / name).is_dir()]
    members = [member for member in members if xml_files(member)]
    if members and xml_files(folder, skip=members):
        raise DataError(
            f"{folder}: holds results of its own beside the run in {members[0]}; "
            "move one of them away, or predict again with --overwrite"
        )
    return {path: read_run(path) for path in members or [folder]}


def read_run(folder: Path) -> Run:
    """One whole run. An unfinished one, or a mixture of runs, is refused."""
    files = xml_files(folder)
    _check_finished([folder, *files])
    results, errors = {}, []
    paths: dict[tuple[str, str], Path] = {}
    language_folders: dict[str, Path] = {}
    for parent, names in files.items():
        implied_lang = folder_language(parent)
        for path in (parent / name for name in names):
            try:
                attributes = read_result(path)
            except DataError as error:
                errors.append(str(error))
                continue
            lang = language_code(attributes.get("lang")) or implied_lang or ""
            author_id = attributes.setdefault("id", path.stem)
            if (first := paths.setdefault((lang, author_id), path)) != path:
                raise DataError(f"{first} and {path} both answer for the id {author_id}")
            if (other := language_folders.setdefault(lang, parent)) != parent:
                raise DataError(
                    f"{other} and {parent} hold results of one language, and so of two runs: "
                    "name the one you mean"
                )
            results[lang, author_id] = attributes
    if not results:
        raise DataError(errors[0] if errors else f"{folder}: holds no result file (ID.xml)")
    return Run(results, tuple(errors))


def _check_finished(folders: Iterable[Path]) -> None:
    # Results lie at most two levels down, in SYSTEM/LANG.
    for folder in map(Path.resolve, folders):
        for run in (folder, *folder.parents[:2]):
            if (run / UNFINISHED).exists():
                raise DataError(f"{run}: predict has not finished writing this run; run it again")


def read_result(path: Path) -> dict[str, str]:
    """The attributes of a result file."""
    root = parse_author(path)
    if len(root):
        raise DataError(f"{path}: a corpus file, not a result")
    return {str(name).lower(): str(value).strip() for name, value in root.attrib.items()}


def result_xml(author: Entry, task: Task, labels: Mapping[str, str]) -> bytes:
    element = etree.Element("author", id=author.id)
    for name, value in task.constants.items():
        element.set(name, author.genre or value)
    element.set("lang", author.lang)
    # PAN's examples give variety and age before gender.
    for label in (*reversed(task.labels[:2]), *task.labels[2:]):
        if label.name in labels:
            element.set(label.attribute, labels[label.name])
    return bytes(etree.tostring(element, encoding="utf-8")) + b"\n"


def file_names(ids: Sequence[str]) -> list[str]:
    """`ID.xml` for each id, unless Linux, macOS or Windows would refuse that or confuse it."""
    # On macOS and Windows, names that differ in case or in composition are one file.
    folded = [unicodedata.normalize("NFD", author_id).upper().casefold() for author_id in ids]
    counts = Counter(folded)
    stems = [
        author_id if counts[folded_id] == 1 and _is_portable(author_id) else _safe_stem(author_id)
        for author_id, folded_id in zip(ids, folded, strict=True)
    ]
    # The names are UTF-8 even in a locale that is not.
    return [os.fsdecode(f"{stem}.xml".encode()) for stem in stems]


def _is_portable(stem: str) -> bool:
    return not (
        stem.startswith(".")
        or _FORBIDDEN_CHARACTER.search(stem)
        or _WINDOWS_DEVICE.match(stem)
        or len(stem.encode()) > _LONGEST_STEM
    )


def _safe_stem(author_id: str) -> str:
    readable = _FORBIDDEN_CHARACTER.sub("_", author_id[:50]).replace(".", "_")
    return f"{readable}-{hashlib.sha256(author_id.encode()).hexdigest()[:16]}"
