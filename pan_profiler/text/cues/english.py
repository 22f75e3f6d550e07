"""English has no agreement, so its cues are what writers call themselves."""

from collections.abc import Iterator

from pan_profiler.text.cues.cue import CLAUSE_START, Cue, Kind, Rule, RuleSet, gender_cue
from pan_profiler.text.word_search import one_of

_WOMAN = """woman girl gal lady chick female mom mum mother mommy mummy mama momma grandma
    grandmother aunt auntie daughter sister housewife bridesmaid waitress actress"""
_MAN = """man guy boy dude bloke lad fella gentleman male dad father daddy grandpa grandad
    grandfather uncle son brother"""
_WOMEN, _MEN = "women girls ladies moms mums mothers", "men guys boys dads fathers"
_FEMININE = frozenset(f"{_WOMAN} {_WOMEN} pregnant pregnancy".split())
_FUNCTION_WORD = one_of(
    """a an the and or but so of for to in on at with from by like about as if when who that
    because i im my your his her this it you not now too myself here after"""
)
_MODIFIER = rf"(?:(?!{_FUNCTION_WORD} )[\w-]++ )"
# The noun must end its phrase: in "a Lady Gaga fan" it only describes another noun. With a capital
# of its own it is part of a name, such as Iron Man.
_PERSON = (
    rf"(?!(?<=[a-z] )(?-i:[A-Z][a-z]))({one_of(f'{_WOMAN} {_MAN}')})(?![\w'-])"
    rf"(?! (?!{_FUNCTION_WORD}\b|\w+ing\b|travell?er\b)\w)"
)
_A_PERSON = rf"an? {_MODIFIER}{{0,3}}{_PERSON}"
_I_AM = (
    r"i(?:'?m| am|'ve been| have been| became)(?<!if i'm)(?<!if i am)(?<!like i'm)(?<!like i am)"
    r"(?: (?:just|still|now|also|such|only|really))?"
)
_I_AM_OPENS_WITH = "i'm im i_am i've i_have i_became"

_RULES = RuleSet(
    Rule(
        "I am a woman",
        Kind.SURE,
        _I_AM_OPENS_WITH,
        rf"{_I_AM} (?:an? {_MODIFIER}{{0,3}}|(?=(?:fe)?male)){_PERSON}",
    ),
    Rule(
        "I am not that kind of guy",
        Kind.SURE,
        _I_AM_OPENS_WITH,
        rf"{_I_AM} (?:not )?(?:(?:the|that) (?:kind of|kinda|type of|sort of) "
        rf"|(?:much of )?an? {_MODIFIER}{{1,2}}|the only ){_PERSON}",
    ),
    Rule(
        "when I was a girl", Kind.SURE, "when since", rf"(?:when|since) i was (?:just )?{_A_PERSON}"
    ),
    Rule(
        "as a father, I",
        Kind.LIKELY,
        "as_a being",
        rf"(?:{CLAUSE_START}|(?<=but )|(?<=and )|(?<=speaking ))(?:as|being) {_A_PERSON}"
        r"(?!,? (?:s?he|you|they)\b)(?=(?:,? [\w-]++){0,5},? (?:i|im|my|me|myself)\b)",
    ),
    Rule(
        "I love being a mum",
        Kind.LIKELY,
        "i_love i_enjoy i_hate my_life my_job my_role my_experience my_duty",
        rf"(?:i (?:love|enjoy|hate) being|my (?:life|job|role|experience|duty) as) {_A_PERSON}",
    ),
    Rule(
        "I am pregnant",
        Kind.LIKELY,
        "i'm im i_am i_was i_got my_first my_last my_pregnancy",
        r"(?:i(?:'?m| am| was| got)(?: \w+ (?:weeks|months))?|my(?: first| last)?(?= pregnancy))"
        r" (pregnant|pregnancy)",
    ),
    Rule(
        "we women", Kind.LIKELY, "we us", rf"(?:we|(?-i:[Uu]s)) ({one_of(f'{_WOMEN} {_MEN}')})(?!')"
    ),
)


def find(text: str) -> Iterator[Cue]:
    for rule, word in _RULES.matches(text):
        yield gender_cue(word, word in _FEMININE, rule.kind, rule.name)
