"""The texts that `stack` is calibrated on: each author whole, and in excerpts."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.parallel import thread_map
from pan_profiler.systems.stack.features import FeatureExtractor, Features
from pan_profiler.text.cleaning import CleanText, clean

_GROUP = 2_000


@dataclass(frozen=True)
class View:
    """The authors in `mask` at one length of text: their features, in their order."""

    mask: np.ndarray
    features: Features

    def select(self, mask: np.ndarray) -> Self:
        """The same view, as if there were only the authors in this mask."""
        return type(self)(self.mask[mask], self.features.select(mask[self.mask]))


@dataclass(frozen=True)
class ViewMaker:
    extractor: FeatureExtractor
    excerpt_lengths: tuple[int, ...]
    seed: int

    def views(self, authors: Sequence[Documents], wanted: np.ndarray, jobs: int) -> list[View]:
        """For each length, excerpts of the `wanted` authors at least; then all authors whole."""
        return self._prepared_views(authors) or self._new_views(authors, wanted, jobs)

    def prepare(self, authors: Sequence[Documents], jobs: int) -> list["_PreparedAuthor"]:
        """The same authors, from whom `views` takes its features without reading them again."""
        views = self._new_views(authors, np.ones(len(authors), bool), jobs)
        prepared = [_PreparedAuthor(documents) for documents in authors]
        for row, author in enumerate(prepared):
            author.view_maker, author.views, author.row = self, views, row
        return prepared

    def _new_views(self, authors: Sequence[Documents], wanted: np.ndarray, jobs: int) -> list[View]:
        """A few thousand authors at a time, so that only their cleaned texts are in memory."""
        groups = [slice(start, start + _GROUP) for start in range(0, len(authors), _GROUP)]
        by_group = [self._group_views(authors[rows], wanted[rows], jobs) for rows in groups]
        return [
            View(
                np.concatenate([part.mask for part in parts]),
                Features.joined([part.features for part in parts]),
            )
            for parts in zip(*by_group, strict=True)
        ]

    def _group_views(
        self, authors: Sequence[Documents], wanted: np.ndarray, jobs: int
    ) -> list[View]:
        extractor = self.extractor
        texts = [clean(documents, extractor.lang, extractor.cleaning) for documents in authors]
        lengths = np.array([len(text.text) for text in texts])

        def view(length: int | None) -> View:
            if length is None:
                return View(np.ones(len(texts), bool), extractor.extract(texts, jobs))
            # A text well short of a length says nothing about it. The shortest takes any text.
            mask = wanted & (lengths >= (0 if length == self.excerpt_lengths[0] else length / 2))
            excerpts = [self._excerpt(texts[row], length) for row in np.flatnonzero(mask)]
            return View(mask, extractor.extract(excerpts))

        # The whole texts take longest, so they start first.
        return thread_map(view, [None, *reversed(self.excerpt_lengths)], jobs)[::-1]

    def _prepared_views(self, authors: Sequence[Documents]) -> list[View] | None:
        prepared = [author for author in authors if isinstance(author, _PreparedAuthor)]
        if len(prepared) < len(authors):
            return None
        first, rows = prepared[0], [author.row for author in prepared]
        # The preparation looked for every cue of the language, as it did not know the labels.
        extractor = replace(first.view_maker.extractor, cue_labels=self.extractor.cue_labels)
        if (
            replace(first.view_maker, extractor=extractor) != self
            or any(author.views is not first.views for author in prepared)
            or rows != sorted(set(rows))
        ):
            return None
        mask = np.isin(np.arange(len(first.views[0].mask)), rows)
        return [view.select(mask) for view in first.views]

    def _excerpt(self, text: CleanText, length: int) -> CleanText:
        # The position depends on the text alone, so that every fold has the same excerpt.
        opening = text.text[:200].encode(errors="surrogatepass")
        position = zlib.crc32(opening, self.seed) / 2**32
        return CleanText(
            _cut(text.text, length, position), _cut(text.own_text, length, position), 0
        )


class _PreparedAuthor(tuple[str, ...]):
    """An author's documents, which know their row in the views of a whole corpus."""

    view_maker: ViewMaker
    views: list[View]
    row: int


def _cut(text: str, length: int, position: float) -> str:
    """About `length` characters, from the start of a word to the end of one."""
    start = int(position * max(len(text) - length, 0))
    start = text.rfind(" ", max(start - 20, 0), start) + 1 or start
    end = text.find(" ", start + length, start + length + 20)
    return text[start : end if end > 0 else start + length]
