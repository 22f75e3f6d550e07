"""Language codes, as files and folders give them."""

import re

from pan_profiler.core.errors import UsageError

# ISO 639-1, less `id`, `my`, `no`, `so` and `to`, which name a folder more often than a language.
LANGUAGE_CODES = frozenset(
    """af am ar az be bg bn bo br bs ca cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha he
    hi hr ht hu hy ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt nb ne
    nl nn pa pl ps pt qu ro ru rw sd si sk sl sq sr sv sw ta te tg th tk tl tr tt ug uk ur uz vi wo
    xh yi yo zh zu""".split()
)

LANGUAGE_NAMES = {
    "arabic": "ar",
    "english": "en",
    "spanish": "es",
    "portuguese": "pt",
    "russian": "ru",
}


def language_code(text: str | None) -> str | None:
    """`EN` and `en-GB` are `en`. Anything else is no code, and so can never reach a path."""
    found = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*", (text or "").strip().lower())
    return found[1] if found else None


def required_language(text: str) -> str:
    if code := language_code(text):
        return code
    raise UsageError(f"{text!r} is not a language code, such as en or pt")
