"""Searching a text for a pattern only where one of the words that it can open with stands.

A regular expression that has no fixed opening is tried at every character. Looking up the first
letters of all words in one array operation is about ten times as fast, in any letter case.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

_KEY_LETTERS = 4
_SYMBOLS = 32
_TABLE_BITS = 17
_CHUNK = 1 << 20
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
    """Up to 32 patterns, each given after the words that its matches can open with.

    Of those words only four letters are compared, so a longer stem stands for all its forms.
    A short and common word can bring the start of the next one: `i_am`.
    """

    def __init__(self, *searches: tuple[Iterable[str], str]) -> None:
        self._patterns = [
            re.compile(rf"(?<![\w@#])(?:{pattern})\b", re.IGNORECASE) for _, pattern in searches
        ]
        # For each slot, one bit for each pattern that is worth trying.
        self._pattern_bits = np.zeros(1 << _TABLE_BITS, np.uint32)
        for index, (first_words, _) in enumerate(searches):
            keys = np.concatenate([_keys_of(word) for word in first_words])
            self._pattern_bits[_slots(keys)] |= 1 << index

    def finditer(self, text: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Matches that do not overlap, each after the index of the first pattern that fits."""
        symbols = _symbols(f" {text}    ")
        in_word = symbols > 0
        starts = (in_word[1:] > in_word[:-1]).nonzero()[0]
        # Each element is the four symbols from one character of the text on, read as one number.
        keys = np.ndarray(len(text), "<u4", symbols, offset=1, strides=(1,))
        pattern_bits = self._pattern_bits.take(_slots(keys[starts]))
        hits = (pattern_bits > 0).nonzero()[0]
        end = 0
        for start, bits in zip(starts[hits].tolist(), pattern_bits[hits].tolist(), strict=True):
            for index in _set_bits(bits) if start >= end else ():
                if match := self._patterns[index].match(text, start):
                    end = match.end()
                    yield index, match
                    break


def one_of(words: str) -> str:
    """A pattern for any of the words. An underscore joins the words of a phrase."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


@cache
def _set_bits(number: int) -> list[int]:
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


def _symbols(text: str) -> np.ndarray:
    if len(text) > _CHUNK:  # The lookup needs twelve bytes for each character.
        starts = range(0, len(text), _CHUNK)
        return np.concatenate([_symbols(text[start : start + _CHUNK]) for start in starts])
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
