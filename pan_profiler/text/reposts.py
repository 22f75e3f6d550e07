"""Other people's words that a document passes on: retweets, and lines quoted with `>`."""

import re

# Both forms hold an @, which is rare enough to search for quickly.
_MENTION_OF_SOURCE = re.compile(
    r"""@(?<![^Tt:\s"“]@)(?:
        (?<=\b[Rr][Tt]@) | (?<=\b[Rr][Tt][\s:"“]@) | (?<=\b[Rr][Tt][\s:][\s"“]@) | (?<=\bMT\ @)
        | (?<=["“]@)(?=\w++:)
    )\w""",
    re.VERBOSE,
)
# "RT @name" runs to the end of its document. In the older form, "@name: ..." ends with its quotes.
_RETWEET = re.compile(
    r"""(?:\b[Rr][Tt](?:[\s:][\s"“]|[\s:"“])?|\bMT\ )@\w.*+ | ["“]@\w++:[^"”]*+["”]?""",
    re.VERBOSE | re.DOTALL,
)
# The lookahead spares faces such as >_< and >:(
_QUOTED_LINE = re.compile(r"\n[^\S\n]*+>(?![._]<|:[()])[^\n]*+")


def has_retweet(text: str) -> bool:
    return bool(_MENTION_OF_SOURCE.search(text))


def without_retweet(document: str) -> str:
    """The author's comment on a retweet, or the whole document if it is no retweet."""
    return _RETWEET.sub(" ", document) if has_retweet(document) else document


def without_quoted_lines(text: str) -> str:
    if ">" not in text:
        return text
    rest, removed = _QUOTED_LINE.subn("", "\n" + text.replace("\r", "\n"))
    return rest if removed else text
