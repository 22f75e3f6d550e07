"""How a fitted `stack` scores authors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pan_profiler.authors import Documents
from pan_profiler.features.counting import Counts, batches, count_ngrams
from pan_profiler.features.weighting import Terms, presence
from pan_profiler.systems.base import Scores
from pan_profiler.systems.linear import softmax
from pan_profiler.systems.stack.combiner import Combiner
from pan_profiler.systems.stack.experts import Expert
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import prose

CUE_LABEL = "gender"
_CUE_CHARACTERS = 200_000  # Morphology is slow, and this much text settles the matter.


def count_blocks(texts: Sequence[str], character_sizes: Sequence[int]) -> list[Counts]:
    """The three blocks: character n-grams with their case, tokens, and pairs of tokens."""
    characters = tokens.characters([f" {text} ".replace("\n", " ") for text in texts])
    words = tokens.social_tokens(tokens.folded(characters))
    sized = ((characters, character_sizes), (words, (1,)), (words, (2,)))
    return [count_ngrams(units, sizes) for units, sizes in sized]


@dataclass(frozen=True)
class Panel:
    """The experts of every label on every block, and what they read.

    `cue_lang` names the language whose grammar is searched for cues, if any, and `cue_signs`
    says how a feminine cue counts for each class.
    """

    character_sizes: tuple[int, ...]
    blocks: tuple[Terms, ...]
    experts: dict[str, tuple[tuple[Expert, ...], ...]]
    piece_length: int
    cue_lang: str
    cue_signs: np.ndarray

    def evidence(self, texts: Sequence[str]) -> Scores:
        """For each label, authors by classes by experts.

        A text far longer than those of training is scored in pieces of their size, and gets the
        mean: its tf-idf as a whole would be like nothing that the experts have seen.
        """
        pieces = [self._pieces(text) for text in texts]
        sizes = np.array([len(own) for own in pieces])
        scored = [self._ask(batch) for batch in batches([p for own in pieces for p in own], len)]
        evidence = {}
        for label in self.experts:
            rows = np.concatenate([part[label] for part in scored], dtype=np.float64)
            evidence[label] = np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None, None]
        if self.cue_lang:
            cues = np.array([self._cues(text) for text in texts])[:, None, :]
            evidence[CUE_LABEL] = np.dstack([evidence[CUE_LABEL], self.cue_signs[:, None] * cues])
        return evidence

    def _pieces(self, text: str) -> list[str]:
        count = round(len(text) / self.piece_length)
        if count < 2:
            return [text]
        return [text[len(text) * i // count : len(text) * (i + 1) // count] for i in range(count)]

    def _ask(self, texts: Sequence[str]) -> Scores:
        counted = zip(self.blocks, count_blocks(texts, self.character_sizes), strict=True)
        rows = [(x, presence(x)) for x in (terms.transform([counts]) for terms, counts in counted)]
        return {
            label: np.dstack(
                [e.score(*block) for block, own in zip(rows, experts, strict=True) for e in own]
            )
            for label, experts in self.experts.items()
        }

    def _cues(self, text: str) -> np.ndarray:
        """From -1 (masculine) to 1: once for cues with a stated first person, once for the rest."""
        from pan_profiler.text.agreement import FINDERS

        votes = np.zeros((2, 2))
        for cue in FINDERS[self.cue_lang](text[:_CUE_CHARACTERS]):
            votes[int(not cue.stated), int(cue.feminine)] += 1
        return np.asarray((votes[:, 1] - votes[:, 0]) / (votes.sum(axis=1) + 1))


@dataclass(frozen=True)
class Stack:
    """A panel, and for each label a combiner per text length. Lengths between two get a blend."""

    panel: Panel
    lengths: tuple[int, ...]
    combiners: dict[str, tuple[Combiner, ...]]
    probabilistic: ClassVar[bool] = True

    @property
    def feature_count(self) -> int:
        return sum(map(len, self.panel.blocks))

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
