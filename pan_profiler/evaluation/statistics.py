"""The corpus statistics of both papers."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from pan_profiler.core.authors import Documents
from pan_profiler.text.cleaning import cyrillic_only, insa_tweets


@dataclass(frozen=True)
class Statistics:
    """`dropped` is how many documents INSA's cleaning drops. Lengths are per author."""

    authors: int
    documents: int
    dropped: int
    mean_words: float
    std_words: float
    mean_characters: float
    std_characters: float


def describe(authors: Sequence[Documents], lang: str) -> Statistics:
    """Russian is measured after CIC's cleaning, as in that paper; other languages as they are."""
    texts = [cyrillic_only(own) if lang == "ru" else " ".join(own) for own in authors]
    words, characters = [len(text.split()) for text in texts], [len(text) for text in texts]
    spreads = (measure(own) for own in (words, characters) for measure in (fmean, pstdev))
    return Statistics(len(authors), sum(map(len, authors)), dropped_tweets(authors), *spreads)


def dropped_tweets(authors: Sequence[Documents]) -> int:
    return sum(len(own) - len(insa_tweets(own)) for own in authors)
