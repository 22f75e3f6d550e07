"""What a model's held-out scores show of its errors in one label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pan_profiler.evaluation.shares.estimate import nearest_shares
from pan_profiler.systems.base import HeldOutScores

_FEWEST_HELD_OUT = 5


@dataclass(frozen=True)
class ClassScores:
    """The probabilities of one class's authors in one corpus, with a row for each text length."""

    lengths: np.ndarray
    authors: np.ndarray
    means: np.ndarray
    covariances: np.ndarray

    @classmethod
    def of(cls, probabilities_by_length: dict[int, np.ndarray]) -> Self:
        lengths = sorted(probabilities_by_length)
        samples = [probabilities_by_length[length].astype(float) for length in lengths]
        return cls(
            np.array(lengths),
            np.array(list(map(len, samples))),
            np.array([sample.mean(axis=0) for sample in samples]),
            np.array(list(map(_covariance, samples))),
        )

    def weights(self, length: float | np.ndarray) -> np.ndarray:
        """The rows' weights for a text of this length, as the model blends its calibrations."""
        knots = np.log1p(self.lengths)
        return np.array([np.interp(np.log1p(length), knots, row) for row in np.eye(len(knots))])

    def mean(self, length: float) -> np.ndarray:
        return np.asarray(self.weights(length) @ self.means)

    def covariance(self, length: float) -> np.ndarray:
        return np.tensordot(self.weights(length), self.covariances, 1)

    def sharpness(self, lengths: np.ndarray) -> np.ndarray:
        """For each length, the mean squared distance of the probabilities from even ones."""
        of_means = np.sum((self.means - 1 / self.means.shape[1]) ** 2, axis=1)
        by_length = of_means + np.trace(self.covariances, axis1=1, axis2=2)
        return np.asarray(by_length @ self.weights(lengths))

    def size(self, length: float) -> float:
        return float(self.weights(length) @ self.authors)


@dataclass(frozen=True)
class HeldOutErrors:
    """Scores by corpus and class: from folds within the corpus, and with it left out whole."""

    classes: int
    within: dict[tuple[int, int], ClassScores]
    left_out: dict[tuple[int, int], ClassScores]

    @classmethod
    def of(cls, records: Sequence[HeldOutScores], classes: int) -> Self:
        within = [record for record in records if not record.corpus_left_out]
        left_out = [record for record in records if record.corpus_left_out]
        return cls(classes, _by_corpus_and_class(within), _by_corpus_and_class(left_out))

    @property
    def complete(self) -> bool:
        """Whether every class has enough authors in some corpus."""
        return len({value for _, value in self.within}) == self.classes

    def corpora(self, distances: np.ndarray) -> list[int]:
        """For each class, the nearest corpus that has it."""
        nearest_first = np.argsort(distances).tolist()
        return [
            next(corpus for corpus in nearest_first if (corpus, value) in self.within)
            for value in range(self.classes)
        ]

    def reference(self, distances: np.ndarray) -> list[ClassScores]:
        """Each class's scores in that corpus."""
        return [self.within[corpus, value] for value, corpus in enumerate(self.corpora(distances))]

    def left_out_error(self, length: float) -> float:
        """The root mean square error in the shares of a corpus that the learners never saw.

        Each of its classes is taken as a population. It is 0 if no corpus could be left out.
        """
        corpora = np.arange(max(corpus for corpus, _ in self.within) + 1)
        errors = []
        for (corpus, value), scores in self.left_out.items():
            correction = correction_matrix(self.reference(corpora != corpus), length)
            shares = nearest_shares(correction @ scores.mean(length))
            errors.append(shares - np.eye(self.classes)[value])
        return float(np.sqrt(np.mean(np.square(errors)))) if errors else 0.0


def correction_matrix(reference: Sequence[ClassScores], length: float) -> np.ndarray:
    """The matrix that turns authors' mean probabilities into their shares."""
    means = np.column_stack([scores.mean(length) for scores in reference])
    # Classes that the model cannot tell apart then get a huge variance, rather than an exception.
    return np.linalg.inv(means + 1e-9 * np.eye(len(means)))


def _by_corpus_and_class(records: Sequence[HeldOutScores]) -> dict[tuple[int, int], ClassScores]:
    samples: dict[tuple[int, int], dict[int, np.ndarray]] = {}
    for record in records:
        for value in np.flatnonzero(np.bincount(record.classes) >= _FEWEST_HELD_OUT).tolist():
            by_length = samples.setdefault((record.corpus, value), {})
            by_length[record.length] = record.probabilities[record.classes == value]
    return {key: ClassScores.of(by_length) for key, by_length in samples.items()}


def _covariance(probabilities: np.ndarray) -> np.ndarray:
    """With one mistake added, since a few authors without any do not show that there are none."""
    authors, classes = probabilities.shape
    mistake = (np.eye(classes) - 1 / classes) / (classes - 1)
    return np.asarray(np.cov(probabilities, rowvar=False) + mistake / authors)
