"""Reading text, and writing so that a file is either whole or as it was."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError, UsageError

Location = str | os.PathLike[str]
STDOUT = Path("-")
LARGEST_TEXT_FILE = 2**30


def read_text(
    path: Path, encoding: str | None = None, advice: str = "name its encoding with --encoding"
) -> str:
    if path.stat().st_size > LARGEST_TEXT_FILE:
        raise DataError(f"{path}: larger than the limit of 1 GB; split it")
    problem = f"{path}: not {encoding or 'UTF-8'} text; {advice}"
    try:
        text = path.read_bytes().decode(encoding or "utf-8")
    except UnicodeError:
        raise DataError(problem) from None
    except LookupError:
        raise UsageError(f"there is no encoding {encoding}") from None
    if "\0" in text[:4]:  # UTF-16 without a mark is valid UTF-8, by accident.
        raise DataError(problem)
    return text.removeprefix("\ufeff")


def read_lines(path: Path, encoding: str | None) -> list[str]:
    """Without their ends. `str.splitlines` would also cut at characters that texts may hold."""
    return re.split(r"\r\n|\r|\n", read_text(path, encoding))


class TomlFile(dict[str, Any]):
    """A recipe's or grid's content. It remembers its file, so that `protect` can guard that."""

    path: Path


def read_toml(path: Path) -> TomlFile:
    try:
        content = TomlFile(tomllib.loads(read_text(path, advice="save it as UTF-8")))
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"{path}: not valid TOML: {error}") from None
    content.path = path
    return content


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write under another name, then rename, so that even a power cut leaves a whole file.

    Links are followed, the folder is made, and a file that is replaced keeps its permissions.
    """
    content = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
        path.write_bytes(content)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".pan-profiler-partial-{os.urandom(6).hex()}")
    try:
        with open(partial, "wb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)
