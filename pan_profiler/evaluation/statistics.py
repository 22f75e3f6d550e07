"""The corpus statistics of both papers."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from pan_profiler.core.authors import Documents
from pan_profiler.text.cleaning import SHORTEST_TWEET, cyrillic_only, insa_tweets


@dataclass(frozen=True, slots=True)
class AuthorCounts:
    """`dropped` is how many of the documents INSA's cleaning drops."""

    documents: int
    dropped: int
    words: int
    characters: int


@dataclass(frozen=True)
class Statistics:
    """One language of a corpus. Means and standard deviations are over its authors."""

    corpus: str
    lang: str
    authors: int
    documents: int
    dropped: int
    mean_words: float
    std_words: float
    mean_characters: float
    std_characters: float


def count_author(documents: Documents, lang: str) -> AuthorCounts:
    """Russian is measured after CIC's cleaning, as in that paper; other languages as they are."""
    text = cyrillic_only(documents) if lang == "ru" else " ".join(documents)
    # Cleaning is slow and takes no space away, so a tweet with enough of them need not be tried.
    at_risk = [document for document in documents if document.count(" ") < SHORTEST_TWEET]
    dropped = len(at_risk) - len(insa_tweets(at_risk))
    return AuthorCounts(len(documents), dropped, len(text.split()), len(text))


def describe(corpus: str, lang: str, authors: Sequence[AuthorCounts]) -> Statistics:
    words = [author.words for author in authors]
    characters = [author.characters for author in authors]
    return Statistics(
        corpus,
        lang,
        authors=len(authors),
        documents=sum(author.documents for author in authors),
        dropped=sum(author.dropped for author in authors),
        mean_words=fmean(words),
        std_words=pstdev(words),
        mean_characters=fmean(characters),
        std_characters=pstdev(characters),
    )
