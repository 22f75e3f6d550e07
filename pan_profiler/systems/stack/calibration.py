"""The meta-learners of one label for one length of text: which there are, and how they blend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import stored
from pan_profiler.systems.base import HeldOutScores, require_positive
from pan_profiler.systems.linear import softmax
from pan_profiler.systems.stack.genre import Genre, genre_probabilities
from pan_profiler.systems.stack.meta_learner import MetaLearner, fit_meta_learner, refit_intercepts
from pan_profiler.systems.targets import Target

Weights = Sequence[float | None]


@stored("Calibration", "length", "general", "genres", "specialists")
@dataclass(frozen=True)
class Calibration:
    """A specialist for each known genre, and a general meta-learner for any other."""

    length: int
    general: MetaLearner
    genres: tuple[Genre, ...] = ()
    specialists: tuple[MetaLearner, ...] = ()

    def score(self, features: np.ndarray, style: np.ndarray) -> np.ndarray:
        shares = genre_probabilities(self.genres, style).T
        blended = zip(shares, (*self.specialists, self.general), strict=True)
        return np.asarray(sum(share[:, None] * meta.score(features) for share, meta in blended))

    def with_prior(self, log_prior: np.ndarray) -> Self:
        """The same for classes of these shares, where it was fitted to even ones."""
        general, *specialists = (
            replace(meta, intercepts=meta.intercepts + log_prior)
            for meta in (self.general, *self.specialists)
        )
        return replace(self, general=general, specialists=tuple(specialists))


@dataclass(frozen=True)
class HeldOut:
    """Authors as scored by base learners that did not see them. Some come twice.

    `lengths` are those of the excerpts scored, and `full_lengths` those of the authors' texts.
    `corpus_left_out` marks the rows whose learners saw none of that author's corpus.
    """

    features: np.ndarray
    style: np.ndarray
    lengths: np.ndarray
    full_lengths: np.ndarray
    target: Target
    corpus_left_out: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "HeldOut":
        return HeldOut(**{name: column[rows] for name, column in vars(self).items()})

    def probabilities(self, calibration: Calibration) -> Iterator[HeldOutScores]:
        """What the calibration makes of each corpus. One left out is of no known genre."""
        corpora, length = self.target.corpora, calibration.length
        for corpus, left_out in sorted(
            set(zip(corpora.tolist(), self.corpus_left_out.tolist(), strict=True))
        ):
            part = self[(corpora == corpus) & (self.corpus_left_out == left_out)]
            if left_out:
                logits = calibration.general.score(part.features)
            else:
                logits = calibration.score(part.features, part.style)
            classes = part.target.values.astype(np.uint8)
            probabilities = softmax(logits).astype(np.float16)
            yield HeldOutScores(part.target.label, length, corpus, left_out, classes, probabilities)


@dataclass(frozen=True)
class MetaRecipe:
    """The meta-learners' parameters.

    A corpus of `large_corpus` authors can support a specialist with weights for each class. In a
    mixture of corpora such weights would learn the genres, so the general meta-learner has shared
    weights alone, under `mixture_penalty`. With one corpus nothing shows how the n-grams hold
    elsewhere, and they get `other_genre_weight` of their usual weight there.
    """

    excerpt_lengths: tuple[int, ...] = (80, 250, 800, 2_500)  # About 1, 3, 10 and 30 tweets.
    hold_out_corpora: bool = True
    shared_penalty: float = 1.0
    per_class_penalty: float = 30.0
    mixture_penalty: float = 50.0
    large_corpus: int = 500
    other_genre_weight: float = 0.85

    def __post_init__(self) -> None:
        penalties = ("shared_penalty", "per_class_penalty", "mixture_penalty")
        require_positive(self, *penalties, "excerpt_lengths", "large_corpus", "other_genre_weight")
        if list(self.excerpt_lengths) != sorted(set(self.excerpt_lengths)):
            raise UsageError("excerpt_lengths must be in rising order")

    def fit(self, held_out: HeldOut, length: int, initial_weights: Weights) -> Calibration:
        if len(np.unique(held_out.target.corpora)) == 1:
            return self._fit_single_corpus(held_out, length, initial_weights)
        return self._fit_mixture(held_out, length, initial_weights)

    def _fit_single_corpus(
        self, held_out: HeldOut, length: int, initial_weights: Weights
    ) -> Calibration:
        specialist = self._fit_specialist(held_out, initial_weights)
        if not held_out.target.classes:
            return Calibration(length, specialist)
        general = self._cautious(specialist, initial_weights)
        return Calibration(length, general, (Genre.of(held_out.style),), (specialist,))

    def _fit_mixture(self, held_out: HeldOut, length: int, initial_weights: Weights) -> Calibration:
        general = fit_meta_learner(
            held_out.features, held_out.target, initial_weights, self.mixture_penalty, None
        )
        folded = held_out[~held_out.corpus_left_out]
        corpora, sizes = np.unique(folded.target.corpora, return_counts=True)
        # It also serves the small corpora, whose thresholds no other corpus may pull along.
        small = folded[np.isin(folded.target.corpora, corpora[sizes < self.large_corpus])]
        if small.target.classes and small.target.has_every_class:
            general = refit_intercepts(general, small.features, small.target)
        parts = [folded[folded.target.corpora == corpus] for corpus in corpora]
        parts = [part for part in parts if self._supports_specialist(part)]
        genres = tuple(Genre.of(part.style) for part in parts)
        specialists = tuple(self._fit_specialist(part, initial_weights) for part in parts)
        return Calibration(length, general, genres, specialists)

    def _fit_specialist(self, part: HeldOut, initial_weights: Weights) -> MetaLearner:
        is_large = np.count_nonzero(~part.corpus_left_out) >= self.large_corpus
        per_class_penalty = self.per_class_penalty if is_large else None
        return fit_meta_learner(
            part.features, part.target, initial_weights, self.shared_penalty, per_class_penalty
        )

    def _supports_specialist(self, part: HeldOut) -> bool:
        """Text far shorter than a corpus's authors wrote may well be of another genre."""
        of_this_length = np.count_nonzero(part.full_lengths <= 2 * part.lengths)
        return bool(of_this_length >= self.large_corpus and part.target.has_every_class)

    def _cautious(self, meta: MetaLearner, initial_weights: Weights) -> MetaLearner:
        """Learners with an initial weight are rules, which hold in any genre."""
        factors = [self.other_genre_weight if weight is None else 1 for weight in initial_weights]
        return MetaLearner(meta.weights * factors, meta.intercepts * self.other_genre_weight)
