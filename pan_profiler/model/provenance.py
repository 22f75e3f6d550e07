"""Where a model came from."""

import hashlib
import platform
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from pan_profiler.core.authors import Author
from pan_profiler.core.plain import stored


@stored("Source", "name", "digest", "authors", "counts", "credit", "terms")
@dataclass(frozen=True)
class TrainingCorpus:
    """`counts` gives the number of authors by label and class."""

    name: str
    digest: str
    authors: int
    counts: dict[str, dict[str, int]]
    credit: str = ""
    terms: str = ""

    @classmethod
    def of(cls, authors: Sequence[Author], class_labels: Sequence[str]) -> Self:
        counts = {}
        for label in class_labels:
            sizes = Counter(author.labels[label] for author in authors if label in author.labels)
            counts[label] = dict(sorted(sizes.items()))
        return cls(authors[0].corpus, digest(authors), len(authors), counts)


@stored("Provenance", "sources", "versions", "scores", "folds", "stands_in_for")
@dataclass(frozen=True)
class Provenance:
    """`stands_in_for` names the official corpus that could not be used, if there is one."""

    sources: tuple[TrainingCorpus, ...]
    versions: dict[str, str]
    scores: dict[str, float]
    folds: int = 0
    stands_in_for: str = ""


def digest(authors: Sequence[Author]) -> str:
    """A SHA-256 of the ids, labels and texts, however their files were laid out or encoded."""
    total = hashlib.sha256()
    for author in sorted(authors, key=lambda author: author.id):
        labels = [f"{name}={value}" for name, value in sorted(author.labels.items())]
        fields = [author.id, *labels, *author.documents, "\1"]
        total.update("\0".join(fields).encode(errors="surrogatepass"))
    return total.hexdigest()


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version

    from pan_profiler import __version__

    libraries = {name: version(name) for name in ("numpy", "scipy", "scikit-learn", "pymorphy3")}
    return {"pan-profiler": __version__, "python": platform.python_version(), **libraries}
