"""Ways to part authors into training and test. No person is ever on both sides."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError
from pan_profiler.core.folds import persons, shuffle_key, strata, stratified_group_folds
from pan_profiler.formats.pan.tasks import Task


@dataclass(frozen=True)
class Split:
    """Rows of one language's authors. Those with one `name` and `train_size` are scored together.

    Only the points of a learning curve have a `train_size`.
    """

    name: str
    fold: int
    train: np.ndarray
    test: np.ndarray
    train_size: int | None = None

    def within(self, rows: np.ndarray) -> "Split":
        """The same split of only some of the authors."""
        train, test = np.intersect1d(self.train, rows), np.intersect1d(self.test, rows)
        return replace(self, train=train, test=test)


def cross_validation(authors: Sequence[Author], task: Task, folds: int, seed: int) -> list[Split]:
    _require_persons(authors, folds, f"{folds}-fold cross-validation")
    rows = np.arange(len(authors))
    return _folded(Split(f"{folds}-fold", 0, rows, rows), authors, task, folds, seed)


def holdout(authors: Sequence[Author], task: Task, seed: int) -> list[Split]:
    _require_persons(authors, 5, "an 80/20 split")
    return [replace(cross_validation(authors, task, 5, seed)[0], name="80/20")]


def across_corpora(
    authors: Sequence[Author],
    task: Task,
    trained: Collection[str],
    tested: str,
    folds: int,
    seed: int,
) -> list[Split]:
    """Train on some corpora and test on another, folding by person if any is on both sides."""
    train = np.flatnonzero([author.corpus in trained for author in authors])
    test = np.flatnonzero([author.corpus == tested for author in authors])
    if not len(train) or not len(test):
        return []
    whole, person = Split(tested, 0, train, test), np.array(persons(authors))
    if np.isin(person[test], person[train]).any():
        return _folded(whole, authors, task, folds, seed)
    return [whole]


def sample(authors: Sequence[Author], task: Task, size: int | None, seed: int) -> list[Author]:
    """A stratified sample, in the original order."""
    return [authors[row] for row in _sampled_rows(authors, task, size, seed)]


def with_sampled_training(
    split: Split, authors: Sequence[Author], task: Task, size: int | None, seed: int
) -> Split:
    """The same test, after training on a sample. A larger sample holds every smaller one."""
    training_authors = [authors[row] for row in split.train]
    return replace(split, train=split.train[_sampled_rows(training_authors, task, size, seed)])


def _sampled_rows(authors: Sequence[Author], task: Task, size: int | None, seed: int) -> list[int]:
    stratum_of = _strata(authors, task)
    # The seed is not the folds' own, or the sample would favour some folds.
    shuffled = sorted(range(len(authors)), key=lambda row: shuffle_key(authors[row].id, ~seed))
    by_stratum: dict[tuple[str, ...], list[int]] = {}
    for row in shuffled:
        by_stratum.setdefault(stratum_of[row], []).append(row)
    # Each stratum is spread evenly from 0 to 1, so that every prefix holds its share of each.
    spread = sorted(
        ((position + 0.5) / len(rows), row)
        for rows in by_stratum.values()
        for position, row in enumerate(rows)
    )
    return sorted(row for _, row in spread[:size])


def _folded(
    whole: Split, authors: Sequence[Author], task: Task, folds: int, seed: int
) -> list[Split]:
    """The test authors in folds, each without its own persons among the training authors."""
    person = np.array(persons(authors))
    test_strata = _strata([authors[row] for row in whole.test], task)
    fold_of = stratified_group_folds(person[whole.test].tolist(), test_strata, folds, seed)
    splits = []
    for fold in np.unique(fold_of).tolist():
        test = whole.test[fold_of == fold]
        train = whole.train[~np.isin(person[whole.train], person[test])]
        splits.append(Split(whole.name, fold, train, test))
    return splits


def _strata(authors: Sequence[Author], task: Task) -> list[tuple[str, ...]]:
    return strata(authors, [label.name for label in task.labels if not label.numeric])


def _require_persons(authors: Sequence[Author], needed: int, purpose: str) -> None:
    if (count := len(set(persons(authors)))) < needed:
        raise DataError(f"{purpose} needs more than {count} distinct {authors[0].lang} authors")
