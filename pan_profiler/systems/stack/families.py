"""Families of similar accounts, such as the bots of one maker, which are held out together."""

from collections.abc import Sequence

from pan_profiler.core.authors import text_length
from pan_profiler.features.counting import batches, count_ngrams
from pan_profiler.features.weighting import learn_terms
from pan_profiler.systems.base import TrainingSet
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import joined_lower

_DIMENSIONS = 50
_LEAST_MEAN_SIZE = 10


def families(training: TrainingSet, count: int, seed: int) -> Sequence[str]:
    """A group for each author: clusters of their words, or just the persons if there are few."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize
    from threadpoolctl import threadpool_limits

    if len(training.authors) < count * _LEAST_MEAN_SIZE:
        return training.persons
    counted = []
    for batch in batches(training.authors, text_length):
        text = tokens.characters([joined_lower(documents) for documents in batch])
        counted.append(count_ngrams(tokens.social_tokens(text), (1,)))
    terms, tfidf = learn_terms(counted, "sublinear", min_df=3)
    if len(terms) <= _DIMENSIONS:
        return training.persons
    points = normalize(TruncatedSVD(_DIMENSIONS, random_state=seed).fit_transform(tfidf))
    with threadpool_limits(1):  # Or the clusters would depend on the number of cores.
        clusters = KMeans(count, n_init=1, random_state=seed).fit_predict(points)
    cluster_of = dict(zip(training.persons, clusters, strict=True))
    return [str(cluster_of[person]) for person in training.persons]
