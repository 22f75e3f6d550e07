"""`evaluation.prototext`, byte for byte as PAN's evaluators write it."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal

from pan_profiler.formats.pan.tasks import Task

_ORDER = ("es", "en", "pt", "ar")


def in_pan_order(langs: Iterable[str]) -> list[str]:
    return sorted(langs, key=lambda lang: (_ORDER.index(lang) if lang in _ORDER else 4, lang))


def four_places(score: float) -> str:
    """Halves round up, as in PAN's tables: 785 of 800 is 0.9813."""
    return str(Decimal(f"{score:.12f}").quantize(Decimal("0.0001"), ROUND_HALF_UP))


def prototext(task: Task, scores: Mapping[str, Mapping[str, float]]) -> str:
    """`scores` are by language. A measure of a label that the truth lacks is left out."""
    pairs = []
    for lang in in_pan_order(scores):
        # PAN 2018 also scores answers from photos, which are never given here.
        own = {"image": 0.0, "combined": 0.0, **scores[lang]}
        pairs.append(("lang", lang))
        pairs += [(key, four_places(own[name])) for key, name in task.measures if name in own]
    return "".join(f'measure{{\n\tkey:"{key}" \n\tvalue:"{value}"\n}}\n' for key, value in pairs)
