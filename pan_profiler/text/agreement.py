"""The languages in which grammar shows the writer's gender."""

from collections.abc import Callable, Iterator

from pan_profiler.text import romance, russian
from pan_profiler.text.cues import Cue

FINDERS: dict[str, Callable[[str], Iterator[Cue]]] = {
    "ru": russian.cues,
    "es": romance.spanish_cues,
    "pt": romance.portuguese_cues,
}
