"""Telling whether a text has the look of a training corpus, or is of some other genre."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pan_profiler.core.plain import stored
from pan_profiler.systems.linear import softmax

_ENOUGH_CHARACTERS = 10_000
_MARKS = ("@#", ",،", ".", "!")
_LEAST_SPREAD = 0.03
# Other genres are taken to lie around a known one, and to vary this many times as widely.
_OTHER_SPREAD = 4.0
_OTHER_ODDS = 0.1


def describe_style(texts: Sequence[str]) -> np.ndarray:
    """For each text, the length of its lines and words, and how often it has each kind of mark.

    Logarithms and roots bring these near enough to a normal distribution.
    """
    counted = []
    for text in texts:
        text = text[:_ENOUGH_CHARACTERS]
        marks = [sum(map(text.count, kind)) for kind in _MARKS]
        counted.append([len(text) + 1, text.count("\n") + 1, text.count(" "), *marks])
    counts = np.array(counted, float).reshape(len(texts), 3 + len(_MARKS))
    characters, lines, spaces = counts[:, :3].T
    words = lines + spaces
    rates = counts[:, 3:] / words[:, None]
    return np.column_stack([np.log(characters / lines), np.log(characters / words), np.sqrt(rates)])


@stored("Genre", "mean", "spread")
@dataclass(frozen=True)
class Genre:
    """The style of one corpus, as independent normal distributions."""

    mean: np.ndarray
    spread: np.ndarray

    @classmethod
    def of(cls, style: np.ndarray) -> Self:
        return cls(style.mean(axis=0), np.hypot(style.std(axis=0), _LEAST_SPREAD))

    def log_likelihood(self, style: np.ndarray, widening: float = 1.0) -> np.ndarray:
        spread = widening * self.spread
        distances = np.square((style - self.mean) / spread).sum(axis=1)
        return np.asarray(-distances / 2 - np.log(spread).sum())


def genre_probabilities(genres: Sequence[Genre], style: np.ndarray) -> np.ndarray:
    """For each text, how likely it is of each of these genres and, last, of any other."""
    if not genres:
        return np.ones((len(style), 1))
    known = [genre.log_likelihood(style) for genre in genres]
    other = np.logaddexp.reduce([genre.log_likelihood(style, _OTHER_SPREAD) for genre in genres])
    return softmax(np.column_stack([*known, other + np.log(_OTHER_ODDS)]))
