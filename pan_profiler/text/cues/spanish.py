"""First-person gender agreement in Spanish: "estoy cansada"."""

from collections.abc import Iterator

from pan_profiler.text.cues.cue import CLAUSE_START, Cue, Kind, Rule, RuleSet, gender_cue
from pan_profiler.text.word_search import one_of

_ADVERBS = (
    r"(?: (?:muy|tan|re|bien|m[aá]s|s[uú]per|medio|demasiado|bastante|un poco|algo|como|siempre"
    r"|tod[oa]|ya|aqu[ií]|\w{3,15}mente)){0,3} "
)
# Words that end as adjectives do, but are none or serve both genders.
_NOT_ADJECTIVE = one_of(
    r"""nada cada cuenta fuera afuera ahorita mientras pero primero \w{2,}ista vida cosa comida
    mentira m[uú]sica basura cuidado demasiado poquito seguido r[aá]pido cierto quiero hetero
    m[eé]xico"""
)
_ADJECTIVE = (
    rf"(?!{_NOT_ADJECTIVE}\b)(\w{{2,20}}(?:ad|[ií]d|os|iv|ic|ert|ech|ent|it|ur|er|ect|uest|an)[oa]"
    r"|(?:sol|loc|hart|enferm|mal|buen|viej|gord|tont|llen|mism|list|viv|fe|rar|tranquil|borrach"
    r"|adict|baj|alt|flac|floj|content|pendej|bolud|lind|guap|rubi|nuev|hij|amig|dueñ)[oa])"
)
_FEELINGS = """encantad orgullos agradecid content emocionad cansad hart enamorad ansios
    aburrid agotad sorprendid impresionad ilusionad indignad honrad preocupad satisfech convencid"""
_PERSON = one_of(
    r"mujer hombre madre padre mam[aá] papá chic[oa] niñ[oa] tí[oa] señora? \w{3,}[dts]ora?"
)
# With these the article alone shows the gender.
_EITHER_GENDER = one_of(r"fan crack idiota imb[eé]cil in[uú]til cobarde \w+ista \w+ante")
_I_AM_WORDS = "soy yo_era he_sido fui seré me_siento me_considero"
_I_AM = one_of(_I_AM_WORDS)

_RULES = RuleSet(
    Rule(
        "estoy cansada",
        Kind.SURE,
        "estoy toy ando estuve sigo quedé he yo_estaba me estaré",
        one_of(
            """estoy toy ando estuve estaré sigo quedé quede he_estado he_quedado yo_estaba
            me_siento me_sent[ií] me_quedo me_puse me_pongo me_declaro me_encuentro me_he_sentido
            me_estoy_(?:volviendo|quedando|poniendo) me_vuelvo me_volví"""
        )
        + _ADVERBS
        + _ADJECTIVE,
    ),
    Rule("soy madre", Kind.LIKELY, _I_AM_WORDS, rf"{_I_AM} (?:una? )?({_PERSON})"),
    Rule("soy sincera", Kind.LIKELY, _I_AM_WORDS, _I_AM + _ADVERBS + _ADJECTIVE),
    Rule(
        "soy la única",
        Kind.SURE,
        "soy fui seré",
        r"(?:soy|fui|seré) (?:yo )?(?:el|la) ((?:[uú]nic|primer|[uú]ltim|mism)[oa])"
        r"(?! (?:persona|cosa|vez)\b)",
    ),
    Rule(
        "soy una fan",
        Kind.HINT,
        _I_AM_WORDS,
        rf"{_I_AM} (una?|el|la)(?= (?:{_EITHER_GENDER}|que|m[aá]s)\b)",
    ),
    Rule("soy una pesada", Kind.HINT, _I_AM_WORDS, rf"{_I_AM} una? (?!buen|mal){_ADJECTIVE}"),
    Rule(
        "yo misma",
        Kind.SURE,
        "yo_misma yo_sola mi_misma mí_misma conmigo",
        r"(?:yo|m[ií]|conmigo) (mism[oa](?! \w+[oa]\b)|(?<=yo )(?:sola|solit[oa]))",
    ),
    Rule(
        "me tiene harta",
        Kind.SURE,
        "me_tiene me_deja me_pone me_vuelve me_hace",
        r"me (?:tienen?|tienes|dej[aó]n?|dejas|ponen?|vuelven?|hacen? sentir)"
        + _ADVERBS
        + _ADJECTIVE,
    ),
    Rule(
        "quiero estar sola",
        Kind.LIKELY,
        "quiero voy puedo debo necesito tengo odio sentirme quedarme volverme",
        r"(?:(?:quiero|voy a|puedo|debo|necesito|tengo que|odio) (?:estar|ser|quedar)"
        r"|sentirme|quedarme|volverme)" + _ADVERBS + _ADJECTIVE,
    ),
    Rule(
        "cuando era niña",
        Kind.LIKELY,
        "cuando",
        r"cuando era (?:m[aá]s |una? )?((?:niñ|chic|pequeñ|chiquit)[oa])",
    ),
    Rule("soy de las que", Kind.LIKELY, "soy", r"soy de (l[oa]s|es[oa]s)(?= que\b)"),
    Rule("nosotras", Kind.LIKELY, "nosotras", "(nosotras)"),
    Rule(
        "Encantada de",
        Kind.LIKELY,
        f"{_FEELINGS} muy",
        rf"{CLAUSE_START}(?:muy )?({one_of(_FEELINGS)}[oa])(?= (?:de|con|por)\b|[.!,]|\n|$)",
    ),
)


def find(text: str) -> Iterator[Cue]:
    for rule, word in _RULES.matches(text):
        feminine = word.endswith(("a", "as")) or word in ("mujer", "madre", "mamá")
        yield gender_cue(word, feminine, rule.kind, rule.name)
