"""Writing a run, so that its folder always holds one whole run or is marked as unfinished."""

import os
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pan_profiler.core.errors import DataError, listing
from pan_profiler.core.interrupts import interrupts_deferred
from pan_profiler.formats.languages import LANGUAGE_CODES, language_code
from pan_profiler.formats.pan.folders import is_xml
from pan_profiler.formats.pan.runs import UNFINISHED, file_names, read_result

_STAGING = ".pan-profiler-partial"


class ResultKey(NamedTuple):
    """`system` names the run's subfolder where several systems write one each, and else is ''."""

    system: str
    lang: str
    id: str


class Result(NamedTuple):
    """A result file's content. A `flat` one goes into no folder for its language."""

    key: ResultKey
    flat: bool
    content: bytes


class RunFolder:
    """A folder that this process alone is writing to. `open_run_folder` makes one."""

    def __init__(self, folder: Path, systems: Collection[str], overwrite: bool) -> None:
        self._folder = folder
        self._overwrite = overwrite
        self._earlier = dict(self._earlier_results(systems))

    def check_replaceable(self, keys: Collection[ResultKey]) -> None:
        """Refuse to lose an earlier result that none of `keys` would replace."""
        lost = set(self._earlier.values()).difference(keys)
        if self._overwrite or not lost:
            return
        other_systems = {key.system for key in lost} - {key.system for key in keys}
        if other_systems:
            earlier = f"of {', '.join(sorted(name or 'a single system' for name in other_systems))}"
        else:
            authors = listing(sorted({key.id for key in lost}), "author")
            earlier = f"with {authors} that this one does not answer"
        raise DataError(
            f"{self._folder}: left as it was, since it holds an earlier run {earlier}; "
            "choose another folder, or replace that run with --overwrite"
        )

    def replace(self, results: Sequence[Result]) -> None:
        """Exchange the earlier run, if there is one, for these results."""
        self.check_replaceable([result.key for result in results])
        # The folder may be a mount point, so the new run is made within it and not beside it.
        staging = self._folder / _STAGING
        shutil.rmtree(staging, ignore_errors=True)  # A killed run may have left it.
        try:
            _write(staging, results)
            with interrupts_deferred():
                (self._folder / UNFINISHED).touch()
                self._remove_earlier()
                _move_contents(staging, self._folder)
                (self._folder / UNFINISHED).unlink()
        except OSError as error:
            error.filename = error.filename or str(self._folder)
            raise
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def _earlier_results(self, systems: Collection[str]) -> Iterator[tuple[Path, ResultKey]]:
        for system in ("", *systems):
            run = self._folder / system
            for path in _xml_files_of_run(run):
                attributes = {}
                with suppress(DataError):
                    attributes = read_result(path)
                if not {"id", "lang"} < attributes.keys():
                    raise DataError(f"{path}: not a result, so no run may go into {self._folder}")
                lang = language_code(attributes["lang"]) or ""
                # A folder such as `old` looks like a language's, but holds a run of its own.
                if path.parent.name in (run.name, lang) or path.parent.name in LANGUAGE_CODES:
                    yield path, ResultKey(system, lang, attributes["id"])

    def _remove_earlier(self) -> None:
        for path in self._earlier:
            path.unlink()
        for folder in {path.parent for path in self._earlier}:
            while folder != self._folder and _remove_if_empty(folder):
                folder = folder.parent


@contextmanager
def open_run_folder(folder: Path, systems: Collection[str], overwrite: bool) -> Iterator[RunFolder]:
    """Claim a folder for a run. `systems` are the names of subfolders that may hold runs too."""
    if folder.exists() and not folder.is_dir():
        raise DataError(f"{folder}: is a file, and a run needs a folder; for a table use --table")
    new_folders = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = _lock(folder)
    except (BlockingIOError, FileExistsError):
        raise DataError(f"{folder}: another predict is writing a run there") from None
    try:
        yield RunFolder(folder, systems, overwrite)
    finally:
        os.close(lock)
        for path in new_folders:
            _remove_if_empty(path)


def _lock(folder: Path) -> int:
    """A descriptor that keeps other runs out. The system lifts the lock when its owner dies."""
    if sys.platform == "win32":
        return os.open(folder / ".pan-profiler-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise
    except OSError:
        pass  # Some cluster file systems have no locks, and must still take a run.
    return descriptor


def _xml_files_of_run(run: Path) -> Iterator[Path]:
    if not run.is_dir():
        return
    languages = [run / name for name in os.listdir(run) if language_code(name) == name]
    for folder in (run, *filter(Path.is_dir, languages)):
        yield from (folder / name for name in os.listdir(folder) if is_xml(name) and name[0] != ".")


def _write(staging: Path, results: Sequence[Result]) -> None:
    by_subfolder: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        lang = "" if result.flat else result.key.lang
        by_subfolder.setdefault((result.key.system, lang), []).append(result)
    for subfolder, members in by_subfolder.items():
        folder = staging.joinpath(*subfolder)
        folder.mkdir(parents=True, exist_ok=True)
        names = file_names([result.key.id for result in members])
        for name, result in zip(names, members, strict=True):
            with open(os.path.join(folder, name), "xb", buffering=4096) as file:
                file.write(result.content)


def _move_contents(source: Path, target: Path) -> None:
    for name in os.listdir(source):
        if (target / name).is_dir():
            _move_contents(source / name, target / name)
        else:
            shutil.move(source / name, target / name)


def _remove_if_empty(folder: Path) -> bool:
    try:
        folder.rmdir()
    except OSError:
        return False
    return True
