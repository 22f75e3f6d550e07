"""The model file: built-in types only, pickled and gzipped, with a format number."""

import gzip
import io
import pickle
import warnings
import zlib
from pathlib import Path
from typing import Any, NoReturn

from pan_profiler.core.errors import DataError
from pan_profiler.core.plain import from_plain, to_plain
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.pan.tasks import task_named
from pan_profiler.model.trained import Model

FORMAT = 2
_LARGEST = 4 * 2**30


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise DataError(f"it would import {module}.{name}, and a model holds only data")


def save_model(model: Model, path: Path) -> None:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=4)
    pickler.fast = True  # Without a memo, equal models give equal bytes.
    pickler.dump({"format": FORMAT, **to_plain(model)})
    write_atomically(path, gzip.compress(buffer.getbuffer(), compresslevel=2, mtime=0))


def load_model(path: Path) -> Model:
    content = path.read_bytes()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            return _checked(_DataUnpickler(io.BytesIO(_decompressed(content))).load())
    except DataError as error:
        raise DataError(f"{path}: refused: {error}") from None
    except Exception as error:  # Arbitrary bytes can make pickle and numpy raise nearly anything.
        reason = f"{type(error).__name__}: {str(error)[:200]}"
        raise DataError(f"{path}: damaged, or not a pan-profiler model ({reason})") from None


def _decompressed(content: bytes) -> bytes:
    if content.startswith(b"version https://git-lfs"):
        raise DataError("it is a Git LFS pointer, not the model")
    if content[:1] not in (b"\x1f", b"\x78"):
        return content
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    pickled = stream.decompress(content, _LARGEST)
    if not stream.eof:
        raise DataError("it is damaged: cut short, or past the limit of 4 GB")
    return pickled


def _checked(data: Any) -> Model:
    number = from_plain(int, data["format"])
    if number > FORMAT:
        raise DataError(f"its format, {number}, is newer than {FORMAT}: upgrade pan-profiler")
    if number == 1:
        data["priors"] = data.pop("outcomes")
    elif number != FORMAT:
        raise ValueError(f"no format has the number {number}")
    model: Model = from_plain(Model, data)
    # Parts that do not fit together show at once, rather than in the middle of a run.
    task_named(model.task, list(model.priors))
    model.profile([["?"]])
    return model
