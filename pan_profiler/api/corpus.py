"""Reading corpora."""

from collections.abc import Sequence
from pathlib import Path

from pan_profiler.core.errors import UsageError
from pan_profiler.formats.corpus import Corpus, read_corpora, read_unlabelled
from pan_profiler.formats.files import Location
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.tables.columns import Columns, column_name


def load_corpus(
    *paths: Location,
    lang: str | None = None,
    labels: Sequence[str] = (),
    truth: bool = True,
    encoding: str | None = None,
    author_column: str | None = None,
    text_column: str | None = None,
) -> Corpus:
    """Read PAN folders or tables. With `truth=False` no labels are needed or read."""
    if not paths:
        raise UsageError("load_corpus needs the path of a corpus")
    reading = ReadOptions(
        lang=lang and required_language(lang),
        labels=tuple(map(column_name, [labels] if isinstance(labels, str) else labels)),
        encoding=encoding,
        columns=Columns(author_column, text_column),
    )
    return (read_corpora if truth else read_unlabelled)(list(map(Path, paths)), reading)
