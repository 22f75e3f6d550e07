"""The checks that every output passes before any work is done."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.formats.files import STDOUT, TomlFile
from pan_profiler.formats.pan.folders import is_corpus_file, walk


def protect(inputs: Iterable[Path | Mapping[str, Any] | None], *outputs: Path | None) -> None:
    """Refuse an output that would replace an input or another output, or cannot be written.

    `inputs` are corpora, truth, runs and model files, and also settings and grids, which are
    guarded if they came from a file. `outputs` are files and folders, and need not exist yet.
    """
    paths = [given.path if isinstance(given, TomlFile) else given for given in inputs]
    input_paths = [path for path in paths if isinstance(path, Path) and path.exists()]
    claimed: set[Path] = set()
    for output in outputs:
        if output is None or output == STDOUT or _is_stream(output):
            continue
        if output.resolve() in claimed:
            raise DataError(f"{output}: is named for two outputs; give each its own name")
        claimed.add(output.resolve())
        if output.exists() and any(_belongs_to(output, path) for path in input_paths):
            raise DataError(f"{output}: is an input, or part of one; write elsewhere")
        _check_writable(output)


def _is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device()


def _belongs_to(output: Path, input_path: Path) -> bool:
    if output.samefile(input_path):
        return True
    if not output.is_file():
        return False
    # Files are compared, not names, since any file or folder of a corpus may be a link.
    output_status = output.stat()
    for path in _corpus_files(input_path):
        with suppress(OSError):
            if os.path.samestat(output_status, os.stat(path)):
                return True
    return False


def _corpus_files(input_path: Path) -> Iterator[str | Path]:
    """The texts and truth within an input, and the truth that may lie beside or above it."""
    if input_path.is_dir():
        for folder, names in walk(input_path):
            for name in names:
                if is_corpus_file(name) or name.lower().endswith(".txt"):
                    yield os.path.join(folder, name)
    for folder in input_path.absolute().parents[:2]:
        yield from (path for path in folder.glob("*") if is_corpus_file(path.name))


def _check_writable(output: Path) -> None:
    target = output.resolve()
    folder = target if target.is_dir() else next(filter(Path.exists, target.parents))
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DataError(f"{output}: cannot be written: {folder}: {error.strerror}") from None
