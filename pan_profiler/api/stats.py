"""Describing corpora."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.evaluation.statistics import AuthorCounts, Statistics, count_author, describe
from pan_profiler.formats.corpus import open_authors
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.folders import rusprofiling_sets
from pan_profiler.formats.sources import Source, as_sources, corpus_names

_AUTHORS_PER_TASK = 200


@dataclass(frozen=True, repr=False)
class CorpusStatistics(TabularResult):
    """The statistics of each corpus and language."""

    parts: Sequence[Statistics]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [asdict(part) for part in self.parts]

    def summary(self) -> str:
        authors = sum(part.authors for part in self.parts)
        documents = sum(part.documents for part in self.parts)
        langs = ", ".join(sorted({part.lang for part in self.parts}))
        return f"{authors:,} authors, {documents:,} documents in {langs}"


def stats(
    inputs: "Source | Iterable[Source]",
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> CorpusStatistics:
    """Count the authors, documents, words and characters of one corpus or several.

    Parameters
    ----------
    inputs : path, DataFrame, Corpus, or a list of them
        What `load_corpus` takes. No labels are needed. The sets of a RusProfiling release are
        counted apart.
    jobs : int, optional
        The number of cores to use. By default, all.
    progress : callable, optional
        Called with the number of steps that are done, and the number of all steps.
    **read_keywords
        How to read the inputs, as for `load_corpus`.

    Returns
    -------
    CorpusStatistics
        A row for each corpus and language. Words and characters are per author, and `dropped` is
        the number of documents that INSA's cleaning drops.

    Raises
    ------
    DataError
        If an input cannot be read.
    UsageError
        If a parameter is wrong.
    """
    read_options = replace(ReadOptions.from_keywords(read_keywords), check_language=False)
    workers = Workers(jobs, progress=progress)
    sources = [part for source in as_sources(inputs) for part in _sets(source)]
    parts = []
    for source, name in zip(sources, corpus_names(sources), strict=True):
        by_lang: dict[str, list[AuthorCounts]] = {}
        with open_authors([source], read_options) as entries:
            starts = range(0, len(entries), _AUTHORS_PER_TASK)
            tasks = [entries[start : start + _AUTHORS_PER_TASK] for start in starts]
            for task, counts in zip(tasks, workers.map(_count, None, tasks), strict=True):
                for entry, author_counts in zip(task, counts, strict=True):
                    by_lang.setdefault(entry.lang, []).append(author_counts)
        parts += [describe(name, lang, by_lang[lang]) for lang in sorted(by_lang)]
    return CorpusStatistics(parts)


def _sets(source: Source) -> list[Source]:
    sets = rusprofiling_sets(source) if isinstance(source, Path) else {}
    return list(sets.values()) or [source]


def _count(_: None, entries: Sequence[Entry]) -> list[AuthorCounts]:
    return [count_author(entry.documents, entry.lang) for entry in entries]
