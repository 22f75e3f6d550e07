"""The authors of a table with one text to a row."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.truth_rows import Row
from pan_profiler.formats.tables import posts
from pan_profiler.formats.tables.ids import (
    check_not_rounded,
    read_id,
    without_zero_fraction,
    words_for_no_id,
)
from pan_profiler.formats.tables.layout import Layout, choose_layout
from pan_profiler.formats.tables.spool import Span, spool_texts
from pan_profiler.formats.tables.table import Table

_logger = logging.getLogger(__name__)
_DELETED = re.compile(r"\[(deleted|removed)\]|deleted (user|account)", re.IGNORECASE)
_LEAST_ESCAPED = 0.01  # A smaller share of the texts may just quote program code.


@dataclass
class TableAuthor:
    """How often each language cell stands beside an author, and where each group's texts lie."""

    languages: Counter[str] = field(default_factory=Counter)
    spans: defaultdict[str, list[Span]] = field(default_factory=lambda: defaultdict(list))


@dataclass(frozen=True)
class TableAuthors:
    """`label_rows` are an id and values of `label_names`, with the first row that has them."""

    authors: dict[str, TableAuthor]
    label_names: tuple[str, ...]
    label_rows: list[Row]


def read_authors(
    table: Table, read_options: ReadOptions, labelled: bool, spool: Path | None
) -> TableAuthors:
    """Group the rows by author. Their texts go to the file `spool`; without one, none is read."""
    name = table.workspace.name
    layout = choose_layout(table, read_options, labelled, needs_texts=spool is not None)
    posts.create_posts(table, layout, with_texts=spool is not None)
    spans = spool_texts(table.workspace, spool) if spool else {}
    gaps = words_for_no_id(table.sample([layout.author])[layout.author] if layout.author else [])
    authors: defaultdict[str, TableAuthor] = defaultdict(TableAuthor)
    label_rows = []
    kinds: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    for row, count, kind, written_id, group, lang, *labels in table.workspace.stream(
        """SELECT min(rowid) AS first_row, count(*), kind, * EXCLUDE (kind, text)
        FROM posts GROUP BY ALL ORDER BY first_row"""
    ):
        row += table.first_row
        author_id = read_id(f"{name}, row {row}", written_id) if layout.author else _file_stem(name)
        if reason := _reason_to_leave_out("" if author_id in gaps else author_id, kind):
            left_out[reason] += count
            continue
        kinds[kind] += count
        author = authors[author_id]
        # A retweet is in someone else's language, which counts only for want of any other.
        author.languages[lang] += 0 if kind == posts.RETWEET else count
        if span := spans.pop((written_id, group), None):
            author.spans[without_zero_fraction(group.strip())].append(span)
        if labelled:
            label_rows.append((row, [author_id, *map(str.strip, labels)]))
    check_not_rounded(name, authors)
    _report(name, layout, len(authors), kinds, left_out)
    return TableAuthors(dict(authors), tuple(layout.labels), label_rows)


def merged(tables: Iterable[TableAuthors]) -> dict[str, TableAuthor]:
    """An id that stands in several tables is one author."""
    authors: dict[str, TableAuthor] = {}
    shared = set()
    for table in tables:
        for author_id, author in table.authors.items():
            if (first := authors.setdefault(author_id, author)) is not author:
                shared.add(author_id)
                first.languages.update(author.languages)
                for group, spans in author.spans.items():
                    first.spans[group] += spans
    if shared:
        _logger.warning(f"ids in several tables are taken for one author each: {len(shared)}")
    return authors


def _file_stem(name: str) -> str:
    return Path(re.sub(r"\.(gz|zst)$", "", name)).stem


def _reason_to_leave_out(author_id: str, kind: str) -> str:
    if kind == posts.NO_POST:
        return "no post"
    if not author_id:
        return "no author"
    return "deleted account" if _DELETED.fullmatch(author_id) else ""


def _report(
    name: str, layout: Layout, authors: int, kinds: Counter[str], left_out: Counter[str]
) -> None:
    reasons = f"left out {_rows(left_out.total())} ({_counts(left_out)})"
    if not authors:
        raise DataError(f"{name}: has no row of data" + (f"; {reasons}" if left_out else ""))
    noted = {kind: kinds[kind] for kind in (posts.RETWEET, posts.REMOVED) if kinds[kind]}
    _logger.info(f"{name}: columns used: {layout}")
    _logger.info(
        f"{name}: read {_rows(kinds.total())} of {authors} author{'s' * (authors != 1)}"
        + (f" ({_counts(noted)})" if noted else "")
    )
    if left_out:
        _logger.warning(f"{name}: {reasons}")
    if kinds[posts.ESCAPED] > _LEAST_ESCAPED * kinds.total():
        _logger.warning(
            f"{name}: the texts of {_rows(kinds[posts.ESCAPED])} look escaped or wrongly encoded, "
            "as in \\u2019, b'...' or â€™, and are read as written; export them as plain UTF-8"
        )


def _rows(count: int) -> str:
    return f"{count} row{'s' * (count != 1)}"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name}: {count}" for name, count in counts.items())
