"""How to read an input, and which language its authors then have."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, TypedDict, TypeVar

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.pan.folders import AuthorFile
from pan_profiler.formats.pan.labels import LabelKind, parse_labels
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.formats.tables.columns import Columns

_logger = logging.getLogger(__name__)
AnyAuthor = TypeVar("AnyAuthor", Author, AuthorFile, Entry)


class ReadKeywords(TypedDict, total=False):
    """The keywords with which every API function is told how to read its input."""

    lang: str | None
    task: str | None
    labels: str | Sequence[str] | Mapping[str, str | None] | None
    encoding: str | None
    author_column: str | None
    text_column: str | None
    lang_column: str | None


@dataclass(frozen=True)
class ReadOptions:
    """How to read an input.

    `lang` picks one language of several, and otherwise sets the language of every author.
    `default_lang` is only for authors whose language is given nowhere. With `check_language`,
    a table's authors who are plainly not in a language that either of them sets get a note.
    `group_column` splits an author's texts by the values of that column.
    """

    lang: str | None = None
    default_lang: str | None = None
    task: str | None = None
    labels: tuple[str, ...] = ()
    label_fields: Mapping[str, str] = field(default_factory=dict)
    label_kinds: Mapping[str, LabelKind] = field(default_factory=dict)
    encoding: str | None = None
    columns: Columns = field(default_factory=Columns)
    group_column: str | None = None
    check_language: bool = True

    @classmethod
    def from_keywords(cls, keywords: ReadKeywords) -> Self:
        if unknown := sorted(keywords.keys() - ReadKeywords.__annotations__.keys()):
            raise UsageError(f"there is no option {unknown[0]}")
        if (task := keywords.get("task")) and task not in TASKS:
            raise UsageError(f"there is no task {task}, only {', '.join(sorted(TASKS))}")
        lang = keywords.get("lang")
        paths, kinds = parse_labels(keywords.get("labels"))
        # The label in a nested field, such as `user.gender`, is named by its last part.
        names = {path: path.rpartition(".")[2] for path in paths}
        return cls(
            lang=lang and required_language(lang),
            task=task,
            labels=tuple(names[path] for path in paths),
            label_fields={name: path for path, name in names.items()},
            label_kinds={names[path]: kind for path, kind in kinds.items()},
            encoding=keywords.get("encoding"),
            columns=Columns(
                keywords.get("author_column"),
                keywords.get("text_column"),
                keywords.get("lang_column"),
            ),
        )


def of_chosen_language(
    source: Path | str, authors: Sequence[AnyAuthor], read_options: ReadOptions
) -> list[AnyAuthor]:
    """Where the input states several languages, less those who state another than `lang`."""
    stated = {author.lang for author in authors} - {""}
    if not read_options.lang or len(stated) < 2:
        return list(authors)
    chosen = [author for author in authors if author.lang in (read_options.lang, "")]
    if not chosen:
        raise DataError(f"{source}: has {', '.join(sorted(stated))}, but no {read_options.lang}")
    others = Counter(a.lang for a in authors if a.lang not in (read_options.lang, ""))
    counts = ", ".join(f"{lang}: {count}" for lang, count in others.most_common())
    _logger.info(
        f"{source}: left out {others.total()} author{'s' * (others.total() > 1)} "
        f"in other languages than {read_options.lang} ({counts})"
    )
    return chosen


def in_language(
    source: Path | str, authors: Sequence[AnyAuthor], read_options: ReadOptions
) -> list[AnyAuthor]:
    """The authors of the chosen language, each with one, for inputs that must state theirs."""
    authors = of_chosen_language(source, authors, read_options)
    fallback = read_options.lang or read_options.default_lang or ""
    if not fallback and (lacking := [author.id for author in authors if not author.lang]):
        raise DataError(
            f"{source}: no language is given for {listing(lacking, 'author')}; name it with --lang"
        )
    return [
        replace(author, lang=fallback) if read_options.lang or not author.lang else author
        for author in authors
    ]
