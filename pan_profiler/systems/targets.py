"""The truth of one label, as systems learn from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Target:
    """`values` are indices into `classes`, or numbers if there are no classes.

    With `even_classes`, the classes are to count equally whatever their sizes. `absent` marks, by
    corpus and class, the classes that a corpus could not have had.
    """

    label: str
    classes: tuple[str, ...]
    values: np.ndarray
    known: np.ndarray
    corpora: np.ndarray
    even_classes: bool = True
    absent: np.ndarray | None = None

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(
            self, values=self.values[rows], known=self.known[rows], corpora=self.corpora[rows]
        )

    def only(self, mask: np.ndarray) -> Self:
        """The same rows, with those outside the mask made unknown."""
        return replace(self, known=self.known & mask)

    def for_stacking(self) -> Self:
        """With even classes, and with those marked that a corpus lacks by its design.

        A corpus of some classes, beside one of them all, shows only how to tell its own apart.
        """
        if not self.classes:
            return self
        present = self._class_sizes > 0
        partial = (present.sum(axis=1, keepdims=True) > 1) & present.all(axis=1).any()
        return replace(self, even_classes=True, absent=partial & ~present)

    @property
    def has_every_class(self) -> bool:
        """Whether there is something to learn from for every class."""
        return len(np.unique(self.values[self.known])) >= max(len(self.classes), 1)

    @property
    def prior(self) -> np.ndarray:
        """Each class's share before any text is read; for a number, its mean."""
        values = self.values[self.known]
        if not self.classes:
            return np.asarray(values.mean(keepdims=True))
        if self.even_classes:
            return np.full(len(self.classes), 1 / len(self.classes))
        return np.bincount(values, minlength=len(self.classes)) / len(values)

    @property
    def one_hot(self) -> np.ndarray:
        """Rows by classes: whether the row is of that class."""
        return np.asarray(self.values[:, None] == np.arange(len(self.classes)))

    @property
    def possible_classes(self) -> np.ndarray:
        """Rows by classes: whether the row's corpus could have had that class."""
        if self.absent is None:
            return np.ones((len(self.values), len(self.classes)), bool)
        return np.asarray(~self.absent[self.corpora])

    @cached_property
    def weights(self) -> np.ndarray:
        """Each row's weight. Unknown rows weigh nothing.

        Even classes are evened within each corpus and then over all of them, so that a corpus's
        genre says as little as it can about the class.
        """
        weights = self.known.astype(float)
        if not (self.classes and self.even_classes and self.known.any()):
            return weights
        sizes, values, corpora = (
            self._class_sizes,
            self.values[self.known],
            self.corpora[self.known],
        )
        mean_sizes = sizes.sum(axis=1) / np.maximum((sizes > 0).sum(axis=1), 1)
        even = mean_sizes[corpora] / sizes[corpora, values]
        possible = self.possible_classes[self.known]
        fair_shares = even @ (possible / possible.sum(axis=1, keepdims=True))
        even *= fair_shares[values] / np.bincount(values, even)[values]
        weights[self.known] = even / even.mean()
        return weights

    @property
    def weighted_one_hot(self) -> np.ndarray:
        """Rows by classes: each row's weight, in the column of its class."""
        return np.asarray(self.one_hot * self.weights[:, None])

    @property
    def _class_sizes(self) -> np.ndarray:
        """Corpora by classes."""
        sizes = np.zeros((self.corpora.max(initial=0) + 1, len(self.classes)))
        np.add.at(sizes, (self.corpora[self.known], self.values[self.known]), 1)
        return sizes
