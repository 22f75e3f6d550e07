"""Finding the author files and truth files of a PAN folder."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.languages import LANGUAGE_CODES, language_code
from pan_profiler.formats.pan.author_xml import read_documents, root_attributes
from pan_profiler.formats.pan.file_names import parse_name
from pan_profiler.formats.pan.tasks import TASKS

RUSPROFILING_TEST = re.compile(r"rusprofiling\.test\.(\d)", re.IGNORECASE)
_PASSED_OVER = ("__MACOSX", "photo")


@dataclass(frozen=True, slots=True)
class AuthorFile:
    """An author whose texts are still on disk. `genre` is the root's `type`, if it has one."""

    id: str
    lang: str
    path: str
    genre: str = ""

    @property
    def documents(self) -> list[str]:
        return read_documents(self.path)


def walk(root: Path, skip: Collection[Path] = ()) -> Iterator[tuple[Path, list[str]]]:
    """Each folder at or under `root` with its files' names, less what archives and systems add."""

    def fail(error: OSError) -> None:
        raise error

    seen = {path.resolve() for path in skip} - {root.resolve()}
    for folder, folders, names in os.walk(root, onerror=fail, followlinks=True):
        if Path(folder).resolve() in seen:
            folders.clear()
            continue
        seen.add(Path(folder).resolve())
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _PASSED_OVER)
        yield Path(folder), sorted(name for name in names if name[0] != ".")


def xml_files(root: Path, skip: Collection[Path] = ()) -> dict[Path, list[str]]:
    """The names of the XML files in each folder that has some."""
    if not root.exists():
        raise DataError(f"{root}: no such file or folder")
    if not root.is_dir():
        return {root.parent: [root.name]}
    by_folder = {folder: list(filter(is_xml, names)) for folder, names in walk(root, skip)}
    return {folder: names for folder, names in by_folder.items() if names}


def rusprofiling_sets(root: Path) -> dict[int, Path]:
    """The folders of a RusProfiling release: 0 is the training set, and 1 to 5 the test sets."""
    sets = {}
    for folder, _ in walk(root) if root.is_dir() else ():
        if test := RUSPROFILING_TEST.match(folder.name):
            sets[int(test[1])] = folder
        elif folder.name.lower().startswith("rusprofiling.training"):
            sets[0] = folder
    return dict(sorted(sets.items()))


def is_xml(name: str) -> bool:
    return name.lower().endswith(".xml")


def is_corpus_file(name: str) -> bool:
    """Whether it could be an author's file, or one that `truth_file` finds."""
    return is_xml(name) or bool(re.fullmatch(r"truth.*|[a-z]{2}\.txt", name.lower()))


def folder_language(folder: Path) -> str | None:
    """The language that a folder's name or layout implies."""
    folder = Path(os.path.abspath(folder))
    name = (folder.parent if folder.name == "text" else folder).name.lower()
    if name in LANGUAGE_CODES:
        return name
    return next((task.sole_language for task in TASKS.values() if task.name in name), None)


def find_authors(root: Path, skip: Collection[Path] = ()) -> list[AuthorFile]:
    """Every author file. Its language is its root's, else its name's or folder's, else empty."""
    files, unreadable = [], []
    for folder, names in xml_files(root, skip).items():
        folder_lang, prefix = folder_language(folder) or "", os.path.abspath(folder)
        for name in names:
            path = os.path.join(prefix, name)
            # An ASCII locale does not make the name itself any less UTF-8.
            stem = os.fsencode(os.path.splitext(name)[0]).decode(errors="surrogateescape")
            labelled = parse_name(stem)
            author, implied = (labelled.id, labelled.lang) if labelled else (stem, folder_lang)
            if (attributes := root_attributes(path)) is not None:
                lang = language_code(attributes.get("lang")) or implied
                files.append(AuthorFile(author, lang, path, attributes.get("type", "")))
            elif stem.lower() != "readme":
                unreadable.append(AuthorFile(author, implied, path))
    if not files:
        for file in unreadable:
            read_documents(file.path)  # Raises, with the cause.
        raise DataError(f"{root}: holds no author file (ID.xml); an archive must be unpacked first")
    # An unreadable file goes with the most of the others, and is reported when its turn comes.
    ((usual, _),) = Counter(file.lang for file in files).most_common(1)
    return files + [replace(file, lang=file.lang or usual) for file in unreadable]


def truth_file(folder: Path, root: Path) -> Path | None:
    """The truth of the authors in `folder`: in it, beside it, or above it as far as `root`."""
    folder, root = Path(os.path.abspath(folder)), Path(os.path.abspath(root))
    language_file = f"{folder_language(folder)}.txt"
    names = ["truth.txt", language_file, "truth.csv", "truth.tsv"]
    if test_set := RUSPROFILING_TEST.match(folder.name):
        numbered = f"truth.{test_set[1]}.txt"
        searches = [(folder, [numbered, *names]), (folder.parent, [numbered])]
    else:
        above = [parent for parent in folder.parents if parent.is_relative_to(root)]
        if not above and folder.name == "text":
            above = [folder.parent]
        searches = [(searched, names) for searched in (folder, *above)]
        searches.append((folder.parent, [language_file]))
    for searched, wanted in searches:
        present = {name.lower(): name for name in os.listdir(searched) if not is_xml(name)}
        for name in wanted:
            if name in present:
                return searched / present[name]
    return None
