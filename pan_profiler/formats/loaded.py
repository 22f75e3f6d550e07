"""A corpus in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError, listing
from pan_profiler.core.result import TabularResult
from pan_profiler.formats.pan.tasks import Task


@dataclass(frozen=True, repr=False)
class Corpus(TabularResult):
    """Authors with the task that their labels belong to, and what was left out in reading.

    `notes` says, by language and id, why no answer for an author should be used.
    `to_pandas()` gives one text to a row, which is a table that every function here takes.
    """

    authors: Sequence[Author]
    task: Task
    warnings: tuple[str, ...] = ()
    notes: Mapping[tuple[str, str], str] = field(default_factory=dict)

    @property
    def languages(self) -> list[str]:
        """The codes of the authors' languages."""
        return sorted({author.lang for author in self.authors})

    @property
    def texts(self) -> list[Sequence[str]]:
        """`X` for an estimator: each author's texts."""
        return [author.documents for author in self.authors]

    def labels(self, name: str) -> list[str]:
        """`y` for an estimator: each author's value of one label."""
        if lacking := [author.id for author in self.authors if name not in author.labels]:
            raise DataError(f"no {name} is known for {listing(lacking, 'author')}")
        return [author.labels[name] for author in self.authors]

    def of(self, lang: str) -> list[Author]:
        """The authors of one language."""
        return [author for author in self.authors if author.lang == lang]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {"author": author.id, "lang": author.lang, **author.labels, "text": text}
            for author in self.authors
            for text in author.documents or [""]
        ]

    def summary(self) -> str:
        texts = sum(map(len, self.texts))
        size = f"{len(self.authors):,} authors, {texts:,} texts in {', '.join(self.languages)}"
        return f"{size}; labels: {', '.join(self.task.names) or 'none'}"
