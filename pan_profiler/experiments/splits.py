"""Ways to part authors into training and test. No id is ever on both sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError
from pan_profiler.core.folds import shuffle_key, stratified_group_folds
from pan_profiler.formats.pan.tasks import Task


@dataclass(frozen=True)
class Split:
    """Rows of one language's authors. The splits with one `name` are scored together."""

    name: str
    fold: int
    train: np.ndarray
    test: np.ndarray


def cross_validation(authors: Sequence[Author], task: Task, folds: int, seed: int) -> list[Split]:
    if len({author.id for author in authors}) < folds:
        raise DataError(
            f"{folds} folds need more than the {len(authors)} {authors[0].lang} authors"
        )
    rows = np.arange(len(authors))
    return _folded(f"{folds}-fold", authors, task, rows, rows, folds, seed)


def holdout(authors: Sequence[Author], task: Task, seed: int) -> list[Split]:
    if len(authors) < 5:
        raise DataError(
            f"an 80/20 split needs more than the {len(authors)} {authors[0].lang} authors"
        )
    first = cross_validation(authors, task, 5, seed)[0]
    return [Split("80/20", 0, first.train, first.test)]


def across_corpora(
    authors: Sequence[Author],
    task: Task,
    trained: Sequence[str],
    tested: str,
    folds: int,
    seed: int,
) -> list[Split]:
    """Train on some corpora and test on another, folding by person if any is on both sides."""
    corpora = np.array([author.corpus for author in authors])
    train, test = np.flatnonzero(np.isin(corpora, trained)), np.flatnonzero(corpora == tested)
    if not len(train) or not len(test):
        return []
    shared = set.intersection(*({authors[row].id for row in own.tolist()} for own in (train, test)))
    return _folded(tested, authors, task, train, test, folds if shared else 1, seed)


def sample(authors: Sequence[Author], task: Task, size: int | None, seed: int) -> list[Author]:
    """A stratified sample, in the original order."""
    groups: dict[tuple[str, ...], list[int]] = {}
    for row in sorted(range(len(authors)), key=lambda row: shuffle_key(authors[row].id, ~seed)):
        groups.setdefault(_stratum(authors[row], task), []).append(row)
    ranked = sorted(
        ((at + 0.5) / len(own), row) for own in groups.values() for at, row in enumerate(own)
    )
    return [authors[row] for row in sorted(row for _, row in ranked[:size])]


def _folded(
    name: str,
    authors: Sequence[Author],
    task: Task,
    train: np.ndarray,
    test: np.ndarray,
    folds: int,
    seed: int,
) -> list[Split]:
    ids = np.array([author.id for author in authors])
    dealt = stratified_group_folds(
        ids[test].tolist(), [_stratum(authors[row], task) for row in test], folds, seed
    )
    parts = [test[dealt == fold] for fold in np.unique(dealt)]
    return [
        Split(name, i, train[~np.isin(ids[train], ids[own])], own) for i, own in enumerate(parts)
    ]


def _stratum(author: Author, task: Task) -> tuple[str, ...]:
    classes = (author.labels.get(label.name, "") for label in task.labels if not label.numeric)
    return (author.corpus, *classes)
