"""Seeded, stratified folds that keep each person on one side."""

import hashlib
from collections.abc import Hashable, Sequence

import numpy as np


def stratified_group_folds(
    persons: Sequence[str], strata: Sequence[Hashable], folds: int, seed: int
) -> np.ndarray:
    """A fold number for each entry. Entries of one person share it.

    Persons are shuffled within strata and dealt out like cards. The shuffle is a hash, so the
    folds depend on neither the order of the entries nor the version of any library.
    """
    stratum: dict[str, str] = {}
    for person, value in zip(persons, strata, strict=True):
        stratum[person] = min(stratum.get(person, repr(value)), repr(value))
    order = sorted(stratum, key=lambda person: (stratum[person], shuffle_key(person, seed)))
    fold = {person: place % folds for place, person in enumerate(order)}
    return np.array([fold[person] for person in persons], int)


def shuffle_key(person: str, seed: int) -> bytes:
    return hashlib.sha256(ascii((seed, person)).encode()).digest()
