"""Telling when a text is plainly not in the language that a model learnt."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.authors import Documents
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import prose

NO_TEXT = "no text"
OTHER_LANGUAGE = "other language"
_TAGS = re.compile(r"[@#]\w+")
_COMMON_WORDS = 100
_FEWEST_LETTERS, _FEWEST_WORDS = 8, 100


def _script(character: str) -> int:
    """A number for the first word of a letter's name (LATIN, ARABIC, CJK); 0 for a non-letter."""
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "").partition(" ")[0]
    return 1 + zlib.crc32(name.encode()) % 65_000 if character.isalpha() else 0


_scripts = tokens.CharacterMap(_script, np.uint16)


@dataclass(frozen=True)
class Language:
    """A corpus's scripts, its commonest words as keys, and the share of all words that they are."""

    scripts: np.ndarray
    common_words: np.ndarray
    coverage: float

    @classmethod
    def of(cls, authors: Sequence[Documents]) -> "Language":
        text = _letters([_opening(documents) for documents in authors[:: len(authors) // 2000 + 1]])
        scripts = _scripts(text.values)
        scripts, letters = np.unique(scripts[scripts > 0], return_counts=True)
        words, counts = np.unique(tokens.words(text, shortest=1).values, return_counts=True)
        top = np.argsort(-counts, kind="stable")[:_COMMON_WORDS]
        # Small corpora, and scripts without spaces, do not show what the common words are.
        coverage = counts[top].sum() / counts.sum() if counts.sum() >= 10_000 else 0.0
        return cls(scripts[letters >= 0.05 * letters.sum()], words[top], float(coverage))

    def objections(self, authors: Sequence[Documents]) -> list[str]:
        """For each author, why the text cannot be profiled, or the empty string."""
        # The opening clears nearly everyone; only the rest are read in full.
        openings = self._judge([_opening(documents) for documents in authors], lenient=False)
        return [
            doubt and self._judge([documents], lenient=True)[0]
            for doubt, documents in zip(openings, authors, strict=True)
        ]

    def _judge(self, authors: Sequence[Documents], lenient: bool) -> list[str]:
        text = _letters(authors)
        scripts, words = _scripts(text.values), tokens.words(text, shortest=1)
        letters = _per_text(scripts > 0, text)
        native = _per_text(np.isin(scripts, self.scripts), text)
        common = _per_text(np.isin(words.values, self.common_words), words)
        word_count = np.diff(words.offsets)
        foreign_script = native < 0.1 * letters
        foreign_words = (common < 0.2 * self.coverage * word_count) & (self.coverage > 0.3)
        if lenient:
            foreign_script &= letters >= _FEWEST_LETTERS
            foreign_words &= word_count >= _FEWEST_WORDS
        return [
            OTHER_LANGUAGE if foreign else "" if size or prose(documents) else NO_TEXT
            for foreign, size, documents in zip(
                foreign_script | foreign_words, letters, authors, strict=True
            )
        ]


def _opening(documents: Documents) -> Documents:
    return [document[:400] for document in documents[:6]]


def _letters(authors: Sequence[Documents]) -> tokens.Units:
    """Mentions, hashtags and a repeated text say little of a language."""
    return tokens.folded(
        tokens.characters([_TAGS.sub("", prose(dict.fromkeys(own))) for own in authors])
    )


def _per_text(marks: np.ndarray, units: tokens.Units) -> np.ndarray:
    return np.diff(np.searchsorted(np.flatnonzero(marks), units.offsets))
