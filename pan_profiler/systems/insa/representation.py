"""From authors to a row per tweet, in each of the paper's representations."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from scipy import sparse

from pan_profiler.core.authors import Documents
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts, batches, count_ngrams
from pan_profiler.features.weighting import Scheme, Terms, learn_terms
from pan_profiler.systems.base import require_features
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import insa_tweets

T = TypeVar("T")
Features = Literal["counts", "tfidf-1", "tfidf-2", "tfidf-3", "lsa", "lsa+tfidf"]
# The weighting and the longest n-gram of the terms that each representation uses directly.
_DIRECT: dict[Features, tuple[Scheme, int]] = {
    "counts": ("counts", 2),
    "tfidf-1": ("tfidf", 1),
    "tfidf-2": ("tfidf", 2),
    "tfidf-3": ("tfidf", 3),
    "lsa+tfidf": ("tfidf", 2),
}


@stored("WordTerms", "longest", "terms")
@dataclass(frozen=True)
class WordTerms:
    longest: int
    terms: Terms


@stored("Lsa", "source", "projection")
@dataclass(frozen=True)
class Lsa:
    source: WordTerms
    projection: np.ndarray


@stored("Representation", "stop_words", "tweets_per_document", "direct", "lsa")
@dataclass(frozen=True)
class Representation:
    stop_words: tuple[str, ...]
    tweets_per_document: int
    direct: WordTerms | None
    lsa: Lsa | None

    def __len__(self) -> int:
        latent = self.lsa.projection.shape[1] if self.lsa else 0
        return latent + (len(self.direct.terms) if self.direct else 0)


class Tweets:
    """Some authors' documents, cleaned and tokenised once. Each matrix is computed only once."""

    def __init__(self, authors: Sequence[Documents], stop_words: Sequence[str], size: int) -> None:
        self.stop_words, self.size = tuple(stop_words), size
        grouped = [_grouped(insa_tweets(documents), size) for documents in authors]
        self.owners = np.repeat(np.arange(len(authors)), [len(tweets) for tweets in grouped])
        self._authors = len(authors)
        documents = [document.lower() for tweets in grouped for document in tweets]
        self._words = [tokens.words(tokens.characters(b)) for b in batches(documents, len)]
        self._words = self._words or [tokens.words(tokens.characters([]))]
        if stop_words:
            # An entry such as "don't" is no token, so it removes nothing, as in scikit-learn.
            single = [word for word in stop_words if word.isalnum()]
            unwanted = tokens.words(tokens.characters(single)).values
            self._words = [tokens.without(words, unwanted) for words in self._words]
        self._kept: dict[Hashable, Any] = {}

    def learn(
        self, features: Features, min_df: int, components: int, lsa_ngrams: int, seed: int
    ) -> Representation:
        direct = self._terms(*_DIRECT[features], min_df) if features in _DIRECT else None
        lsa = None
        if features.startswith("lsa"):
            source = self._terms("tfidf", lsa_ngrams, min_df)
            lsa = self._once(
                (id(source), components, seed), lambda: self._lsa(source, components, seed)
            )
        return Representation(self.stop_words, self.size, direct, lsa)

    def rows(self, representation: Representation) -> Any:
        direct, lsa = representation.direct, representation.lsa
        if not lsa:
            return direct and self._weighted(direct)
        latent = self._made_from(lsa, lambda: self._weighted(lsa.source) @ lsa.projection)
        if not direct:
            return latent
        return sparse.hstack([sparse.csr_array(latent), self._weighted(direct)], format="csr")

    def mean_by_author(self, scores: np.ndarray) -> np.ndarray:
        """An author with no tweet left gets the same share for every class."""
        sums = np.zeros((self._authors, scores.shape[1]))
        np.add.at(sums, self.owners, scores)
        sums[~sums.any(axis=1)] = 1
        return np.asarray(sums / sums.sum(axis=1, keepdims=True))

    def _counts(self, longest: int) -> list[Counts]:
        return [count_ngrams(words, range(1, longest + 1)) for words in self._words]

    def _terms(self, scheme: Scheme, longest: int, min_df: int) -> WordTerms:
        def learn() -> WordTerms:
            terms, matrix = learn_terms(self._counts(longest), scheme, min_df)
            require_features(len(terms))
            learnt = WordTerms(longest, terms)
            self._made_from(learnt, lambda: matrix)
            return learnt

        return self._once((scheme, longest, min_df), learn)

    def _lsa(self, source: WordTerms, components: int, seed: int) -> Lsa:
        from sklearn.utils.extmath import randomized_svd

        matrix = self._weighted(source)
        *_, axes = randomized_svd(
            matrix, min(components, *matrix.shape), n_iter=5, random_state=seed
        )
        return Lsa(source, np.ascontiguousarray(axes.T, np.float32))

    def _weighted(self, source: WordTerms) -> sparse.csr_array:
        return self._made_from(source, lambda: source.terms.transform(self._counts(source.longest)))

    def _made_from(self, source: object, make: Callable[[], T]) -> T:
        # The source is kept beside the result, so that its id cannot pass to another object.
        return self._once(id(source), lambda: (source, make()))[1]

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept


def _grouped(tweets: list[str], size: int) -> list[str]:
    """Documents of `size` tweets each; 0 means all of them."""
    if size == 1:
        return tweets
    step = size or max(len(tweets), 1)
    return [" ".join(tweets[start : start + step]) for start in range(0, len(tweets), step)]
