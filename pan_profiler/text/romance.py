"""First-person gender agreement in Spanish and Portuguese: "estoy cansada", "obrigado"."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues import Cue, without_quotations

_ENDING = r"\w{2,20}(?:ad|[ií]d|os|iv|ic|ert|ech|eit|ent|ist|it|ur|er)[oa]"
_SPANISH = re.compile(
    r" (?:estoy|toy|soy|me siento|me sentí|qued[eé]|me quedo|ando|estuve|sigo|me puse|me pongo"
    r"|me tienen?|me dej[aó]|me declaro|he sido|he estado|yo estaba|yo era|yo(?= mism| sol[ia]))"
    r"(?: (?:muy|tan|re|bien|m[aá]s|s[uú]per|medio|demasiado|bastante|un poco|como|\w{3,15}mente))*"
    rf" (?!nada|cada|cuenta)({_ENDING}|(?:sol|loc|hart|enferm|mal|buen|viej|gord|tont|llen|mism"
    r"|segur|list|viv|fe|rar|es|list|el|l)[oa]|una?|el)\b"
)
_PORTUGUESE = re.compile(
    r" (?:estou|t[oô]u?|sou|fiquei|fico|sinto-me|me sinto|me senti|senti-me|ando|estive|fui|sigo"
    r"|continuo|estarei|serei|eu estava|eu era|eu(?= mesm| pr[oó]pri))"
    r"(?: (?:muito|t[aã]o|bem|mais|super|meio|bastante|um pouco|aqui|sempre|\w{3,15}mente))*"
    rf" (?!nada|cada)({_ENDING}|(?:sozinh|louc|fart|chei|pront|cert|grat|mesm|pr[oó]pri|convict"
    r"|segur|surpres|dispost|perplex|médic)[oa]|uma?|(?:autor|relator|professor)a?)\b"
)
# Thanks, but not "foi obrigada a" (was forced to) nor "nosso muito obrigado".
_THANKS = re.compile(r"(?<!nosso muito )(?<!meu muito )\b(o?brigad[oa]|grat[oa])\b(?! a \w+r\b)")


def spanish_cues(text: str) -> Iterator[Cue]:
    yield from _found(_SPANISH, _own_words(text), stated=True)


def portuguese_cues(text: str) -> Iterator[Cue]:
    text = _own_words(text)
    yield from _found(_PORTUGUESE, text, stated=True)
    yield from _found(_THANKS, text, stated=False)


def _own_words(text: str) -> str:
    # The patterns open with a space, not with \b, which lets the search skip from word to word.
    return " " + without_quotations(text).lower().replace("\n", " \n ").replace("¡", " ")


def _found(pattern: re.Pattern[str], text: str, stated: bool) -> Iterator[Cue]:
    return (Cue(word, word.endswith("a"), stated) for word in pattern.findall(text))
