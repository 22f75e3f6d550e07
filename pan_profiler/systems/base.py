"""What every system is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.folds import shuffle_key

# For each label, a row per author: a score per class, or one column that holds a number.
Scores = dict[str, np.ndarray]


@dataclass(frozen=True)
class Target:
    """One label's truth: places in `classes`, or numbers if there are no classes."""

    classes: tuple[str, ...]
    values: np.ndarray
    known: np.ndarray
    corpora: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Target":
        return Target(self.classes, self.values[rows], self.known[rows], self.corpora[rows])

    def only(self, mask: np.ndarray) -> "Target":
        """The same rows, with those outside the mask made unknown."""
        return replace(self, known=self.known & mask)

    @property
    def complete(self) -> bool:
        """Whether there is something to learn from for every class."""
        return len(np.unique(self.values[self.known])) >= max(len(self.classes), 1)

    @property
    def weights(self) -> np.ndarray:
        """Row weights that even out the classes within each corpus, and then over all of them.

        A corpus's genre then says as little as it can about the class. Unknown rows weigh nothing.
        """
        weights = self.known.astype(float)
        if self.classes and self.known.any():
            values, corpora = self.values[self.known], self.corpora[self.known]
            sizes = np.zeros((corpora.max() + 1, len(self.classes)))
            np.add.at(sizes, (corpora, values), 1)
            even = sizes.sum(1)[corpora] / (sizes > 0).sum(1)[corpora] / sizes[corpora, values]
            even /= np.bincount(values, even)[values]
            weights[self.known] = even / even.mean()
        return weights

    @property
    def members(self) -> np.ndarray:
        """Rows by classes: each row's weight, in the column of its class."""
        own_class = self.values[:, None] == np.arange(len(self.classes))
        return np.asarray(own_class * self.weights[:, None])


@dataclass(frozen=True)
class TrainingSet:
    """The authors of one language. Entries with the same id are one person."""

    lang: str
    authors: Sequence[Documents]
    ids: Sequence[str]
    strata: Sequence[tuple[str, ...]]
    targets: Mapping[str, Target]
    jobs: int = 1

    def __getitem__(self, rows: np.ndarray) -> "TrainingSet":
        return replace(
            self,
            authors=[self.authors[row] for row in rows],
            ids=[self.ids[row] for row in rows],
            strata=[self.strata[row] for row in rows],
            targets={label: target[rows] for label, target in self.targets.items()},
        )

    @property
    def corpora(self) -> np.ndarray:
        return next(iter(self.targets.values())).corpora

    def balanced(self, seed: int) -> "TrainingSet":
        """A sample in which each corpus has equal classes of the first label."""
        target = next(iter(self.classes_only("a CIC run").values()))
        order = np.array(sorted(range(len(self.ids)), key=lambda i: shuffle_key(self.ids[i], seed)))
        order = order[target.known[order]]
        kept = []
        for corpus in np.unique(self.corpora[order]):
            own = order[self.corpora[order] == corpus]
            classes = [own[target.values[own] == value] for value in np.unique(target.values[own])]
            kept += [rows[: min(map(len, classes))] for rows in classes]
        return self[np.sort(np.concatenate(kept))]

    def classes_only(self, system: str) -> Mapping[str, Target]:
        if numeric := [name for name, target in self.targets.items() if not target.classes]:
            raise UsageError(
                f"{system} cannot learn numbers ({', '.join(numeric)}): "
                "choose the other labels with --labels, or use stack"
            )
        return self.targets


class Predictor(ABC):
    """A fitted system: plain data that scores authors with numpy and scipy alone."""

    probabilistic: ClassVar[bool] = False
    # The parameters that can still be set after training.
    adjustable: ClassVar[tuple[str, ...]] = ()

    @property
    @abstractmethod
    def feature_count(self) -> int: ...

    @abstractmethod
    def score(self, authors: Sequence[Documents]) -> Scores: ...

    def adjusted(self, settings: Mapping[str, Any]) -> Self:
        """A copy with other values for some of the `adjustable` parameters."""
        return self

    def adapt_to_input(self, scores: Scores) -> Scores:
        """A last step that sees the scores of all of an input's authors."""
        return scores

    def cue_words(self, documents: Documents) -> set[str]:
        """The words of an author that count by a rule of the language, in lower case."""
        return set()


class Recipe(ABC):
    """A system's frozen parameters."""

    @abstractmethod
    def fit(self, training: TrainingSet) -> Predictor: ...

    def prepare(self, authors: Sequence[Documents], lang: str, jobs: int) -> Sequence[Documents]:
        """The same authors, carrying whatever work on them uses no label and no other author.

        Fitting and scoring give the same results on these, but folds then share that work.
        """
        return authors

    def cleaning_summary(self, authors: Sequence[Documents]) -> str:
        """What the system leaves out of these training texts, or the empty string."""
        return ""


def require_features(count: int) -> None:
    if not count:
        raise DataError(
            "no term passes the frequency thresholds: there is too little text that suits "
            "this system (lower min_df or min_count with --set, or add authors)"
        )


def require_positive(recipe: object, *names: str) -> None:
    for name in names:
        value = getattr(recipe, name)
        if not np.all(np.isfinite(value) & (np.asarray(value) > 0)):
            raise UsageError(f"{name} must be above 0, not {value}")


def require_sizes(recipe: object, *names: str) -> None:
    for name in names:
        sizes = getattr(recipe, name)
        if not sizes or len(set(sizes)) < len(sizes) or not 1 <= min(sizes) <= max(sizes) <= 10:
            raise UsageError(f"{name} must list n-gram sizes from 1 to 10, such as [3, 4]")
