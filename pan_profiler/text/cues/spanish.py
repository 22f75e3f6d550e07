"""First-person gender agreement in Spanish: "estoy cansada"."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue, own_words

_PREDICATE = re.compile(
    r" (?:estoy|toy|soy|me siento|me sentí|qued[eé]|me quedo|ando|estuve|sigo|me puse|me pongo"
    r"|me tienen?|me dej[aó]|me declaro|he sido|he estado|yo estaba|yo era|yo(?= mism| sol[ia]))"
    r"(?: (?:muy|tan|re|bien|m[aá]s|s[uú]per|medio|demasiado|bastante|un poco|como"
    r"|\w{3,15}mente)){0,3} (?!nada|cada|cuenta)"
    r"(\w{2,20}(?:ad|[ií]d|os|iv|ic|ert|ech|ent|ist|it|ur|er)[oa]"
    r"|(?:sol|loc|hart|enferm|mal|buen|viej|gord|tont|llen|mism|list|viv|fe|rar)[oa]|una?|el|la)\b"
)


def gender_cues(text: str) -> Iterator[Cue]:
    for word in _PREDICATE.findall(own_words(text)):
        if not word.endswith("ista") or word == "lista":  # Nouns in -ista serve both genders.
            yield gender_cue(word, word.endswith("a"), Kind.SURE)
