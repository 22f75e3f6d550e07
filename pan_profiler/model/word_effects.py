"""Finding the words whose deletion lowers each class's score most, over many authors.

Deleting every word of every author would take hours. So words are first ranked by how their use
goes with each class's score. The leading ones are deleted from a few of their users, and those
that then matter most from more.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pan_profiler.core.authors import Documents, workload
from pan_profiler.core.parallel import Workers
from pan_profiler.model import deletion
from pan_profiler.model.trained import Model

# A word in lower case, and its kind: a word can be a cue for one author and not for another.
Item = tuple[str, str]

# From how many users a rare word is deleted in each round. An error counts by a word's share of
# the authors, so a word that all of them use is deleted from so many times more.
_FEW_USERS, _MANY_USERS, _COMMON_WORD_FACTOR = 3, 20, 5
_MOST_CANDIDATES = 5_000
_FINALISTS_PER_PLACE = 3


class ScoredAuthor(NamedTuple):
    documents: Documents
    scores: np.ndarray
    counts: dict[Item, int]


class Leader(NamedTuple):
    item: Item
    share: float
    effect_per_user: float


class WordEffects:
    """Items are known by their column in a matrix of authors by items."""

    def __init__(self, model: Model, authors: Sequence[ScoredAuthor], workers: Workers) -> None:
        self._model, self._authors, self._workers = model, authors, workers
        column_of: dict[Item, int] = {}
        columns = [
            column_of.setdefault(item, len(column_of))
            for author in authors
            for item in author.counts
        ]
        rows = np.repeat(np.arange(len(authors)), [len(author.counts) for author in authors])
        counts = [count for author in authors for count in author.counts.values()]
        self._items = list(column_of)
        shape = (len(authors), len(column_of))
        self._use = sparse.csc_array((np.log1p(counts), (rows, columns)), shape)
        self._shares = np.diff(self._use.indptr) / len(authors)
        # A number can be moved either way, so it has a second score with the opposite sign.
        self._classes, self._signs = _directions(deletion.score_columns(model))

    def leaders(self, top: int) -> dict[tuple[str, str], list[Leader]]:
        """By label and class, the items with the largest mean effect over all authors."""
        candidates = self._candidates()
        effects = self._effects_per_user(candidates, _FEW_USERS)
        ranked = self._ranked(candidates, effects)
        finalists = candidates[np.unique(ranked[: _FINALISTS_PER_PLACE * top])]
        effects = self._effects_per_user(finalists, _MANY_USERS)
        ranked = self._ranked(finalists, effects)
        return {
            label_and_class: [
                Leader(self._items[item], float(self._shares[item]), float(effect))
                for item, effect in zip(finalists[best], effects[best, column], strict=True)
                if effect > deletion.NEGLIGIBLE
            ]
            for column, (label_and_class, best) in enumerate(
                zip(self._classes, ranked[:top].T, strict=True)
            )
        }

    def _candidates(self) -> np.ndarray:
        """As many items as the budget allows: in turn, each class's next by covariance."""
        scores = np.array([author.scores for author in self._authors]) @ self._signs
        covariance = self._use.T @ (scores - scores.mean(axis=0))
        # A word that everyone uses alike goes with no score, yet may move all of them.
        priorities = np.column_stack([covariance, self._shares])
        by_rank = np.argsort(-priorities, axis=0, kind="stable")[:_MOST_CANDIDATES].ravel()
        size = np.mean([workload(author.documents) for author in self._authors])
        affordable = min(int(deletion.BUDGET / (size * _FEW_USERS)), _MOST_CANDIDATES)
        return np.array(list(dict.fromkeys(by_rank.tolist()))[:affordable], int)

    def _ranked(self, items: np.ndarray, effects_per_user: np.ndarray) -> np.ndarray:
        """For each class, a column of indices into `items`, from the largest mean effect down."""
        return np.argsort(-effects_per_user * self._shares[items, None], axis=0, kind="stable")

    def _effects_per_user(self, items: np.ndarray, rare_word_users: int) -> np.ndarray:
        """Items by classes: the mean effect of deleting each from its first users."""
        indices_by_author = defaultdict(list)
        for index, item in enumerate(items):
            users = self._use.indices[self._use.indptr[item] : self._use.indptr[item + 1]]
            factor = 1 + (_COMMON_WORD_FACTOR - 1) * self._shares[item]
            for row in users[: round(rare_word_users * factor)]:
                indices_by_author[row].append(index)
        tasks = [
            (self._authors[row].documents, [self._items[item][0] for item in items[indices]])
            for row, indices in indices_by_author.items()
        ]
        sums, users_tried = np.zeros((len(items), len(self._classes))), np.zeros((len(items), 1))
        results = self._workers.map(_scores_without, self._model, tasks)
        for (row, indices), scores in zip(indices_by_author.items(), results, strict=True):
            sums[indices] += (self._authors[row].scores - scores) @ self._signs
            users_tried[indices] += 1
        return sums / users_tried


def _directions(columns: Sequence[tuple[str, str]]) -> tuple[list[tuple[str, str]], np.ndarray]:
    """The classes to explain, and the matrix that turns a model's columns into their scores."""
    classes, signs = [], []
    for (label, name), unit_vector in zip(columns, np.eye(len(columns)), strict=True):
        for value, sign in [(name, 1)] if name else [("higher", 1), ("lower", -1)]:
            classes.append((label, value))
            signs.append(sign * unit_vector)
    return classes, np.column_stack(signs)


def _scores_without(model: Model, task: tuple[Documents, Sequence[str]]) -> np.ndarray:
    documents, words = task
    text = deletion.IndexedText(documents, phrases=False)
    return deletion.class_scores(model, [text.without(word) for word in words])
