"""`evaluation.prototext`, byte for byte as PAN's evaluators write it."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal

from pan_profiler.formats.pan.tasks import Task

_ORDER = ("es", "en", "pt", "ar")


def in_pan_order(langs: Iterable[str]) -> list[str]:
    """PAN 2017's languages as its evaluator lists them, then any others."""
    langs = set(langs)
    return [lang for lang in _ORDER if lang in langs] + sorted(langs.difference(_ORDER))


def four_places(score: float) -> str:
    """Halves round up, as in PAN's tables: 785 of 800 is 0.9813."""
    return str(Decimal(f"{score:.12f}").quantize(Decimal("0.0001"), ROUND_HALF_UP))


def prototext(task: Task, scores: Mapping[str, Mapping[str, float]]) -> str:
    """`scores` are by language. A measure of a label that the truth lacks is left out."""
    pairs = []
    for lang in in_pan_order(scores):
        known = {**dict.fromkeys(task.unanswered, 0.0), **scores[lang]}
        pairs.append(("lang", lang))
        pairs += [(key, four_places(known[name])) for key, name in task.measures if name in known]
    return "".join(f'measure{{\n\tkey:"{key}" \n\tvalue:"{value}"\n}}\n' for key, value in pairs)
