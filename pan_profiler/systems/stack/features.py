"""What `stack` takes from a text before any learning: n-gram counts, cues and style."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pan_profiler.core.parallel import thread_map
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts, batches, count_ngrams, packed, select_texts
from pan_profiler.systems.stack.genre import describe_style
from pan_profiler.systems.stack.habits import HABITS_BLOCK, habit_features
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import Cleaning, CleanText
from pan_profiler.text.cues import FINDERS, count_cues

NGRAM_BLOCKS = ("characters", "tokens", "pairs")


def cue_block(label: str) -> str:
    """The name of the block that counts a label's cues: a column for each class and kind."""
    return f"{label} cues"


def cue_classes(lang: str, label: str) -> tuple[str, ...]:
    return FINDERS[lang, label].classes


@dataclass(frozen=True)
class Features:
    """Some texts' n-grams and other features by block, with their lengths and their style."""

    ngrams: dict[str, list[Counts]]
    dense: dict[str, np.ndarray]
    lengths: np.ndarray
    style: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        first = parts[0]
        return cls(
            {
                block: [batch for part in parts for batch in part.ngrams[block]]
                for block in first.ngrams
            },
            {block: np.vstack([part.dense[block] for part in parts]) for block in first.dense},
            np.concatenate([part.lengths for part in parts]),
            np.vstack([part.style for part in parts]),
        )

    def select(self, mask: np.ndarray) -> Self:
        return type(self)(
            {block: select_texts(counts, mask) for block, counts in self.ngrams.items()},
            {block: counts[mask] for block, counts in self.dense.items()},
            self.lengths[mask],
            self.style[mask],
        )


@stored("FeatureExtractor", "lang", "cleaning", "character_sizes", "cue_labels", "habits")
@dataclass(frozen=True)
class FeatureExtractor:
    lang: str
    cleaning: Cleaning
    character_sizes: tuple[int, ...]
    cue_labels: tuple[str, ...]
    habits: bool = False

    @property
    def dense_blocks(self) -> list[str]:
        """The blocks that have fixed columns, rather than a vocabulary."""
        return [*map(cue_block, self.cue_labels), *([HABITS_BLOCK] if self.habits else [])]

    def extract(self, texts: Sequence[CleanText], jobs: int = 1) -> Features:
        plain = [text.text for text in texts]
        return Features(
            {block: packed(counted) for block, counted in self.count_ngrams(plain, jobs).items()},
            self.dense_features(texts),
            np.array([len(text) for text in plain], int),
            describe_style(plain),
        )

    def count_ngrams(self, texts: Sequence[str], jobs: int = 1) -> dict[str, list[Counts]]:
        """Character n-grams with their case, lower-case tokens, and pairs of those."""

        def count(batch: Sequence[str]) -> tuple[Counts, ...]:
            characters = tokens.characters([f" {text} ".replace("\n", " ") for text in batch])
            words = tokens.social_tokens(tokens.folded(characters))
            return (
                count_ngrams(characters, self.character_sizes),
                count_ngrams(words, (1,)),
                count_ngrams(words, (2,)),
            )

        counted = thread_map(count, list(batches(texts, len)) or [[]], jobs)
        return dict(zip(NGRAM_BLOCKS, map(list, zip(*counted, strict=True)), strict=True))

    def dense_features(self, texts: Sequence[CleanText]) -> dict[str, np.ndarray]:
        own_texts, blocks = [text.own_text for text in texts], {}
        for label in self.cue_labels:
            counts = count_cues(self.lang, label, own_texts, cue_classes(self.lang, label))
            _, classes, kinds = counts.shape
            blocks[cue_block(label)] = counts.reshape(len(texts), classes * kinds)
        if self.habits:
            blocks[HABITS_BLOCK] = habit_features([text.text for text in texts])
        return blocks
