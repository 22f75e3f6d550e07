"""Folding the words for one's own partner into one, so that a partner's gender is no evidence.

The word lists are model-written.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from pan_profiler.text.word_search import WordSearch

# Russian keeps the nominative apart, since cues must know when the partner is a verb's subject.
RUSSIAN_PARTNER, _RUSSIAN_OBLIQUE = "партнер", "партнера"
_LONGEST_LEAD = 60


@dataclass(frozen=True)
class _PartnerWords:
    """One language's phrases for a partner, as a noun and the words that lead up to it.

    `noun` also matches the adjectives after it. `lead` matches the words before it that are folded
    with it, and may match none. `fold` takes both matches and gives the text that replaces them,
    or None if the phrase is not about the author's partner.
    """

    noun: WordSearch
    lead: re.Pattern[str]
    fold: Callable[[re.Match[str], re.Match[str]], str | None]


def fold_partners(text: str, lang: str) -> str:
    """The text with one word for the author's partner. Other languages' texts stay as they are."""
    if lang not in _LANGUAGES:
        return text
    words = _LANGUAGES[lang]()
    parts, position = [], 0
    for _, noun in words.noun.finditer(text):
        lead = words.lead.search(text, max(position, noun.start() - _LONGEST_LEAD), noun.start())
        if lead and (folded := words.fold(lead, noun)):
            parts += [text[position : lead.start()], folded]
            position = noun.end()
    return "".join([*parts, text[position:]]) if parts else text


def _lead(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})\Z", re.IGNORECASE)


@cache
def _english() -> _PartnerWords:
    # Tweets drop "my", so a noun is the author's own unless its determiner says otherwise.
    noun = (
        "wife husband hubby hubs boyfriend girlfriend bf gf fiance missus mrs exwife exhusband "
        "exboyfriend exgirlfriend exbf exgf partner spouse".split(),
        r"(?:(?:ex)?(?:wifey?|husband|hubb(?:y|ie)|hubs|(?:boy|girl)friend|[bg]f)|fianc[eé]{1,2}"
        r"|missus|(?<=my )(?:partner|spouse)|(?:(?<=my )|(?<=the ))mrs(?!\.? (?-i:[A-Z])))\b",
    )
    lead = _lead(
        r"(?P<other>(?:his|her|their|y?our|ur|(?!(?:it|s?he|[tw]hat|t?here)')\w+'s"
        r"|(?<!have )(?<!got )an?) (?:(?!(?:my|the|and|or|with|to|for)\b)\w+[ -])?)"
        r"|(?:(?:my|the) )?(?:(?:beautiful|handsome|gorgeous) )?(?:ex[ -])?"
    )
    return _PartnerWords(
        WordSearch(noun), lead, lambda lead, _: None if lead["other"] else "partner"
    )


@cache
def _spanish() -> _PartnerWords:
    noun = (
        "esposa marido mujer novia prometida pololo señora pareja exesposa exmarido exmujer "
        "exnovia".split(),
        r"(?:(?:ex)?(?:espos(?:it)?[oa]|marid(?:it)?o|mujer(?:cita)?|novi(?:ecit)?[oa])"
        r"|prometid[oa]|polol[oa]|pareja|señora(?! madre| esposa))\b"
        r"(?: (?:querid|amad|adorad|hermos|lind|bell|guap|precios|maravillos)[oa]\b)*",
    )
    lead = _lead(
        r"m[ií] (?:(?!(?:una?|el|la|es[ae]|est[ae]|[mts]u|mi|y|o|de|como|que|ser|es|sin|con)\b)"
        r"\w+ (?:y (?=\w+[ai]d[oa] ))?){0,2}(?:ex-)?|(?<=tengo )"
    )
    return _PartnerWords(WordSearch(noun), lead, lambda *_: "mi pareja")


# The prepositions that merge with an article. The preposition "a" goes, like the article "a".
_CONTRACTIONS = {"do": "de ", "da": "de ", "no": "em ", "na": "em "}
_CONTRACTIONS |= {"pelo": "por ", "pela": "por ", "pro": "pra ", "pra": "pra "}


@cache
def _portuguese() -> _PartnerWords:
    adjective = r"(?:querid|amad|adorad|lind|maravilhos|futur)[oa]"
    noun = (
        "esposa marido namorada noiva mulher companheira patroa".split(),
        r"(?:(?P<plain>espos[oa]|marid(?:o|ão|inho)|namorad[oa])|noiv[oa]|mulher|companheir[oa]"
        rf"|patroa)\b(?: {adjective}\b)*(?=(?P<owner> d(?:[aeo]|el[ae])\b)?)",
    )
    lead = _lead(
        r"(?P<other>(?:[st]eu|[st]ua|uma?) (?:ex[ -])?)"
        rf"|(?:(?:[oaàá]|ao|(?P<contraction>{'|'.join(_CONTRACTIONS)})) )?"
        r"(?P<mine>(?:meu|minha) (?:(?!(?:e|[oa]|ou|de|com)\b)\w+ ){0,2})?(?:ex[ -])?"
    )

    def fold(lead: re.Match[str], noun: re.Match[str]) -> str | None:
        if lead["other"] or not (lead["mine"] or (noun["plain"] and not noun["owner"])):
            return None
        return _CONTRACTIONS.get((lead["contraction"] or "").lower(), "") + "cônjuge"

    return _PartnerWords(WordSearch(noun), lead, fold)


@cache
def _arabic() -> _PartnerWords:
    stems = "زوج زوجت جوز مرات مرت حرمت خطيب خطيبت طليق طليقت".split()
    clitics = ["", *"و ف ل ب ول وب".split()]
    noun = (
        [clitic + stem + ending for clitic in clitics for stem in stems for ending in "يى"],
        rf"(?P<clitic>[وف]?[لب]?)(?:{'|'.join(stems)})[يى]\b"
        r"(?: (?:ال(?:حبيب|غال[يى]|عزيز|سابق|جميل|مستقبل[يى])[ةه]?|حبيبت?[يى])\b)*",
    )
    return _PartnerWords(WordSearch(noun), _lead(""), lambda _, noun: noun["clitic"] + "شريكي")


@cache
def _russian() -> _PartnerWords:
    ending = r"(?:[ыио]й|[ая]я|ую|[ое](?:го|му|м)|[ыи]м|ей)"
    my_ending = r"(?:й|я|ю|его|ему|им|ем|ей)"
    noun = (
        "муж мужа мужу мужем жена жены жене жену женой супруг парень парня девушка жених "
        "невеста".split(),
        r"(?:(?P<plain>муж(?:а|у|ем?)?|жен(?:[аыеу]|о[йю])|супруг(?:[аиеу]|о[йм])?)"
        r"|парень|парн(?:[яю]|ем?)|девушк(?:[аиеу]|ой)|жених(?:[ауе]|ом)?|невест(?:[аыеу]|ой))\b"
        rf"(?P<mine> мо{my_ending}\b)?",
    )
    lead = _lead(
        r"(?P<other>(?:его|ее|их|тво\w{1,3}|ваш\w{0,3}) )"
        rf"|(?P<mine>(?:мо|сво){my_ending} (?:\w+{ending} ){{0,2}}|(?<=у меня есть ))?"
        rf"(?:(?:любим|бывш|будущ|дорог|мил|перв|втор){ending} )*"
    )
    nominatives = "муж жена супруг супруга парень девушка жених невеста".split()

    def fold(lead: re.Match[str], noun: re.Match[str]) -> str | None:
        if lead["other"] or (lead["mine"] is None and not noun["plain"] and not noun["mine"]):
            return None
        return RUSSIAN_PARTNER if noun[0].split()[0].lower() in nominatives else _RUSSIAN_OBLIQUE

    return _PartnerWords(WordSearch(noun), lead, fold)


# Patterns are compiled on first use, so that a run pays only for its own languages.
_LANGUAGES = {"ar": _arabic, "en": _english, "es": _spanish, "pt": _portuguese, "ru": _russian}
