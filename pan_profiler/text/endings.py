"""CIC-1's features: Russian word endings that hint at a feminine first person."""

from collections.abc import Sequence

_ENDINGS = {"ла": "la", "лась": "las", "ая": "aya"}


def ending_features(words: Sequence[str], after: int, before: int) -> list[str]:
    """The eight grammar features, once per occurrence, named in Latin letters.

    `la` and `las` are the past-tense endings alone. `la_ya` is one with я at most `after` words
    after it, and `ya_la` one with я at most `before` words before it; `aya` counts only with я.
    """
    features = []
    for index, word in enumerate(words):
        name = _ENDINGS.get(word[-2:]) or _ENDINGS.get(word[-4:])
        if not name:
            continue
        if name != "aya":
            features.append(name)
        if "я" in words[index + 1 : index + 1 + after]:
            features.append(f"{name}_ya")
        if "я" in words[max(index - before, 0) : index]:
            features.append(f"ya_{name}")
    return features
