"""English has no agreement, so its cues are what writers call themselves and their partners."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue, own_words

_WOMEN = ("woman", "girl", "lady", "mom", "mum", "mother", "female", "wife")
_MEN = ("man", "guy", "dad", "father", "dude", "bloke", "male", "husband")
_SELF = re.compile(rf" (?:i'?m|i am|as|being) an? (?:\w+ )?({'|'.join(_WOMEN + _MEN)})\b")
_PARTNER = re.compile(
    r" my (?:\w+ )?(?:(husband|hubby|boyfriend|bf)|(wife|girlfriend|gf|missus))\b"
)


def gender_cues(text: str) -> Iterator[Cue]:
    text = own_words(text)
    for word in _SELF.findall(text):
        yield gender_cue(word, word in _WOMEN, Kind.LIKELY)
    for man, woman in _PARTNER.findall(text):
        yield gender_cue(man or woman, bool(man), Kind.HINT)
