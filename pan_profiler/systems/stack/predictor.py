"""How a fitted `stack` scores authors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.features.counting import SCORING_BATCH, Counts, batches, count_ngrams
from pan_profiler.features.weighting import Terms, presence
from pan_profiler.systems.base import Predictor, Scores
from pan_profiler.systems.linear import softmax
from pan_profiler.systems.stack.combiner import Combiner
from pan_profiler.systems.stack.experts import Expert
from pan_profiler.systems.stack.table import side_by_side
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import prose
from pan_profiler.text.cues import find_cues
from pan_profiler.text.cues.cue import Kind


def count_blocks(texts: Sequence[str], character_sizes: Sequence[int]) -> list[Counts]:
    """The three blocks: character n-grams with their case, tokens, and pairs of tokens."""
    characters = tokens.characters([f" {text} ".replace("\n", " ") for text in texts])
    words = tokens.social_tokens(tokens.folded(characters))
    sized = ((characters, character_sizes), (words, (1,)), (words, (2,)))
    return [count_ngrams(units, sizes) for units, sizes in sized]


@dataclass(frozen=True)
class Block:
    """One kind of n-gram, with its experts for each label."""

    terms: Terms
    experts: dict[str, tuple[Expert, ...]]

    def ask(self, counts: Sequence[Counts]) -> Iterator[tuple[str, np.ndarray]]:
        """Each expert's label and scores."""
        tfidf = self.terms.transform(counts)
        for rows, (members, weights) in zip((tfidf, presence(tfidf)), self._groups, strict=True):
            sums, start = rows @ weights, 0
            for label, expert in members:
                yield label, expert.score(sums[:, start : start + expert.table.width])
                start += expert.table.width

    @cached_property
    def _groups(self) -> list[tuple[list[tuple[str, Expert]], np.ndarray]]:
        """The experts that read tf-idf, then the others, each with their weights."""
        every = [(label, expert) for label, own in self.experts.items() for expert in own]
        groups = ([own for own in every if own[1].reads_tfidf == kind] for kind in (True, False))
        return [(own, side_by_side([e.table for _, e in own], len(self.terms))) for own in groups]


@dataclass(frozen=True)
class Panel:
    """All the experts, and what they read.

    `cued` has the classes of each label for which the text is also searched for cues.
    """

    character_sizes: tuple[int, ...]
    blocks: tuple[Block, ...]
    piece_length: int
    lang: str
    cued: dict[str, tuple[str, ...]]

    def evidence(self, texts: Sequence[str]) -> Scores:
        """For each label, authors by classes by experts.

        A text far longer than those of training is scored in pieces of their size, and gets the
        mean: its tf-idf as a whole would be like nothing that the experts have seen.
        """
        pieces = [self._pieces(text) for text in texts]
        sizes = np.array([len(own) for own in pieces])
        every = [piece for own in pieces for piece in own]
        scored = [self._ask(batch) for batch in batches(every, len, SCORING_BATCH)]
        evidence = {}
        for label in scored[0]:
            rows = np.concatenate([part[label] for part in scored], dtype=np.float64)
            evidence[label] = np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None, None]
        for label in self.cued:
            evidence[label] = np.dstack([evidence[label], self._cues(label, texts)])
        return evidence

    def _pieces(self, text: str) -> list[str]:
        count = round(len(text) / self.piece_length)
        if count < 2:
            return [text]
        return [text[len(text) * i // count : len(text) * (i + 1) // count] for i in range(count)]

    def _ask(self, texts: Sequence[str]) -> Scores:
        counted = [count_blocks(batch, self.character_sizes) for batch in batches(texts, len)]
        scores: dict[str, list[np.ndarray]] = {label: [] for label in self.blocks[0].experts}
        for block, *counts in zip(self.blocks, *counted, strict=True):
            for label, score in block.ask(counts):
                scores[label].append(score)
        return {label: np.dstack(own) for label, own in scores.items()}

    def _cues(self, label: str, texts: Sequence[str]) -> np.ndarray:
        """Texts by classes by kinds of cue: the votes for a class less the others, from -1 to 1."""
        classes = self.cued[label]
        votes = np.zeros((len(texts), len(classes), len(Kind)))
        for row, text in enumerate(texts):
            for cue in find_cues(self.lang, label, text):
                votes[row, classes.index(cue.value), cue.kind] += 1
        total = votes.sum(axis=1, keepdims=True)
        return np.asarray((2 * votes - total) / (total + 1))


@dataclass(frozen=True)
class Stack(Predictor):
    """A panel, and for each label a combiner per text length. Lengths between two get a blend."""

    panel: Panel
    lengths: tuple[int, ...]
    combiners: dict[str, tuple[Combiner, ...]]
    probabilistic: ClassVar[bool] = True

    @property
    def feature_count(self) -> int:
        return sum(len(block.terms) for block in self.panel.blocks)

    def cue_words(self, documents: Documents) -> set[str]:
        text = prose(documents)
        labels, lang = self.panel.cued, self.panel.lang
        return {cue.word for label in labels for cue in find_cues(lang, label, text)}

    def score(self, authors: Sequence[Documents]) -> Scores:
        texts = [prose(documents) for documents in authors]
        sizes = np.log1p([len(text) for text in texts])
        blend = [np.interp(sizes, np.log1p(self.lengths), row) for row in np.eye(len(self.lengths))]
        scores = {}
        for label, evidence in self.panel.evidence(texts).items():
            shares = zip(blend, self.combiners[label], strict=True)
            logits = np.sum([share[:, None] * own.score(evidence) for share, own in shares], axis=0)
            scores[label] = softmax(logits) if logits.shape[1] > 1 else logits
        return scores
