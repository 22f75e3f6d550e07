"""First-person gender agreement in Arabic, whose dialects use participles as verbs."""

from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, Rule, RuleSet, gender_cue
from pan_profiler.text.word_search import one_of

_STATES = """عارف عايز عاوز قادر فاهم حاسس حاس شايف قاعد رايح نايم فاكر ناسي محتاج مشتاق متأكد متاكد
    خايف تعبان زعلان فرحان جعان جوعان زهقان طفشان نعسان مبسوط متضايق مضايق مخنوق مستني مصدق
    مستوعب فخور سعيد حزين آسف اسف متحمس مقتنع جالس طايق لاقي ناوي حابب حاب صاحي عايش مستعد مشغول
    فاضي"""
_STATE = f"({one_of(_STATES)}[ةه]?)"
_FIRST_PERSON = """انا أنا آنا وانا وأنا وآنا اني إني أني انني إنني أنني لاني لأني ماني مني لست كنت
    صرت بقيت"""

_RULES = RuleSet(
    Rule(
        "انا تعبانة",
        Kind.LIKELY,
        _FIRST_PERSON,
        f"{one_of(_FIRST_PERSON)} (?:مش |مو |ما |جدا |لسه |مره |والله |اصلا )?{_STATE}",
    ),
    Rule("مش عارفة", Kind.HINT, "مش مو", f"(?:مش|مو) {_STATE}"),
)


def find(text: str) -> Iterator[Cue]:
    for rule, word in _RULES.matches(text):
        yield gender_cue(word, word.endswith(("ة", "ه")), rule.kind, rule.name)
