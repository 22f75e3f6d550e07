"""Authors' texts in a temporary file, so that a table of any size takes little memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from typing import Any

from pan_profiler.formats.tables.json_shapes import texts_in
from pan_profiler.formats.tables.table import Workspace, literal

_END = b"\0\n"  # Ends each text. A NUL within one is written as a space.
Span = tuple[str, int, int]  # A file, an offset and a size.


@dataclass(frozen=True, slots=True)
class SpooledTexts:
    """Call it for an author's texts."""

    spans: Sequence[Span]

    def __call__(self) -> list[str]:
        return _decoded(self._content())

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        """A cluster's workers cannot see the file, so they are sent the texts."""
        return partial, (_decoded, self._content())

    def _content(self) -> bytes:
        parts = []
        for path, offset, size in self.spans:
            with open(path, "rb", buffering=0) as file:
                file.seek(offset)
                parts.append(file.read(size))
        return b"".join(parts)


# This machine's own workers can see it.
ForkingPickler.register(SpooledTexts, lambda texts: (SpooledTexts, (texts.spans,)))


def spool_texts(workspace: Workspace, path: Path) -> dict[tuple[str, str], Span]:
    """Write the texts of `posts` to a file. Gives the span of each author and group."""
    authors = workspace.fetch(
        """SELECT author, "grouping", coalesce(sum(strlen(text) + 2), 0), min(rowid) AS first_row,
        max(rowid) - min(rowid) + 1 = count(*) FROM posts GROUP BY ALL ORDER BY first_row"""
    )
    order = ""
    # Sorting takes longer than all the rest, and most tables are in order of author already.
    if not all(is_together for *_, is_together in authors):
        order = 'ORDER BY author, "grouping", rowid'
        authors.sort()
    workspace.fetch(
        f"""COPY (SELECT if(contains(text, chr(0)), replace(text, chr(0), ' '), text) || chr(0)
        FROM posts WHERE text IS NOT NULL {order}) TO {literal(str(path))}
        (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', NEW_LINE '\\n')"""
    )
    spans, offset, file = {}, 0, str(path)
    for author, group, size, *_ in authors:
        spans[author, group] = (file, offset, size)
        offset += size
    return spans


def _decoded(content: bytes) -> list[str]:
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    texts = []
    # One by one, since a single emoji would make Python keep all of them at four bytes a letter.
    for cell in map(bytes.decode, content.split(_END)[:-1]):
        if cell[:1] == "[":
            texts += texts_in(cell)
        else:
            texts.append(cell)
    return texts
