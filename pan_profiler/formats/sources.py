"""What can be given as an input, and of which kind each is."""

import os
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.unsupported import refuse_unsupported
from pan_profiler.formats.tables.reader import TABLE_FORMATS, is_table
from pan_profiler.formats.tables.text_folder import is_text_folder

if TYPE_CHECKING:
    import pandas

Source: TypeAlias = "str | os.PathLike[str] | pandas.DataFrame | Corpus"
_FORMATS = f"an input is a table in {TABLE_FORMATS}, a folder of .txt files, or PAN's XML files"


def as_sources(given: "Source | Iterable[Source]") -> list[Source]:
    """One input or several as a list, in which each path is a `Path`."""
    kinds: tuple[type[Any], ...] = (str, os.PathLike, Corpus)
    if "pandas" in sys.modules:  # Whoever holds a DataFrame has imported it.
        kinds += (sys.modules["pandas"].DataFrame,)
    several = isinstance(given, Iterable) and not isinstance(given, kinds)
    sources: list[Any] = [*given] if several else [given]  # type: ignore[misc]
    if not sources or not all(isinstance(source, kinds) for source in sources):
        raise UsageError("an input is a path, a DataFrame or a Corpus, or a list of them")
    return [Path(source) if isinstance(source, str | os.PathLike) else source for source in sources]


def source_paths(sources: Iterable[Source]) -> list[Path]:
    """The inputs that are on disk."""
    return [Path(source) for source in sources if isinstance(source, str | os.PathLike)]


def distinct_sources(sources: Sequence[Source]) -> list[Source]:
    """As `as_sources`, once it is sure that no path is given twice."""
    for path, times in Counter(path.resolve() for path in source_paths(sources)).items():
        if times > 1:
            raise DataError(f"{path}: given twice")
    return as_sources(sources)


def is_pan(source: Source, skip: Collection[Path] = ()) -> bool:
    """Whether it is PAN's XML, rather than a table or texts. A file that is neither is refused."""
    if not isinstance(source, Path) or is_table(source) or is_text_folder(source, skip):
        return False
    if source.is_file() and not folders.is_xml(source.name):
        raise DataError(f"{source}: is in no known format; {_FORMATS}")
    if source.is_dir() and not any(
        any(map(folders.is_xml, names)) for _, names in folders.walk(source, skip)
    ):
        refuse_unsupported(source)
        raise DataError(
            f"{source}: holds no author file (ID.xml or ID.txt); an archive must be unpacked "
            f"first, and each table named with -i; {_FORMATS}"
        )
    return True


def corpus_names(sources: Sequence[Source]) -> list[str]:
    """Short names that tell the corpora apart, and show nothing of the folders above them."""
    names: list[str] = []
    for source in sources:
        if isinstance(source, str | os.PathLike):
            path = Path(os.path.abspath(source))
            name = f"{path.parent.name}/{path.name}" if path.name in LANGUAGE_CODES else path.name
        elif isinstance(source, Corpus):
            name = " + ".join(dict.fromkeys(author.corpus for author in source.authors)) or "corpus"
        else:
            name = "DataFrame"
        names.append(name if name not in names else f"{name} ({len(names) + 1})")
    return names
