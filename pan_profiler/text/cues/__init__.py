"""Cues: words that show a class by the rules of a language, in whatever genre they occur.

The patterns and word lists are model-written. Models hold only how far to trust each kind of cue.
"""

from collections.abc import Iterator, Sequence
from importlib import import_module

import numpy as np

from pan_profiler.text.cues.cue import Cue, Kind

# By language and label: the module and function that find the cues, and the classes they show.
_GENDERS = ("female", "male")
FINDERS = {
    ("ar", "gender"): ("arabic", "gender_cues", _GENDERS),
    ("en", "gender"): ("english", "gender_cues", _GENDERS),
    ("es", "gender"): ("spanish", "gender_cues", _GENDERS),
    ("pt", "gender"): ("portuguese", "gender_cues", _GENDERS),
    ("pt", "variety"): ("portuguese", "variety_cues", ("brazil", "portugal")),
    ("ru", "gender"): ("russian", "gender_cues", _GENDERS),
}
_MOST_CHARACTERS = 200_000  # Morphology is slow, and this much text settles the matter.


def has_cues(lang: str, label: str, classes: tuple[str, ...]) -> bool:
    return (lang, label) in FINDERS and set(FINDERS[lang, label][2]) <= set(classes)


def find_cues(lang: str, label: str, text: str) -> Iterator[Cue]:
    """`text` is the `own_text` that `cleaning.clean` gives."""
    module, function, _ = FINDERS[lang, label]
    yield from getattr(import_module(f"{__name__}.{module}"), function)(text[:_MOST_CHARACTERS])


def count_cues(lang: str, label: str, texts: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """How many cues each text has: an array of texts by classes by kinds."""
    counts = np.zeros((len(texts), len(classes), len(Kind)))
    for row, text in enumerate(texts):
        for cue in find_cues(lang, label, text):
            counts[row, classes.index(cue.value), cue.kind] += 1
    return counts
