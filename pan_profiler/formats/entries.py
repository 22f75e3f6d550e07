"""An author to be profiled, whose texts are read only when they are needed."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from pan_profiler.core.authors import Author, Documents, text_length
from pan_profiler.formats.pan.author_xml import read_documents
from pan_profiler.formats.pan.folders import AuthorFile

UNKNOWN_LANGUAGE = "und"


@dataclass(frozen=True, slots=True)
class Entry:
    """One author of an input. It can be sent to another process.

    `size` is about the number of bytes of text, and `genre` a PAN file's `type`. `group` is the
    value of the table column that `ReadOptions.group_column` names. A `note` says why no answer
    for this author should be used.
    """

    id: str
    lang: str
    size: int
    read: Callable[[], Documents] = field(repr=False, compare=False)
    genre: str = ""
    group: str = ""
    note: str = ""

    @property
    def documents(self) -> Documents:
        return self.read()

    @classmethod
    def of_file(cls, file: AuthorFile) -> Self:
        try:
            size = os.stat(file.path).st_size
        except OSError:
            size = 0  # The fault is reported when the texts are read.
        return cls(file.id, file.lang, size, partial(read_documents, file.path), file.genre)

    @classmethod
    def of_author(cls, author: Author, note: str) -> Self:
        size = text_length(author.documents)
        return cls(author.id, author.lang, size, partial(list, author.documents), note=note)
