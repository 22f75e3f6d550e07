"""Texts as integer arrays: one unit per character or per token, made without a loop over either."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

# These constants, and the rules below, are part of the model format: keys are made from them.
_BASE = 0xD6E8FEB86659FD93
_BASE_INVERSE = pow(_BASE, -1, 2**64)
_SPACE, _SYMBOL, _LETTER = 0, 1, 2
_VARIANTS = dict(zip("أإآٱىة", "اااايه", strict=True))


@dataclass(frozen=True)
class Units:
    """Text `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: np.ndarray
    offsets: np.ndarray


class CharacterMap:
    """A function of one character, applied to an array of code points through a table.

    The table fills as characters are met, since filling all of Unicode takes a second.
    """

    def __init__(self, function: Callable[[str], int], dtype: type) -> None:
        self._function = function
        self._table: np.ndarray = np.zeros(0x110000, dtype)

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        # The table holds each value plus one, which leaves zero to mean "not met yet".
        values = self._table.take(codes)
        if not values.all():
            for code in set(codes[values == 0].tolist()):
                self._table[code] = self._function(chr(code)) + 1
            values = self._table.take(codes)
        values -= 1
        return values


def _social_kind(character: str) -> int:
    category = unicodedata.category(character)
    if character.isspace() or category in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f":
        return _SPACE
    # All else is a symbol, unassigned code points too, so that an emoji newer than this
    # Python's Unicode tables is still one token.
    return _LETTER if category[0] in "LMN" or character in "_@#" else _SYMBOL


_social_kinds = CharacterMap(_social_kind, np.uint8)
_word_kinds = CharacterMap(lambda c: _LETTER if c.isalnum() or c == "_" else _SPACE, np.uint8)
_folded = CharacterMap(lambda c: ord(_VARIANTS.get(c.lower(), c.lower()[0])), np.uint32)


def characters(texts: Sequence[str]) -> Units:
    """Every character, as its code point."""
    offsets = np.cumsum([0, *map(len, texts)])
    encoded = "".join(texts).encode("utf-32-le", "surrogatepass")
    return Units(np.frombuffer(encoded, "<u4"), offsets)


def folded(text: Units) -> Units:
    """In lower case, and with one form for the Arabic letters that writers interchange."""
    return Units(_folded(text.values), text.offsets)


def social_tokens(text: Units) -> Units:
    """Words of any length with their vowel marks, mentions, hashtags, and each other symbol."""
    return _tokens(text, _social_kinds(text.values), shortest=1)


def words(text: Units, shortest: int = 2) -> Units:
    r"""Runs of word characters; by default scikit-learn's tokens, `\w\w+`."""
    return _tokens(text, _word_kinds(text.values), shortest)


def without(units: Units, unwanted: np.ndarray) -> Units:
    """The units that are left when the values in `unwanted` are taken out."""
    kept = np.flatnonzero(~np.isin(units.values, unwanted))
    return Units(units.values[kept], np.searchsorted(kept, units.offsets))


def _tokens(text: Units, kinds: np.ndarray, shortest: int) -> Units:
    letter, visible = kinds == _LETTER, kinds != _SPACE
    apart = np.ones(len(kinds) + 1, bool)
    apart[1:-1] = ~(letter[1:] & letter[:-1])
    apart[text.offsets] = True
    starts = np.flatnonzero(visible & apart[:-1])
    ends = np.flatnonzero(visible & apart[1:]) + 1
    if shortest > 1:
        long_enough = ends - starts >= shortest
        starts, ends = starts[long_enough], ends[long_enough]
    return Units(_hash_spans(text.values, starts, ends), np.searchsorted(starts, text.offsets))


def _hash_spans(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A polynomial hash of each span, as a difference of running sums modulo 2**64."""
    powers, inverses = _powers(len(codes).bit_length())
    sums = np.zeros(len(codes) + 1, np.uint64)
    np.multiply(codes, powers[: len(codes)], out=sums[1:])
    np.cumsum(sums, out=sums)
    hashes: np.ndarray = (sums.take(ends) - sums.take(starts)) * inverses.take(starts)
    # N-gram keys are polynomials too: without a non-linear step the two would cancel at times.
    hashes *= np.uint64(_BASE)
    hashes ^= hashes >> np.uint64(32)
    return hashes


@lru_cache(maxsize=4)
def _powers(bits: int) -> tuple[np.ndarray, np.ndarray]:
    return (
        np.cumprod(np.full(1 << bits, _BASE, np.uint64)),
        np.cumprod(np.full(1 << bits, _BASE_INVERSE, np.uint64)),
    )
