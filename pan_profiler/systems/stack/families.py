"""Families of similar accounts, such as the bots of one maker, which are held out together."""

import warnings
from collections import Counter
from collections.abc import Sequence

from pan_profiler.core.authors import text_length
from pan_profiler.features.counting import batches, count_ngrams
from pan_profiler.features.weighting import learn_terms
from pan_profiler.systems.base import TrainingSet
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import joined_lower

_DIMENSIONS = 50
_LEAST_MEAN_SIZE = 10
_FEWEST_FAMILIES = 5


def families(training: TrainingSet, count: int, seed: int) -> Sequence[str]:
    """A group for each author: clusters of their words, or just the persons if there are few."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.exceptions import ConvergenceWarning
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
    # On several threads the clusters would depend on their number. Twins may leave some empty.
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        clusters = KMeans(count, n_init=1, random_state=seed).fit_predict(points).tolist()
    # A class that is just a family or two could not be learnt while they are held out.
    family_counts = Counter(
        stratum for stratum, _ in set(zip(training.strata, clusters, strict=True))
    )
    group_of = {
        person: f"family {cluster}" if family_counts[stratum] >= _FEWEST_FAMILIES else person
        for person, stratum, cluster in zip(
            training.persons, training.strata, clusters, strict=True
        )
    }
    return [group_of[person] for person in training.persons]
