"""Seeded, stratified folds that keep each person on one side."""

import hashlib
from collections.abc import Hashable, Sequence

import numpy as np

from pan_profiler.core.authors import Author


def persons(authors: Sequence[Author]) -> list[str]:
    """A key for each author. Authors with the same id, or the same texts, are one person.

    The key is the least of the person's ids, so an author without a double keeps their own.
    """
    parents = {author.id: author.id for author in authors}

    def root(author_id: str) -> str:
        while parents[author_id] != author_id:
            parents[author_id] = parents[parents[author_id]]
            author_id = parents[author_id]
        return author_id

    first_writer: dict[frozenset[str], str] = {}
    for author in authors:
        if texts := frozenset(map(str.strip, author.documents)) - {""}:
            least, other = sorted(
                (root(first_writer.setdefault(texts, author.id)), root(author.id))
            )
            parents[other] = least
    return [root(author.id) for author in authors]


def strata(authors: Sequence[Author], label_names: Sequence[str]) -> list[tuple[str, ...]]:
    """Each author's corpus and classes."""
    return [
        (author.corpus, *(author.labels.get(name, "") for name in label_names))
        for author in authors
    ]


def stratified_group_folds(
    groups: Sequence[str], strata: Sequence[Hashable], folds: int, seed: int
) -> np.ndarray:
    """A fold number for each entry. Entries of one group share it.

    Groups are shuffled within strata and dealt out like cards. The shuffle is a hash, so the
    folds depend on neither the order of the entries nor the version of any library.
    """
    stratum_of: dict[str, str] = {}
    for group, stratum in zip(groups, map(repr, strata), strict=True):
        stratum_of[group] = min(stratum_of.get(group, stratum), stratum)
    order = sorted(stratum_of, key=lambda group: (stratum_of[group], shuffle_key(group, seed)))
    fold_of = {group: position % folds for position, group in enumerate(order)}
    return np.array([fold_of[group] for group in groups], int)


def shuffle_key(group: str, seed: int) -> bytes:
    return hashlib.sha256(ascii((seed, group)).encode()).digest()
