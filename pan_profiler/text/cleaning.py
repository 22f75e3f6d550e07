"""Each system's cleaning. Every pattern here takes linear time."""

import html
import re
import unicodedata
from collections.abc import Iterable

_LINK = re.compile(r"https?://\S*")
_BARE_LINK = re.compile(r"www\.(?<!\wwww\.)\w\S*")
_MENTION = re.compile(r"@\w+")
_HASHTAG = re.compile(r"#\w+")
_TAG = re.compile(r"<(?:/?[A-Za-z][\w:-]*+(?:\s[^<>]*+|/)?|![^<>]*+)>")
_CODE_START = re.compile(r"<(script|style)\b|<!--", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"&#\d{9,}+;?")
_RETWEET = re.compile(r"RT(?<!\wRT) (?=@)")
_NOT_CYRILLIC = re.compile(r"[^\u0400-\u0481\u048a-\u052f ]")
_MARKS = re.compile(r"([^\w\s]{100})")
_SPACES = re.compile(r"\s\s+")
_ALIKE = {"ё": "е", "Ё": "Е", "\t": " ", "\r": "\n", "\xa0": " "}
_ALIKE |= dict.fromkeys("‘’", "'") | dict.fromkeys("“”„", '"')
SHORTEST_TWEET = 10


def prose(documents: Iterable[str]) -> str:
    """An author's own words, a document to a line: no markup or links, in composed Unicode."""
    text = "\n".join([_without_markup(d) if "<" in d or "&lt;" in d else d for d in documents])
    text = _BARE_LINK.sub("", _LINK.sub("", _unescape(text)))
    text = _composed(_RETWEET.sub("", text))
    for old, new in _ALIKE.items():
        text = text.replace(old, new)
    # Whatever was taken out must leave no trace in the spacing.
    return "\n".join(filter(None, map(str.strip, _single_spaced(text).split("\n"))))


def insa_tweets(documents: Iterable[str]) -> list[str]:
    """The tweets that INSA's cleaning keeps, cleaned."""
    kept = []
    for tweet in documents:
        tweet = _MENTION.sub("", _LINK.sub("", _unescape(tweet)))
        if len(tweet) >= SHORTEST_TWEET:
            kept.append(_HASHTAG.sub(lambda tag: tag[0].lower(), tweet) if "#" in tweet else tweet)
    return kept


def cyrillic_only(documents: Iterable[str]) -> str:
    """CIC's cleaning: one lower-case document of Cyrillic words."""
    return _single_spaced(_NOT_CYRILLIC.sub(" ", " ".join(documents).lower()))


def joined_lower(documents: Iterable[str]) -> str:
    """One document, as scikit-learn's vectorisers prepare it."""
    return _SPACES.sub(" ", " ".join(documents).lower())


def _single_spaced(text: str) -> str:
    return " ".join(filter(None, [part.strip(" ") for part in text.split("  ")]))


def _composed(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    # Normalising sorts each run of combining marks in quadratic time, so long runs go in pieces.
    return "".join(unicodedata.normalize("NFC", part) for part in _MARKS.split(text))


def _unescape(text: str) -> str:
    # html.unescape raises on a character number of thousands of digits.
    return html.unescape(_LONG_NUMBER.sub(" ", text)) if "&" in text else text


def _without_markup(document: str) -> str:
    document = document.replace("&lt;", "<").replace("&gt;", ">")
    parts, position = [], 0
    while start := _CODE_START.search(document, position):
        closing = re.compile(f"</{start[1]}\\s*>" if start[1] else "-->", re.IGNORECASE)
        end = closing.search(document, start.end())
        if not end:
            break
        parts.append(document[position : start.start()])
        position = end.end()
    return _TAG.sub(_gap, " ".join([*parts, document[position:]]))


def _gap(tag: re.Match[str]) -> str:
    """Inline tags stand within words and before punctuation; all others part the text."""
    return "" if re.match(r"</?(?:a|b|i|u|em|strong|span|font)\b", tag[0], re.IGNORECASE) else " "
