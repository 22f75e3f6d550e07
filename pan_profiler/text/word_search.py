"""Searching a text for a pattern only where one of the words that it can open with stands.

A regular expression that has no fixed opening is tried at every character. Looking up the first
letters of all words in one array operation is about ten times as fast, in any letter case.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

_KEY_LETTERS = 4
_SYMBOLS = 32
_TABLE_BITS = 18
# A small number for each letter up to the end of the Arabic block, and 0 for what parts words.
# Letters may share a number: the pattern has the last word.
_SYMBOL_OF = np.array(
    [
        1 + ord(character.lower()[0]) % (_SYMBOLS - 1) if character.isalnum() else 0
        for character in map(chr, range(0x701))
    ],
    np.uint8,
)


class WordSearch:
    """A pattern, in any letter case, whose matches all open with one of `first_words`.

    Of a first word only four letters are compared, so a longer stem stands for all its forms.
    """

    def __init__(self, first_words: Iterable[str], pattern: str) -> None:
        self._pattern = re.compile(rf"(?<![\w@#])(?:{pattern})", re.IGNORECASE)
        self._is_first_word = np.zeros(1 << _TABLE_BITS, bool)
        for word in first_words:
            self._is_first_word[_slots(_keys_of(word))] = True

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """The matches that do not overlap, in their order."""
        symbols = _symbols(f" {text}    ")
        in_word = symbols > 0
        starts = (in_word[1:] > in_word[:-1]).nonzero()[0]
        # Each element is the four symbols from one character of the text on, read as one number.
        keys = np.ndarray(len(text), "<u4", symbols, offset=1, strides=(1,))
        end = 0
        for start in starts[self._is_first_word.take(_slots(keys[starts]))].tolist():
            if start >= end and (match := self._pattern.match(text, start)):
                end = match.end()
                yield match


def _symbols(text: str) -> np.ndarray:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    return _SYMBOL_OF.take(codes, mode="clip")


def _keys_of(word: str) -> np.ndarray:
    """The keys that a word can have in a text. A short word's key runs on into what follows it."""
    symbols = _symbols(f"{word} "[:_KEY_LETTERS])
    keys = np.array([int.from_bytes(symbols.tobytes(), "little")], np.uint32)
    for position in range(len(symbols), _KEY_LETTERS):
        keys = np.add.outer(keys, np.arange(_SYMBOLS, dtype=np.uint32) << 8 * position).ravel()
    return keys


def _slots(keys: np.ndarray) -> np.ndarray:
    """Multiplicative hashing."""
    return np.asarray(keys * np.uint32(0x9E3779B1) >> np.uint32(32 - _TABLE_BITS))
