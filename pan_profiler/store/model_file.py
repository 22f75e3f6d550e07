"""The model file: built-in types only, pickled and gzipped, with a format number."""

import gzip
import io
import pickle
import pickletools
import zlib
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from pan_profiler.core.errors import DataError
from pan_profiler.core.plain import from_plain, to_plain
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.pan.tasks import task_named
from pan_profiler.model.trained import Model
from pan_profiler.store.migrations import FORMAT, migrated

# Real models unpack to between two and ten times their size, and are a few thousand values.
_MOST_EXPANSION = 100
_MOST_PICKLE_STEPS = 500_000


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise DataError(f"it would import {module}.{name}, and a model holds only data")


def save_model(model: Model, path: Path) -> None:
    """A model that would be refused on loading is refused here, and nothing is written."""
    data = {"format": FORMAT, **to_plain(model)}
    try:
        _checked(data)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise DataError(f"{path}: the model is not saved, as it is unsound: {error}") from None
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=4)
    pickler.fast = True  # Without a memo, equal models give equal bytes.
    pickler.dump(data)
    pickled = buffer.getbuffer()
    content = gzip.compress(pickled, compresslevel=2, mtime=0)
    if len(pickled) > _MOST_EXPANSION * len(content):
        content = gzip.compress(pickled, compresslevel=0, mtime=0)
    write_atomically(path, content)


def load_model(path: Path) -> Model:
    content = path.read_bytes()
    try:
        return _checked(_unpickled(_decompressed(content)))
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
    stream, limit = zlib.decompressobj(zlib.MAX_WBITS | 32), _MOST_EXPANSION * len(content)
    pickled = stream.decompress(content, limit)
    if len(pickled) == limit:
        raise DataError(f"it unpacks to more than the limit of {_MOST_EXPANSION} times its size")
    if not stream.eof:
        raise DataError("it is damaged: cut short")
    return pickled


def _unpickled(pickled: bytes) -> Any:
    if next(islice(pickletools.genops(pickled), _MOST_PICKLE_STEPS, None), None):
        raise DataError(f"it holds more than the limit of {_MOST_PICKLE_STEPS:,} values")
    return _DataUnpickler(io.BytesIO(pickled)).load()


def _checked(data: Any) -> Model:
    model: Model = from_plain(Model, migrated(data))
    # Parts that do not fit together show at once, rather than in the middle of a run.
    task_named(model.task, list(model.priors))
    with np.errstate(divide="raise", over="raise", invalid="raise"):
        model.profile([["?"], ["? " * 5_000]])
    return model
