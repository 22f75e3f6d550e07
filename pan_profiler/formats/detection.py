"""Telling the language of a table's authors from their texts, with py3langid."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pan_profiler.core.authors import Documents
from pan_profiler.formats.entries import UNKNOWN_LANGUAGE, Entry
from pan_profiler.formats.options import ReadOptions

_logger = logging.getLogger(__name__)
LANGUAGE_UNKNOWN, OTHER_LANGUAGE = "language unknown", "other language"

_NOT_WORDS = re.compile(r"https?://\S*|www\.\S+|[@#]\w+|<[^<>]{0,500}>|&\w+;|[^\w\s'.,]+|\d+")
_SHORT_SAMPLE, _LONG_SAMPLE = 200, 2000  # In characters. The short one settles most authors.
_SURE = 0.95
# Varieties that the detector tells apart and corpora do not.
_VARIETY_OF = {"arz": "ar", "ary": "ar", "pcm": "en"}
_NO_LANGUAGE = "zxx"
# The detector takes all of its languages for equally likely, which on a few words they are not.
_USUAL_LANGUAGES = ("ar", "en", "es", "pt", "ru")
_USUAL_WEIGHT = 20
_LEAST_PROBABILITY = 0.5
_ODDS_AGAINST = 20  # How much likelier another language must be than one that the user named.


def with_languages(entries: Sequence[Entry], read_options: ReadOptions) -> list[Entry]:
    """Each entry in the language that is forced, else stated, else the default, else detected."""
    settled = []
    detected: Counter[str] = Counter()
    for entry in entries:
        lang = read_options.lang or entry.lang or read_options.default_lang
        if not lang:
            lang = detect(entry.documents)
            detected[lang] += 1
            note = LANGUAGE_UNKNOWN if lang == UNKNOWN_LANGUAGE else ""
            entry = replace(entry, lang=lang, note=note)
        elif lang != entry.lang:
            is_other = read_options.check_language and is_other_language(entry.documents, lang)
            entry = replace(entry, lang=lang, note=OTHER_LANGUAGE if is_other else "")
        settled.append(entry)
    if detected:
        counts = ", ".join(f"{lang}: {count}" for lang, count in detected.most_common())
        _logger.info(f"authors whose language was told from their texts: {counts}")
    return settled


def detect(documents: Documents) -> str:
    """The language of an author's texts, or `UNKNOWN_LANGUAGE`."""
    return _judge(documents).lang


def is_other_language(documents: Documents, lang: str) -> bool:
    """Whether the texts are plainly in another language. Too little text is no such sign."""
    verdict = _judge(documents, expected=lang)
    if verdict.lang == UNKNOWN_LANGUAGE or lang not in verdict.probabilities:
        return False
    return verdict.probabilities[verdict.lang] >= _ODDS_AGAINST * verdict.probabilities[lang]


@dataclass(frozen=True)
class _Verdict:
    lang: str
    probabilities: dict[str, float]


def _judge(documents: Documents, expected: str | None = None) -> _Verdict:
    """The short sample is enough if it leaves no doubt, and gives no surprise."""
    for length in (_SHORT_SAMPLE, _LONG_SAMPLE):
        probabilities = _probabilities(_sample(documents, length))
        lang, certainty = _likeliest(probabilities)
        if certainty >= _SURE and expected in (None, lang):
            break
    return _Verdict(lang if certainty >= _LEAST_PROBABILITY else UNKNOWN_LANGUAGE, probabilities)


def _likeliest(probabilities: dict[str, float]) -> tuple[str, float]:
    if not probabilities:
        return UNKNOWN_LANGUAGE, 0.0
    weights = dict(probabilities)
    for lang in weights.keys() & _USUAL_LANGUAGES:
        weights[lang] *= _USUAL_WEIGHT
    lang = max(weights, key=weights.__getitem__)
    return UNKNOWN_LANGUAGE if lang == _NO_LANGUAGE else lang, weights[lang] / sum(weights.values())


def _probabilities(text: str) -> dict[str, float]:
    if not any(map(str.isalpha, text)):
        return {}
    probabilities = dict(_identifier().rank(text))
    for variety, lang in _VARIETY_OF.items():
        probabilities[lang] += probabilities.pop(variety, 0.0)
    return probabilities


def _sample(documents: Documents, length: int) -> str:
    """The openings of texts from all over an author's output, and retweets only if that is all."""
    texts = [text for text in documents if text and not text.startswith("RT @")] or documents
    step = max(1, len(texts) * 40 // length)
    each = max(length // 4, length // max(1, len(texts)))
    parts, missing = [], length
    for text in (text for start in range(step) for text in texts[start::step]):
        parts.append(" ".join(_NOT_WORDS.sub(" ", text[: 2 * each + 200]).split())[:each])
        missing -= len(parts[-1])
        if missing <= 0:
            break
    return " ".join(parts)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
