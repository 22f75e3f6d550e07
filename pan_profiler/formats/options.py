"""How to read an input, and which language its authors then have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, TypedDict, TypeVar

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.formats.tables.columns import Columns, column_name

Entry = TypeVar("Entry", Author, AuthorFile)


class ReadKeywords(TypedDict, total=False):
    """The keywords with which every API function is told how to read its input."""

    lang: str | None
    task: str | None
    labels: str | Sequence[str] | None
    encoding: str | None
    author_column: str | None
    text_column: str | None
    lang_column: str | None


@dataclass(frozen=True)
class ReadOptions:
    """How to read an input.

    `lang` picks one language of several, and otherwise sets the language of every author.
    `default_lang` is only for authors whose language is given nowhere.
    """

    lang: str | None = None
    default_lang: str | None = None
    task: str | None = None
    labels: tuple[str, ...] = ()
    encoding: str | None = None
    columns: Columns = field(default_factory=Columns)
    group_column: str | None = None

    @classmethod
    def from_keywords(cls, keywords: ReadKeywords) -> Self:
        if unknown := sorted(keywords.keys() - ReadKeywords.__annotations__.keys()):
            raise UsageError(f"there is no option {unknown[0]}")
        lang, labels = keywords.get("lang"), keywords.get("labels") or ()
        names = labels.split(",") if isinstance(labels, str) else labels
        return cls(
            lang=lang and required_language(lang),
            task=keywords.get("task"),
            labels=tuple(filter(None, map(column_name, names))),
            encoding=keywords.get("encoding"),
            columns=Columns(
                keywords.get("author_column"),
                keywords.get("text_column"),
                keywords.get("lang_column"),
            ),
        )


def in_language(path: Path, entries: Sequence[Entry], read_options: ReadOptions) -> list[Entry]:
    stated = {entry.lang for entry in entries} - {""}
    if read_options.lang and len(stated) > 1:
        entries = [entry for entry in entries if entry.lang in (read_options.lang, "")]
        if not entries:
            raise DataError(f"{path}: has {', '.join(sorted(stated))}, but no {read_options.lang}")
    fallback = read_options.lang or read_options.default_lang or ""
    if not fallback and (lacking := [entry.id for entry in entries if not entry.lang]):
        raise DataError(
            f"{path}: no language is given for {listing(lacking, 'author')}; name it with --lang"
        )
    return [
        e if e.lang == (read_options.lang or e.lang or fallback) else replace(e, lang=fallback)
        for e in entries
    ]
