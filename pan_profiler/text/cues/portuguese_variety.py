"""The marks of the two national standards of Portuguese: grammar, vocabulary and spelling."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, Rule, RuleSet
from pan_profiler.text.word_search import one_of

_TO_BE_WORDS = """estou estô esto está esta estás estas estão estamos estava estavas estavam estar
    tou tô to tá ta tás tas tão tamos tava tavas tavam tar ando anda andas andam continua continuam
    fico fica"""
_TO_BE = one_of(_TO_BE_WORDS)


def _any_word(name: str, kind: Kind, words: str) -> Rule:
    return Rule(name, kind, words, f"({one_of(words)})")


def _any_form(name: str, kind: Kind, stems: str) -> Rule:
    return Rule(name, kind, stems, rf"({one_of(stems)}\w*)")


_BY_VARIETY = {
    "portugal": (
        Rule(
            "estou a fazer",
            Kind.SURE,
            _TO_BE_WORDS,
            rf"({_TO_BE} (?:aqui |sempre |mesmo )?a \w+[aei]r)",
        ),
        _any_word(
            "tu tens",
            Kind.LIKELY,
            "contigo ti és estás tás tens queres podes sabes vais fazes dizes foste vês achas",
        ),
        _any_form(
            "acção",
            Kind.SURE,
            """acçã acçõ reacç transacç interacç direcç protecç selecç colecç correcç inspecç actu
            activ óptim direct indirect object project sector""",
        ),
        _any_word(
            "equipa",
            Kind.LIKELY,
            """facto factos equipa equipas contacto contactos registo ecrã telemóvel comboio
            autocarro golo golos desporto desportivo desportiva utilizador utilizadores euros cá pá
            fixe bué bue giro gajo gaja gajos miúdo miúda miúdos rapariga raparigas malta puto putos
            treinador adeptos guarda-redes relvado concelho freguesia autarquia autarca planeamento
            controlo sumo gelado pequeno-almoço frigorífico apetece percebo perceber connosco
            stor stora porreiro parvo parva""",
        ),
        Rule(
            "terá sido", Kind.HINT, "terá face mil", r"(terá \w+[ai]do|face (?:a|à|ao)|mil milhões)"
        ),
        _any_form("Lisboa", Kind.HINT, "portugal portugues português lisboa"),
    ),
    "brazil": (
        Rule(
            "estou fazendo",
            Kind.SURE,
            _TO_BE_WORDS,
            rf"({_TO_BE} (?:aqui |sempre |[mts]e )?(?!quando)\w+[aei]ndo)",
        ),
        Rule("Me diga", Kind.LIKELY, "me te", r"(?:(?<![^\n])|(?<=[.!?] )|(?<=\beu ))([mt]e \w+)"),
        _any_word("você", Kind.LIKELY, "você vocês voce vc vcs"),
        _any_word("pra", Kind.HINT, "pra pro pras pros tô né"),
        Rule("em um", Kind.SURE, "em_um", "(em uma?)"),
        Rule(
            "de sua",
            Kind.LIKELY,
            "seu seus sua suas meu meus minha nosso",
            r"(?:(?<=\bde |\bem )|(?<=\bcom |\bpor )|(?<=\bpara ))"
            r"((?:seu|sua|meu|minha|noss[oa])s?)",
        ),
        _any_word(
            "equipe",
            Kind.LIKELY,
            """fato fatos equipe equipes contato contatos registro celular ônibus trem time gol
            gols esporte esportes usuário usuários reais legal galera garoto garota moça moleque
            torcida torcedor goleiro gramado prefeito prefeitura vereador planejamento controle suco
            sorvete geladeira conosco bilhão bilhões mídia pesquisa tela cadê oi rs rsrs
            bacana mano""",
        ),
        Rule("R$", Kind.HINT, "r us", r"(r|us)(?=\$\s?\d)"),
        Rule(
            "Brasil",
            Kind.HINT,
            "brasil são federal estadual",
            r"(brasil|brasileir\w+|são paulo|brasília|federal|estadual)",
        ),
    ),
}
_RULES = RuleSet(*(rule for rules in _BY_VARIETY.values() for rule in rules))
_VARIETY_OF = {rule.name: variety for variety, rules in _BY_VARIETY.items() for rule in rules}

# The marks within a word, each from a rare character to the word's end.
_NASAL = r"[mn](?:i[coa]|e[nr]|om|ea)\w*"
_WORD_ENDINGS = [
    (re.compile(pattern), variety, name)
    for name, variety, patterns in (
        ("diz-me", "portugal", [r"-(?<=\w-)(?:me|te|lhes?|nos|vos)\b"]),
        ("económico", "portugal", [r"ámos\b", rf"ó(?<=\wó){_NASAL}", rf"é(?<=\wé){_NASAL}"]),
        ("econômico", "brazil", [rf"ô(?<=\wô){_NASAL}", rf"ê(?<=\wê){_NASAL}"]),
        ("idéia", "brazil", [r"ü(?<=[qg]ü)\w+", r"éias?\b"]),
    )
    for pattern in patterns
]
_WORD_SO_FAR = re.compile(r"\b\w*+\Z")
_LONGEST_STEM = 20


def find(text: str) -> Iterator[Cue]:
    for rule, word in _RULES.matches(text):
        yield Cue(word, _VARIETY_OF[rule.name], rule.kind, rule.name)
    text = text.lower()
    for pattern, variety, name in _WORD_ENDINGS:
        for ending in pattern.finditer(text):
            stem = _WORD_SO_FAR.search(text, max(ending.start() - _LONGEST_STEM, 0), ending.start())
            yield Cue((stem[0] if stem else "") + ending[0], variety, Kind.SURE, name)
