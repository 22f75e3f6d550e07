"""Portuguese: first-person gender agreement, and the marks of the two national standards."""

import re
from collections.abc import Iterator

from pan_profiler.text.cues.cue import Cue, Kind, gender_cue, own_words, spaced

_PREDICATE = re.compile(
    r" (?:estou|t[oô]u?|sou|fiquei|fico|sinto-me|me sinto|me senti|senti-me|ando|estive|fui|sigo"
    r"|continuo|estarei|serei|eu estava|eu era|eu(?= mesm| pr[oó]pri))"
    r"(?: (?:muito|t[aã]o|bem|mais|super|meio|bastante|um pouco|aqui|sempre|\w{3,15}mente)){0,3}"
    r" (?!nada|cada)(\w{2,20}(?:ad|[ií]d|os|iv|ic|ert|eit|ent|ur)[oa]"
    r"|(?:sozinh|louc|fart|chei|pront|cert|grat|pr[oó]pri|convict|surpres|dispost|perplex)[oa]"
    r"|(?<=eu )mesm[oa]|uma?|(?:autor|relator|professor)a?)\b"
)
# Thanks, but not "foi obrigada a sair" (was forced to) nor "o nosso muito obrigado".
_THANKS = re.compile(r" (?<!nosso muito )(?<!meu muito )(o?brigad[oa]|grat[oa])\b(?! a \w+r\b)")


def _holding(letters: str, pattern: str) -> str:
    """The same pattern, but quick to pass over a word that has none of the letters it needs."""
    return f"(?=[^ {letters}]*+[{letters}])(?:{pattern})"


_NASAL = r"[mn](?:i[coa]|e[nr]|om|ea)\w*"
_TO_BE = r"(?:(?:es)?t(?:ou|[oôáa]|[áa]s|ão|amos|ava[sm]?|ar)|and(?:o|a[sm]?)|continuam?|fic[oa])"
_GRAMMAR = {
    "portugal": [
        rf"{_TO_BE} (?:aqui |sempre |mesmo )?a \w+[aei]r",  # The progressive: estou a fazer.
        r"\w++-(?:me|te|lhes?|nos|vos)",  # Pronouns after the verb.
        r"contigo|ti|és|estás|tás|tens|queres|podes|sabes|vais|fazes|dizes|foste|vês|achas",
        _holding("áóé", rf"\w+ámos|\w+[óé]{_NASAL}"),  # Acute accents: económico, género.
        r"(?:re|trans|inter)?acç\w+|(?:dir|prot|sel|col|corr|insp)ecç\w+|actu\w+|activ\w+|óptim\w+",
        _holding("c", r"\w*(?:direct|object|project|sector)\w*"),
    ],
    "brazil": [
        rf"{_TO_BE} (?:aqui |sempre |[mts]e )?(?!quando)\w+[aei]ndo",  # Estou fazendo.
        r"(?<=[\n.!?] )[mt]e \w+|eu [mt]e (?=\w)",  # Pronouns before the verb.
        r"vocês?|voce|vcs?|a gente|pra|pro|pras|pros|tô|né",
        _holding("ôêüé", rf"\w+[ôê]{_NASAL}|\w*[qg]ü\w+|\w+éias?"),  # Econômico, gênero.
        r"em uma?|(?:de|em|com|para|por) (?:seus?|suas?|meus?|minhas?|noss[oa]s?)",  # No article.
    ],
}
_WORDS = {
    "portugal": """facto factos equipa equipas contacto contactos registo ecrã telemóvel comboio
        autocarro golo golos desporto desportivo desportiva utilizador utilizadores euros cá pá
        fixe bué bue giro gajo gaja gajos miúdo miúda miúdos rapariga raparigas malta puto putos
        treinador adeptos guarda-redes relvado concelho freguesia autarquia autarca planeamento
        controlo sumo gelado pequeno-almoço frigorífico apetece percebo perceber connosco
        stor stora porreiro parvo parva""",
    "brazil": """fato fatos equipe equipes contato contatos registro celular ônibus trem time gol
        gols esporte esportes usuário usuários reais legal galera garoto garota moça moleque
        torcida torcedor goleiro gramado prefeito prefeitura vereador planejamento controle suco
        sorvete geladeira conosco bilhão bilhões mídia pesquisa tela cadê oi rs rsrs
        bacana mano""",
}
# Both standards have these, but one of them far more often.
_TENDENCIES = {
    "portugal": [
        r"(?:[dn]?[oa]s?|aos?|às?|pel[oa]s?) (?:seus?|suas?|teus?|tuas?)|numa?|[dn]est[ea]s?|isto",
        r"portugal|portugu[eê]s\w*|lisboa|mil milhões|terá \w+[ai]do|face (?:a|à|ao)",
    ],
    "brazil": [
        r"[dn]?ess[ea]s?|r(?=\$\s?\d)|us(?=\$\s?\d)",
        r"brasil|brasileir\w+|são paulo|brasília|federal|estadual",
    ],
}
_RULES = [
    (re.compile(rf" ({'|'.join(own)})\b"), value, kind)
    for kind, rules in ((Kind.SURE, _GRAMMAR), (Kind.HINT, _TENDENCIES))
    for value, own in rules.items()
]
_VOCABULARY = {word: value for value, words in _WORDS.items() for word in words.split()}
_WORD = re.compile(r"[\w-]+")


def gender_cues(text: str) -> Iterator[Cue]:
    text = own_words(text)
    for pattern, kind in ((_PREDICATE, Kind.SURE), (_THANKS, Kind.LIKELY)):
        yield from (gender_cue(word, word.endswith("a"), kind) for word in pattern.findall(text))


def variety_cues(text: str) -> Iterator[Cue]:
    text = spaced(text)
    for pattern, value, kind in _RULES:
        yield from (Cue(found, value, kind) for found in pattern.findall(text))
    for word in filter(_VOCABULARY.__contains__, _WORD.findall(text)):
        yield Cue(word, _VOCABULARY[word], Kind.SURE)
