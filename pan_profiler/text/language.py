"""Telling when a text is plainly not in the language that a model learnt, or not in its genre."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.core.plain import stored
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import prose

_TAGS = re.compile(r"[@#]\w+")
_COMMON_WORDS = 100
_ENOUGH_AUTHORS = 1_000
_FEWEST_LETTERS, _FEWEST_WORDS = 8, 100


class Doubt(Enum):
    """Why an author's answer should not be used."""

    NONE = auto()
    NO_TEXT = auto()
    OTHER_SCRIPT = auto()
    OTHER_WORDS = auto()

    @property
    def readable(self) -> bool:
        """Whether a model can still make a better guess than its prior."""
        return self in (Doubt.NONE, Doubt.OTHER_WORDS)

    @property
    def note(self) -> str:
        return {Doubt.NONE: "", Doubt.NO_TEXT: "no text"}.get(self, "other language")


def _script(character: str) -> int:
    """A number for the first word of a letter's name (LATIN, ARABIC, CJK); 0 for a non-letter."""
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "").partition(" ")[0]
    return 1 + zlib.crc32(name.encode()) % 65_000 if character.isalpha() else 0


_scripts = tokens.CharacterMap(_script, np.uint16)


@stored("Language", "scripts", "common_words", "coverage", "class_rates")
@dataclass(frozen=True)
class Language:
    """The training texts' scripts, and their commonest words as keys.

    `coverage` is the share of all words that those are. `class_rates` has, for each label, the
    `word_rates` of its authors by corpus and class, which tell whether a population is like them.
    """

    scripts: np.ndarray
    common_words: np.ndarray
    coverage: float
    class_rates: dict[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def of(cls, corpora: Sequence[Sequence[Documents]]) -> Self:
        samples = [_sample(authors) for authors in corpora]
        scripts = np.concatenate([_scripts(sample.values) for sample in samples])
        scripts, letters = np.unique(scripts[scripts > 0], return_counts=True)
        words_by_corpus = [tokens.words(sample, shortest=1).values for sample in samples]
        words, counts = np.unique(np.concatenate(words_by_corpus), return_counts=True)
        top = np.argsort(-counts, kind="stable")[:_COMMON_WORDS]
        # Small corpora, and scripts without spaces, do not show what the common words are.
        coverage = counts[top].sum() / counts.sum() if counts.sum() >= 10_000 else 0.0
        return cls(scripts[letters >= 0.05 * letters.sum()], words[top], float(coverage))

    def doubts(self, authors: Sequence[Documents]) -> list[Doubt]:
        # The opening clears nearly everyone; only the rest are read in full.
        openings = self._judge([_opening(documents) for documents in authors], lenient=False)
        return [
            doubt if doubt is Doubt.NONE else self._judge([documents], lenient=True)[0]
            for doubt, documents in zip(openings, authors, strict=True)
        ]

    def word_counts(self, authors: Sequence[Documents]) -> np.ndarray:
        """For a sample of the authors, the count of each common word and, last, of all others."""
        words = tokens.words(_sample(authors), shortest=1)
        counts = [_per_text(words.values == word, words) for word in self.common_words]
        return np.column_stack([*counts, np.diff(words.offsets) - sum(counts)])

    def word_rates(self, authors: Sequence[Documents]) -> np.ndarray:
        """The same for the authors together, as shares of their words. No words give zeros."""
        counts = self.word_counts(authors).sum(axis=0)
        return np.asarray(counts / max(counts.sum(), 1), np.float32)

    def _judge(self, authors: Sequence[Documents], lenient: bool) -> list[Doubt]:
        text = _letters(authors)
        scripts, words = _scripts(text.values), tokens.words(text, shortest=1)
        letters = _per_text(scripts > 0, text)
        native = _per_text(np.isin(scripts, self.scripts), text)
        common = _per_text(np.isin(words.values, self.common_words), words)
        word_count = np.diff(words.offsets)
        other_script = native < 0.1 * letters
        other_words = (common < 0.2 * self.coverage * word_count) & (self.coverage > 0.3)
        if lenient:
            other_script &= letters >= _FEWEST_LETTERS
            other_words &= word_count >= _FEWEST_WORDS
        doubts = []
        for row, documents in enumerate(authors):
            if other_script[row]:
                doubts.append(Doubt.OTHER_SCRIPT)
            elif other_words[row]:
                doubts.append(Doubt.OTHER_WORDS)
            else:
                doubts.append(Doubt.NONE if letters[row] or prose(documents) else Doubt.NO_TEXT)
        return doubts


def _opening(documents: Documents) -> Documents:
    return [document[:400] for document in documents[:6]]


def _sample(authors: Sequence[Documents]) -> tokens.Units:
    spaced_authors = authors[:: len(authors) // _ENOUGH_AUTHORS + 1]
    return _letters([_opening(documents) for documents in spaced_authors])


def _letters(authors: Sequence[Documents]) -> tokens.Units:
    """Mentions, hashtags and a repeated text say little of a language."""
    texts = [_TAGS.sub("", prose(dict.fromkeys(documents))) for documents in authors]
    return tokens.folded(tokens.characters(texts))


def _per_text(marks: np.ndarray, units: tokens.Units) -> np.ndarray:
    return np.diff(np.searchsorted(np.flatnonzero(marks), units.offsets))
