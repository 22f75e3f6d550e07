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
    other_genre_weight: float = 0.6

    def __post_init__(self) -> None:
        penalties = ("shared_penalty", "per_class_penalty", "mixture_penalty")
        require_positive(self, *penalties, "excerpt_lengths", "large_corpus", "other_genre_weight")
        if list(self.excerpt_lengths) != sorted(set(self.excerpt_lengths)):
            raise UsageError("excerpt_lengths must be in rising order")

    def fit(
        self, held_out: HeldOut, length: int, initial_weights: Sequence[float | None]
    ) -> Calibration:
        def fit_to(part: HeldOut, shared: float, per_class: float | None) -> MetaLearner:
            return fit_meta_learner(part.features, part.target, initial_weights, shared, per_class)

        corpora = held_out.target.corpora
        parts = [
            held_out[(corpora == corpus) & ~held_out.corpus_left_out]
            for corpus in np.unique(corpora)
        ]
        if len(parts) == 1:
            large = len(parts[0].style) >= self.large_corpus
            meta = fit_to(held_out, self.shared_penalty, self.per_class_penalty if large else None)
            if not held_out.target.classes:
                return Calibration(length, meta)
            general = self._cautious(meta, initial_weights)
            return Calibration(length, general, (Genre.of(held_out.style),), (meta,))
        general = fit_to(held_out, self.mixture_penalty, None)
        # It also serves the small corpora, whose thresholds no other corpus may pull along.
        small = [
            part.target.corpora[0] for part in parts if 0 < len(part.style) < self.large_corpus
        ]
        served = held_out[np.isin(corpora, small) & ~held_out.corpus_left_out]
        if served.target.classes and served.target.complete:
            general = refit_intercepts(general, served.features, served.target)
        parts = [part for part in parts if self._supports_specialist(part)]
        return Calibration(
            length,
            general,
            tuple(Genre.of(part.style) for part in parts),
            tuple(fit_to(part, self.shared_penalty, self.per_class_penalty) for part in parts),
        )

    def _supports_specialist(self, part: HeldOut) -> bool:
        """Text far shorter than a corpus's authors wrote may well be of another genre."""
        of_this_length = np.count_nonzero(part.full_lengths <= 2 * part.lengths)
        return bool(of_this_length >= self.large_corpus and part.target.complete)

    def _cautious(self, meta: MetaLearner, initial_weights: Sequence[float | None]) -> MetaLearner:
        """Learners with an initial weight are rules, which hold in any genre."""
        factors = [self.other_genre_weight if weight is None else 1 for weight in initial_weights]
        return MetaLearner(meta.weights * factors, meta.intercepts * self.other_genre_weight)
