"""The record that passes between files, systems and evaluation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pan_profiler.core.errors import UsageError

Labels = Mapping[str, str]
Documents = Sequence[str]


@dataclass(frozen=True)
class Author:
    """One person's texts and, where they are known, that person's labels."""

    id: str
    lang: str
    documents: Documents
    labels: Labels = field(default_factory=dict)
    corpus: str = ""


@dataclass(frozen=True)
class Profile:
    """A system's answer for one author.

    `probabilities` maps a label to its classes' probabilities, where the system has them.
    `note` says why the answer should not be used, if there is a reason.
    `characters_read` is the length of what the system kept of the texts.
    """

    labels: Mapping[str, str]
    probabilities: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    note: str = ""
    retweets_left_out: int = field(default=0, compare=False)
    characters_read: int = field(default=0, compare=False)


def is_id(text: str) -> bool:
    """Whether XML and a terminal can carry it."""
    return bool(re.fullmatch("[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+", text))


def as_documents(texts: Iterable[str]) -> Documents:
    """An author's texts as a caller gave them. A lone string is one text, not its characters."""
    _refuse_table(texts, "an author is a list of texts")
    documents = [texts] if isinstance(texts, str) else list(texts)
    for document in documents:
        if not isinstance(document, str):
            raise TypeError(
                f"an author is a list of strings, but one holds a {type(document).__name__}"
            )
    return documents


def as_authors(authors: Iterable[Iterable[str]]) -> list[Documents]:
    """Several authors' texts as a caller gave them."""
    expected = "give a list of authors, each a list of texts"
    _refuse_table(authors, expected)
    if isinstance(authors, str):
        raise UsageError(f"{expected}, not one string: for one text, that is [[text]]")
    return [as_documents(texts) for texts in authors]


def _refuse_table(value: object, expected: str) -> None:
    """Iterating over a DataFrame or a mapping would give its column names or keys."""
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        raise UsageError(
            f"{expected}, not a {type(value).__name__}; "
            "pan_profiler.predict and pan_profiler.load_corpus take a table of posts"
        )


def text_length(documents: Documents) -> int:
    return sum(map(len, documents))


def workload(documents: Documents) -> int:
    """Roughly the work in an author, in characters. Each costs something, however short."""
    return 500 + text_length(documents)
