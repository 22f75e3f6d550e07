"""A classification unit: one classifier for one label, trained on tweets, summed by author."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.plain import stored
from pan_profiler.systems.base import require_positive
from pan_profiler.systems.insa.forest import Forest, fit_forest
from pan_profiler.systems.insa.representation import Features, Representation, Tweets
from pan_profiler.systems.linear import Linear, fit_naive_bayes, fit_svm, softmax
from pan_profiler.systems.targets import Target
from pan_profiler.text.stopwords import stop_words


@dataclass(frozen=True)
class UnitRecipe:
    """The `submitted` classifier is naive Bayes for gender and an SVM for any other label."""

    stop_words: bool = False
    tweets_per_document: int = 1
    features: Features = "tfidf-2"
    min_df: int = 2
    components: int = 1000
    lsa_ngrams: int = 1
    classifier: Literal["submitted", "bayes", "svm", "forest"] = "submitted"
    alpha: float = 1.0
    c: float = 1.0
    trees: int = 100
    depth: int = 64
    seed: int = 0

    def __post_init__(self) -> None:
        require_positive(self, "min_df", "components", "lsa_ngrams", "alpha", "c", "trees", "depth")
        if self.tweets_per_document < 0:
            raise UsageError("tweets_per_document must be 1 or more, or 0 for the whole author")

    def learner(self, label: str) -> str:
        if self.classifier != "submitted":
            return self.classifier
        return "bayes" if label == "gender" else "svm"

    def applicable(self, label: str) -> bool:
        return self.learner(label) != "bayes" or not self.features.startswith("lsa")

    def tweets(self, authors: Sequence[Documents], lang: str) -> Tweets:
        return Tweets(
            authors, stop_words(lang) if self.stop_words else (), self.tweets_per_document
        )

    def represent(self, tweets: Tweets) -> Representation:
        return tweets.learn(self.features, self.min_df, self.components, self.lsa_ngrams, self.seed)

    def fit_unit(self, label: str, rows: Any, target: Target, jobs: int = 1) -> "Classifier":
        """`target` has an entry for each row."""
        if not self.applicable(label):
            raise UsageError("naive Bayes cannot take LSA's negative values: use svm or forest")
        if not target.has_every_class:
            raise DataError(f"a class of {label} has no tweet to train on: it has too few authors")
        learner = self.learner(label)
        if learner == "forest":
            return Classifier(
                fit_forest(rows, target, self.trees, self.depth, self.seed, jobs), False
            )
        if learner == "bayes":
            return Classifier(fit_naive_bayes(rows, target, self.alpha), votes=False)
        return Classifier(fit_svm(rows, target, self.c, self.seed), votes=True)


@stored("Classifier", "model", "votes")
@dataclass(frozen=True)
class Classifier:
    model: Linear | Forest
    votes: bool

    def score(self, tweets: Tweets, representation: Representation) -> np.ndarray:
        """Each author's share per class: of probabilities where there are any, else of votes."""
        scores = self.model.score(tweets.rows(representation))
        if self.votes:
            scores = np.eye(scores.shape[1])[scores.argmax(axis=1)]
        elif isinstance(self.model, Linear):
            scores = softmax(scores)
        return tweets.mean_by_author(scores)
