"""First-person gender agreement in Portuguese: "fiquei satisfeita", "obrigado"."""

from collections.abc import Iterator

from pan_profiler.text.cues.cue import CLAUSE_START, Cue, Kind, Rule, RuleSet, gender_cue
from pan_profiler.text.word_search import one_of

_DEGREE = (
    r"(?:muito|mto?|muit[ií]ssimo|t[aã]o|bem|mal|mais|mais que|s[uú]per|mega|meio|bastante|pouco"
    r"|um pouco|nada|aqui|sempre|100%|\w{3,15}mente)"
)
_ADVERBS = rf"(?: {_DEGREE}){{0,3}} (?:(?:feliz|contente|triste) e (?:{_DEGREE} )?)?"
_NOT_ADJECTIVE = one_of("nada cada vida comida mentira m[uú]sica cuidado r[aá]pid[oa]")
_ADJECTIVE = (
    rf"(?!{_NOT_ADJECTIVE}\b)(\w{{2,20}}(?:ad|[ií]d|os|iv|ic|ert|eit|ent|ur|eir|[ií]ssim)[oa]"
    r"|(?:sozinh|louc|fart|chei|pront|cert|grat|convict|surpres|dispost|perplex|sincer|tranquil"
    r"|ansios|velh|alt|baix|magr|gord|leig|gr[aá]vid)[oa])"
)
# Only people feel these, so with no subject in sight they describe the writer.
_FEELINGS = """satisfeit insatisfeit decepcionad apaixonad arrependid encantad chatead frustrad
    indignad desapontad impressionad revoltad maravilhad surpreendid ansios orgulhos honrad
    emocionad agradecid enganad"""
_PERSON = one_of(
    r"mulher mãe homem pai menin[oa] garot[oa] don[oa] filh[oa] usu[aá]ri[oa] \w{2,}[dts]ora?"
)
_I_AM = one_of("sou fui serei eu_era")


def _thanks(ending: str) -> str:
    """Thanks, but not "foi obrigada a sair" (was forced to) nor "o nosso muito obrigado"."""
    return (
        r"(?<!nosso muito )(?<!meu muito )(?<!uma )(?<!\b[dn]a )(?<!\ba )(?<!\bnon )"
        rf"((?:o?brigad|grat){ending})\b(?! a \w+r\b| surpresa| militar)"
    )


_RULES = RuleSet(
    Rule(
        "estou cansada",
        Kind.SURE,
        """estou to tô tou fiquei fico sinto senti me_sinto ando estive sigo continuo estarei
        eu_estava aguardo""",
        one_of(
            """estou t[oô]u? fiquei fico sinto-me senti-me me_sinto me_senti ando estive sigo
            sinto aguard(?:and)?o(?=_ansios) continuo estarei
            eu_estava (?:estou|t[oô])_(?:me_sentindo|sendo|ficando)"""
        )
        + _ADVERBS
        + _ADJECTIVE,
    ),
    Rule("sou mãe", Kind.SURE, "sou fui serei eu_era", rf"{_I_AM} (?:uma? |[oa] )?({_PERSON})"),
    Rule("fui atendida", Kind.SURE, "sou fui serei eu_era", _I_AM + _ADVERBS + _ADJECTIVE),
    Rule(
        "sou um fã",
        Kind.LIKELY,
        "sou",
        r"sou (uma?)(?= (?:grande )?(?:fã|cliente|\w+ista|d[oa]s)\b)",
    ),
    Rule(
        "eu mesma",
        Kind.SURE,
        "eu_mesma eu_própria eu_sozinha mim",
        r"(?:eu|mim) ((?:mesm|pr[oó]pri|sozinh)[oa])",
    ),
    Rule(
        "me deixou satisfeita",
        Kind.SURE,
        "me_deixou me_sentindo deixou",
        r"(?:me (?:deix(?:ou|a|am|aram|ando)|sentindo|sentir)|deix(?:ou|a)-me)"
        + _ADVERBS
        + _ADJECTIVE,
    ),
    Rule(
        "quero ser ressarcida",
        Kind.LIKELY,
        "quero gostaria espero vou preciso tive tenho",
        r"(?:quero|gostaria de|espero|vou|preciso|tive que|tenho que) (?:ser|ficar|estar)"
        + _ADVERBS
        + _ADJECTIVE,
    ),
    Rule("moro sozinha", Kind.LIKELY, "moro vivo montei", r"(?:moro|vivo|montei) (sozinh[oa])"),
    Rule("obrigada", Kind.SURE, "obrigada brigada grata", _thanks("a")),
    # Many women say this too, whereas few men use the feminine.
    Rule("obrigado", Kind.LIKELY, "obrigado brigado grato", _thanks("o")),
    Rule(
        "Muito satisfeita",
        Kind.SURE,
        f"{_FEELINGS} muito mto mt bem super mega bastante totalmente extremamente completamente "
        "simplesmente plenamente cliente estava não",
        rf"(?:{CLAUSE_START}(?:não )?|cliente |estava )"
        rf"(?:{_DEGREE} ){{0,2}}({one_of(_FEELINGS)}[oa])",
    ),
)


def find(text: str) -> Iterator[Cue]:
    for rule, word in _RULES.matches(text):
        feminine = word.endswith("a") or word in ("mulher", "mãe")
        yield gender_cue(word, feminine, rule.kind, rule.name)
