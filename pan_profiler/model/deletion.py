"""Measuring a word's effect: what a model's scores lose when the word is deleted from a text.

This holds for every system, and anyone can check it by deleting that word. A word takes its
character n-grams and its pairs with it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import regex

from pan_profiler.core.authors import Documents, text_length, workload
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.model.trained import Model
from pan_profiler.text.cleaning import drop_quoted_lines, drop_retweets, prose

# Links, tags and entities are matched whole, so that taking out a word never breaks one.
_TOKEN = regex.compile(
    r"https?://\S*+|</?[A-Za-z][^<>]*+>|&#?\w++;"
    r"|([\p{L}\p{N}_@#][\p{L}\p{M}\p{N}_@#]*+(?:['’]\p{L}++)?|(?=\S)\X)"
)
_WORD_END = regex.compile(r"\S{0,100}+")
_SAMPLE_PIECE = 2_000
# Scores differ by less than this with a text's position in its batch.
NEGLIGIBLE = 1e-5
# The most characters that are scored again in one round of deletions.
BUDGET = 30_000_000


class _Span(NamedTuple):
    document: int
    start: int
    end: int


class IndexedText:
    """An author's documents, with the spans of each word and two-word phrase, in lower case."""

    def __init__(self, documents: Documents, phrases: bool) -> None:
        self.documents = documents
        self.spans: dict[str, list[_Span]] = defaultdict(list)
        for index, document in enumerate(documents):
            spans = [word.span() for word in _TOKEN.finditer(document) if word[1]]
            if phrases:
                spans += [
                    (start, end)
                    for (start, gap_start), (gap_end, end) in pairwise(spans)
                    if document[gap_start:gap_end] == " "
                ]
            for start, end in spans:
                self.spans[document[start:end].lower()].append(_Span(index, start, end))

    def without(self, item: str) -> Documents:
        documents = list(self.documents)
        for index, spans in groupby(self.spans[item], key=lambda span: span.document):
            kept, position = [], 0
            for span in spans:
                kept.append(documents[index][position : span.start])
                position = span.end
            documents[index] = "".join(kept) + documents[index][position:]
        return documents


def words_of(documents: Documents) -> Iterator[str]:
    """Each word and symbol as `IndexedText` has it, but much faster."""
    return (word.lower() for document in documents for word in _TOKEN.findall(document) if word)


def score_columns(model: Model) -> list[tuple[str, str]]:
    """The label and class of each column of `class_scores`. A number's class is empty."""
    return [
        (label, name) for label, prior in model.priors.items() for name in prior.classes or [""]
    ]


def class_scores(model: Model, authors: Sequence[Documents]) -> np.ndarray:
    """Authors by columns: a class's log-odds, or else its margin over the best other class."""
    scored = [model.predictor.score(batch) for batch in batches(authors, workload, SCORING_BATCH)]
    columns = []
    for label, prior in model.priors.items():
        scores = np.vstack([batch[label] for batch in scored]).astype(float)
        for index, score in enumerate(scores.T):
            others = np.delete(scores, index, axis=1)
            if not prior.classes:
                columns.append(score)
            elif model.predictor.probabilistic:
                columns.append(np.log(score + 1e-12) - np.log(others.sum(axis=1) + 1e-12))
            else:
                columns.append(score - others.max(axis=1))
    return np.column_stack(columns)


def effect_unit(model: Model) -> str:
    unit = "log-odds" if model.predictor.probabilistic else "margin"
    has_number = any(not prior.classes for prior in model.priors.values())
    return f"{unit} (for a number, the amount)" if has_number else unit


def cues_among(model: Model, documents: Documents, items: Iterable[str]) -> set[str]:
    """Those of an author's words and phrases that count as cues once they are cleaned."""
    cues = model.predictor.cue_words(documents)
    if not cues:
        return set()
    return {item for item in items if (item if item.isascii() else prose([item])) in cues}


def as_model_reads(model: Model, documents: Documents) -> Documents:
    """The documents less their retweets and quoted lines, if the model's scores ignore those.

    Otherwise deleting the RT of a retweet would seem to matter, by making the rest of it count.
    """
    for drop in (drop_retweets, drop_quoted_lines):
        rest = drop(documents)
        if rest != list(documents):
            before, after = class_scores(model, [documents, rest])
            if np.abs(before - after).max() < NEGLIGIBLE:
                documents = rest
    return documents


def even_sample(documents: Documents, characters: int) -> Documents:
    """About so many characters, in pieces from all over the text; or all of a shorter text."""
    share = characters / max(text_length(documents), 1)
    if share >= 1:
        return documents
    sample, owed = [], 0.0
    for document in documents:
        for piece in _pieces(document):
            if owed >= 0:
                sample.append(piece)
                owed -= len(piece)
            owed += share * len(piece)
    return sample


def _pieces(document: str) -> Iterator[str]:
    start = 0
    while start < len(document):
        end = start + _SAMPLE_PIECE
        if end < len(document) and (rest_of_word := _WORD_END.match(document, end)):
            end = rest_of_word.end()
        yield document[start:end]
        start = end
