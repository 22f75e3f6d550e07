"""Cues: words that show a class by the rules of a language, in whatever genre they occur.

The patterns and word lists are model-written. Models hold only how far to trust each kind of cue.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from pan_profiler.text.cues.cue import Cue, Kind
from pan_profiler.text.cues.quotations import without_quotations

_MOST_CHARACTERS = 200_000  # This much text settles the matter.


class Finder(NamedTuple):
    """A module of this package with a function `find(text)`, and the classes that its cues show.

    It is imported on first use, so that a run compiles only its own languages' patterns.
    """

    module: str
    classes: tuple[str, ...] = ("female", "male")


# By language and label.
FINDERS = {
    ("ar", "gender"): Finder("arabic"),
    ("en", "gender"): Finder("english"),
    ("es", "gender"): Finder("spanish"),
    ("pt", "gender"): Finder("portuguese"),
    ("pt", "variety"): Finder("portuguese_variety", ("brazil", "portugal")),
    ("ru", "gender"): Finder("russian"),
}


def has_cues(lang: str, label: str, classes: tuple[str, ...]) -> bool:
    return (lang, label) in FINDERS and set(FINDERS[lang, label].classes) <= set(classes)


def find_cues(lang: str, label: str, text: str) -> Iterator[Cue]:
    """The cues outside quotations. `text` is the `own_text` that `cleaning.clean` gives."""
    finder = import_module(f"{__name__}.{FINDERS[lang, label].module}")
    yield from finder.find(without_quotations(text[:_MOST_CHARACTERS]))


def count_cues(lang: str, label: str, texts: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """How many cues each text has: an array of texts by classes by kinds."""
    counts = np.zeros((len(texts), len(classes), len(Kind)))
    for row, text in enumerate(texts):
        cues = Counter((cue.value, cue.kind) for cue in find_cues(lang, label, text))
        for (value, kind), count in cues.items():
            counts[row, classes.index(value), kind] = count
    return counts
