"""Language codes, as files and folders give them."""

import re
import unicodedata
from functools import lru_cache

from pan_profiler.core.errors import UsageError

# ISO 639-1, less `id`, `my`, `no`, `so` and `to`, which name a folder more often than a language.
LANGUAGE_CODES = frozenset(
    """af am ar az be bg bn bo br bs ca cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha he
    hi hr ht hu hy ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt nb ne
    nl nn pa pl ps pt qu ro ru rw sd si sk sl sq sr sv sw ta te tg th tk tl tr tt ug uk ur uz vi wo
    xh yi yo zh zu""".split()
)

# Other ways in which tables name a language. `in` and `iw` are Twitter's.
_SPELLINGS = """ar arabic ara العربية|en english eng|es spanish spa español castellano
|pt portuguese por português|ru russian rus русский|de german deu ger deutsch|nl dutch nld dut
|fr french fra fre français|it italian ita|ca catalan|cs czech|da danish|el greek|fa persian farsi
|fi finnish|he hebrew iw|hi hindi|hu hungarian|id indonesian in|ja japanese jpn|ko korean kor
|no norwegian|pl polish pol|ro romanian|sv swedish|th thai|tl tagalog|tr turkish tur|ur urdu
|uk ukrainian ukr|vi vietnamese|zh chinese zho|bg bulgarian|sr serbian|hr croatian|bn bengali"""
_CODE_OF = {name: code for code, *names in map(str.split, _SPELLINGS.split("|")) for name in names}
# `q..` are Twitter's codes for texts of nothing but mentions, hashtags or links.
_NO_LANGUAGE = re.compile("|und|zxx|art|mul|q..|n/?a|nan|null|none|unk|unknown|undefined")


def language_code(text: str | None) -> str | None:
    """`EN` and `en-GB` are `en`. Anything else is no code, and so can never reach a path."""
    code = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*", (text or "").strip().lower())
    return code[1] if code else None


def required_language(text: str) -> str:
    if code := language_code(text):
        return code
    raise UsageError(f"{text!r} is not a language code, such as en or pt")


@lru_cache(maxsize=1024)
def stated_language(cell: str) -> str | None:
    """The code that a table's cell stands for: empty if it says none, None if it is not understood.

    Of `["en", "es"]` and `English (UK)`, the first word counts.
    """
    word = re.search(r"[\w/]+", unicodedata.normalize("NFKC", cell).lower())
    name = word[0] if word else ""
    return "" if _NO_LANGUAGE.fullmatch(name) else _CODE_OF.get(name) or language_code(name)
