"""LDR (Rangel, Franco-Salvador and Rosso, 2016), PAN's baseline, as a reconstruction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from pan_profiler.core.authors import Documents, text_length
from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts, batches, count_ngrams
from pan_profiler.features.matrices import presence
from pan_profiler.features.vocabulary import Vocabulary
from pan_profiler.features.weighting import learn_terms
from pan_profiler.systems.base import (
    ClassPrior,
    Predictor,
    Recipe,
    Scores,
    TrainingSet,
    require_features,
    require_positive,
)
from pan_profiler.systems.linear import Linear, fit_svm
from pan_profiler.systems.targets import Target
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import joined_lower

_FOLDS = 10


@dataclass(frozen=True)
class LdrRecipe(Recipe):
    min_df: int = 5
    c: float = 1.0
    class_prior: ClassPrior = "auto"
    seed: int = 0

    def __post_init__(self) -> None:
        require_positive(self, "min_df", "c")

    def fit(self, training: TrainingSet) -> "Ldr":
        counted = [_count(batch) for batch in batches(training.authors, text_length)]
        terms, tfidf = learn_terms(counted, "tfidf", self.min_df)
        require_features(len(terms))
        counts, lengths = terms.vocabulary.matrix(counted), _lengths(counted)
        folds, units = (
            stratified_group_folds(training.persons, training.strata, _FOLDS, self.seed),
            {},
        )
        for label, target in training.classes_only("ldr").items():
            shares = _shares(tfidf, target)
            # An author's own words would flatter the shares, so each is described without them.
            rows = np.zeros((len(folds), 6 * len(target.classes)))
            for fold in np.unique(folds):
                held_out = np.flatnonzero(folds == fold)
                others = _shares(tfidf, target.only(folds != fold))
                rows[held_out] = _describe(counts[held_out], lengths[held_out], others)
            mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
            svm = fit_svm((rows - mean) / spread, target, self.c, self.seed)
            units[label] = LdrUnit(shares, mean, spread, svm)
        return Ldr(terms.vocabulary, units)


@stored("LdrUnit", "shares", "mean", "spread", "svm")
@dataclass(frozen=True)
class LdrUnit:
    """`shares` is each term's share of tf-idf mass per class."""

    shares: np.ndarray
    mean: np.ndarray
    spread: np.ndarray
    svm: Linear


@stored("Ldr", "vocabulary", "units")
@dataclass(frozen=True)
class Ldr(Predictor):
    vocabulary: Vocabulary
    units: dict[str, LdrUnit]
    probabilistic: ClassVar[bool] = False

    @property
    def feature_count(self) -> int:
        return sum(len(unit.mean) for unit in self.units.values())

    def score(self, authors: Sequence[Documents]) -> Scores:
        counted = [_count(authors)]
        counts, lengths = self.vocabulary.matrix(counted), _lengths(counted)
        return {
            label: unit.svm.score(
                (_describe(counts, lengths, unit.shares) - unit.mean) / unit.spread
            )
            for label, unit in self.units.items()
        }


def _shares(tfidf: sparse.csr_array, target: Target) -> np.ndarray:
    """A term that none of the known authors used is shared equally."""
    mass = tfidf.T @ target.weighted_one_hot + 1e-9
    return np.asarray(mass / mass.sum(axis=1, keepdims=True), np.float32)


def _describe(counts: sparse.csr_array, lengths: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Six numbers per class, from the shares of a text's terms.

    They are the mean, deviation, minimum and maximum over its distinct known terms, and the sum
    over its running words divided by the number of known words and by the number of all words.
    """
    present, total = presence(counts), counts @ shares.astype(float)
    distinct = np.diff(counts.indptr)
    divisor = np.maximum(distinct, 1)[:, None]
    mean = present @ shares.astype(float) / divisor
    deviation = np.sqrt(np.abs(present @ np.square(shares, dtype=float) / divisor - mean**2))
    extremes = np.zeros((2, *mean.shape))
    for extreme, function in zip(extremes, (np.minimum, np.maximum), strict=True):
        starts = counts.indptr[:-1][distinct > 0]
        extreme[distinct > 0] = function.reduceat(shares[counts.indices], starts)
    sums = [total / np.maximum(length, 1)[:, None] for length in (counts.sum(axis=1), lengths)]
    return np.hstack([mean, deviation, *extremes, *sums])


def _count(authors: Sequence[Documents]) -> Counts:
    text = tokens.characters([joined_lower(documents) for documents in authors])
    return count_ngrams(tokens.words(text), (1,))


def _lengths(counted: Sequence[Counts]) -> np.ndarray:
    return np.concatenate(
        [np.diff(np.r_[0, np.cumsum(c.counts, dtype=int)][c.offsets]) for c in counted]
    )
