"""What every system is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np

from pan_profiler.core.authors import Documents, text_length
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.folds import shuffle_key
from pan_profiler.core.plain import stored
from pan_profiler.systems.targets import Target

# For each label, a row per author: a score per class, or one column that holds a number.
Scores = dict[str, np.ndarray]
# `auto` is `corpus` for one corpus, and `even` for several, whose class sizes are an accident.
ClassPrior = Literal["auto", "corpus", "even"]


@dataclass(frozen=True)
class TrainingSet:
    """The authors of one language. Entries with the same key in `persons` are one person."""

    lang: str
    authors: Sequence[Documents]
    persons: Sequence[str]
    strata: Sequence[tuple[str, ...]]
    targets: Mapping[str, Target]
    jobs: int = 1

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            authors=[self.authors[row] for row in rows],
            persons=[self.persons[row] for row in rows],
            strata=[self.strata[row] for row in rows],
            targets={label: target[rows] for label, target in self.targets.items()},
        )

    @property
    def corpora(self) -> np.ndarray:
        """Each author's corpus, numbered in order of appearance."""
        return next(iter(self.targets.values())).corpora

    @property
    def is_mixture(self) -> bool:
        return bool(self.corpora.any())

    def balanced(self, seed: int) -> Self:
        """A sample in which each corpus has equal classes of the first label."""
        target = next(iter(self.classes_only("a CIC run").values()))
        known_rows = np.flatnonzero(target.known).tolist()
        shuffled = np.array(
            sorted(known_rows, key=lambda row: shuffle_key(self.persons[row], seed))
        )
        kept = []
        for corpus in np.unique(self.corpora[shuffled]):
            rows = shuffled[self.corpora[shuffled] == corpus]
            values = target.values[rows]
            rows_by_class = [rows[values == value] for value in np.unique(values)]
            smallest = min(map(len, rows_by_class))
            kept += [class_rows[:smallest] for class_rows in rows_by_class]
        return self[np.sort(np.concatenate(kept))]

    def classes_only(self, system: str) -> Mapping[str, Target]:
        if numeric := [name for name, target in self.targets.items() if not target.classes]:
            raise UsageError(
                f"{system} cannot learn numbers ({', '.join(numeric)}): "
                "choose the other labels with --labels, or use stack"
            )
        return self.targets


@dataclass(frozen=True)
class Assessment:
    """Some authors' scores, with how many characters of each were read and what was left out."""

    scores: Scores
    lengths: Sequence[int]
    retweets_left_out: Sequence[int]
    only_retweets: Sequence[bool]


@stored("HeldOutScores", "label", "length", "corpus", "corpus_left_out", "classes", "probabilities")
@dataclass(frozen=True)
class HeldOutScores:
    """The probabilities that one corpus's authors got in training, from learners that lacked them.

    Their texts had about `length` characters. `corpus` is an index into the model's sources, and
    `classes` holds each author's true class. With `corpus_left_out`, the learners saw no author
    of that corpus.
    """

    label: str
    length: int
    corpus: int
    corpus_left_out: bool
    classes: np.ndarray
    probabilities: np.ndarray

    def __post_init__(self) -> None:
        if self.probabilities.shape[:-1] != self.classes.shape:
            raise ValueError("held-out scores need a class for each author")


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

    @property
    def held_out_scores(self) -> Sequence[HeldOutScores]:
        """What training showed of the model's errors, if the system measures that."""
        return ()

    def assess(self, authors: Sequence[Documents]) -> Assessment:
        lengths, count = list(map(text_length, authors)), len(authors)
        return Assessment(self.score(authors), lengths, [0] * count, [False] * count)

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

    class_prior: ClassPrior = "even"
    # The parameter that takes any table of settings that is named for a label.
    label_tables: ClassVar[str | None] = None

    @abstractmethod
    def fit(self, training: TrainingSet) -> Predictor: ...

    def prepare(self, authors: Sequence[Documents], lang: str, jobs: int) -> Sequence[Documents]:
        """The same authors, carrying whatever work on them uses no label and no other author.

        Fitting and scoring give the same results on these, but folds then share that work.
        """
        return authors

    def cleaning_summary(self, authors: Sequence[Documents]) -> str:
        """What is worth saying of how the system cleans these training texts, if anything."""
        return ""


@dataclass(frozen=True)
class Part:
    """A named part of a recipe. `NAME=false` switches it off, and `NAME.KEY=VALUE` tunes it."""

    enabled: bool = True


def require_features(count: int) -> None:
    if not count:
        raise DataError(
            "no term passes the frequency thresholds: there is too little text that suits "
            "this system (lower min_df or min_count with --set, or add authors)"
        )


def require_positive(recipe: object, *names: str) -> None:
    for name in names:
        value = getattr(recipe, name)
        if not all(0 < number < 1e18 for number in np.atleast_1d(value)):
            raise UsageError(f"{name} must be above 0, not {value}")


def require_sizes(recipe: object, *names: str) -> None:
    for name in names:
        sizes = getattr(recipe, name)
        if not sizes or len(set(sizes)) < len(sizes) or not 1 <= min(sizes) <= max(sizes) <= 10:
            raise UsageError(f"{name} must list n-gram sizes from 1 to 10, such as [3, 4]")
