"""First-person gender agreement in Arabic, whose dialects use participles as verbs."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue, own_words

_STATES = (
    "عارف|عايز|عاوز|قادر|فاهم|حاسس|حاس|شايف|قاعد|رايح|نايم|فاكر|ناسي|محتاج|مشتاق|متأكد|متاكد|خايف"
    "|تعبان|زعلان|فرحان|جعان|جوعان|زهقان|طفشان|نعسان|مبسوط|متضايق|مضايق|مخنوق|مستني|مصدق|مستوعب"
    "|فخور|سعيد|حزين|آسف|اسف|متحمس|مقتنع|جالس|طايق|لاقي|ناوي|حابب|حاب|صاحي|عايش|مستعد|مشغول|فاضي"
)
_PREDICATE = re.compile(
    rf" (?:(و?[اأآ]نا|[اإ]ني|[اإ]نني|ل[اأ]ني|ماني|مني|لست|كنت|صرت|بقيت) (?:مش |مو |ما |جدا |لسه )?"
    rf"|(?:مش|مو) )({_STATES})([ةه]?)\b"
)


def gender_cues(text: str) -> Iterator[Cue]:
    for pronoun, stem, ending in _PREDICATE.findall(own_words(text)):
        yield gender_cue(stem + ending, bool(ending), Kind.LIKELY if pronoun else Kind.HINT)
