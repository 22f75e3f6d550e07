"""Each system's cleaning. Every pattern here takes linear time."""

import html
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pan_profiler.core.plain import stored
from pan_profiler.text.partners import fold_partners
from pan_profiler.text.reposts import has_retweet, without_quoted_lines, without_retweet

_LINK = re.compile(r"https?://\S*")
_BARE_LINK = re.compile(r"www\.(?<!\wwww\.)\w\S*")
_MENTION = re.compile(r"@\w+")
_HASHTAG = re.compile(r"#\w+")
_TAG = re.compile(r"<(?:/?[A-Za-z][\w:-]*+(?:\s[^<>]*+|/)?|![^<>]*+)>")
_CODE_START = re.compile(r"<(script|style)\b|<!--", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"&#\d{9,}+;?")
_RETWEET_MARK = re.compile(r"RT(?<!\wRT) (?=@)")
_NOT_CYRILLIC = re.compile(r"[^\u0400-\u0481\u048a-\u052f ]")
_EMOJI = re.compile(
    "[\u200d\u20e3\u2190-\u2bff\ufe0e\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]+"
)
_MARKS = re.compile(r"([^\w\s]{100})")
_SPACES = re.compile(r"\s\s+")
_ALIKE = {"ё": "е", "Ё": "Е", "\t": " ", "\r": "\n", "\xa0": " "}
_ALIKE |= dict.fromkeys("‘’", "'") | dict.fromkeys("“”„", '"')
_LINK_MARK = " URL"
# So many documents are cleaned at once. Each step copies its text, which must stay small.
_GROUP = 200
SHORTEST_TWEET = 10


@stored(
    "Cleaning", "drop_retweets", "drop_quoted_lines", "fold_partners", "mark_links", "drop_emoji"
)
@dataclass(frozen=True)
class Cleaning:
    """What `clean` does beyond `prose`. A model keeps the choices that it was trained with."""

    drop_retweets: bool = False
    drop_quoted_lines: bool = False
    fold_partners: bool = False
    mark_links: bool = False
    drop_emoji: bool = False


@dataclass(frozen=True)
class CleanText:
    """An author's text for n-grams, and `own_text`, which never holds a retweet or a quoted line.

    An author with no words of their own has an empty `own_text`. Then nothing is left out of
    `text`, so that a model can still make a guess.
    """

    text: str
    own_text: str
    retweets_left_out: int


def clean(documents: Iterable[str], lang: str, cleaning: Cleaning) -> CleanText:
    """`stack`'s cleaning. The two texts are one object unless they differ."""
    decoded = _decoded(documents)
    groups = [
        _clean_group(decoded[start : start + _GROUP], lang, cleaning)
        for start in range(0, len(decoded), _GROUP)
    ]
    own_text = _lines(group.own_text for group in groups)
    if not own_text:
        return CleanText(_finished("\n".join(decoded), lang, cleaning), "", 0)
    differ = any(group.text is not group.own_text for group in groups)
    text = _lines(group.text for group in groups) if differ else own_text
    return CleanText(text, own_text, sum(group.retweets_left_out for group in groups))


def is_retweet(document: str) -> bool:
    """Whether a document passes on someone else's tweet, with a comment or without."""
    return has_retweet(_decoded([document])[0])


def drop_retweets(documents: Iterable[str]) -> list[str]:
    """Documents that can still be cleaned, with only the author's comment left of each retweet."""
    return [_cut(document, without_retweet) for document in documents]


def drop_quoted_lines(documents: Iterable[str]) -> list[str]:
    """Documents that can still be cleaned, less their lines that open with `>`."""
    return [_cut(document, without_quoted_lines) for document in documents]


def prose(documents: Iterable[str]) -> str:
    """All of the documents, one to a line: no markup or links, in composed Unicode."""
    return _normalised("\n".join(_decoded(documents)), mark_links=False)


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


def _clean_group(decoded: list[str], lang: str, cleaning: Cleaning) -> CleanText:
    whole = "\n".join(decoded)
    without_retweets, retweets = whole, 0
    if has_retweet(whole):
        comments = list(map(without_retweet, decoded))
        without_retweets, retweets = "\n".join(comments), sum(map(operator.ne, comments, decoded))
    own_words = without_quoted_lines(without_retweets)
    kept = without_retweets if cleaning.drop_retweets else whole
    if cleaning.drop_quoted_lines:
        kept = without_quoted_lines(kept)
    own_text = _finished(own_words, lang, cleaning)
    text = own_text if kept == own_words else _finished(kept, lang, cleaning)
    return CleanText(text, own_text, retweets if cleaning.drop_retweets else 0)


def _finished(text: str, lang: str, cleaning: Cleaning) -> str:
    if cleaning.drop_emoji:
        text = _EMOJI.sub(" ", text)
    text = _normalised(text, cleaning.mark_links)
    return fold_partners(text, lang) if cleaning.fold_partners else text


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(filter(None, texts))


def _decoded(documents: Iterable[str]) -> list[str]:
    """Without HTML tags and entities."""
    return [_from_html(text) if "&" in text or "<" in text else text for text in documents]


def _from_html(document: str) -> str:
    has_tags = "<" in document or "&lt;" in document
    return _unescape(_without_markup(document) if has_tags else document)


def _cut(document: str, cut: Callable[[str], str]) -> str:
    (decoded,) = _decoded([document])
    rest = cut(decoded)
    return document if rest == decoded else html.escape(rest, quote=False)


def _normalised(text: str, mark_links: bool) -> str:
    link = _LINK_MARK if mark_links else ""
    text = _BARE_LINK.sub(link, _LINK.sub(link, text))
    text = _composed(text if mark_links else _RETWEET_MARK.sub("", text))
    for old, new in _ALIKE.items():
        text = text.replace(old, new)
    # Whatever was taken out must leave no trace in the spacing.
    return _single_spaced(_lines(map(str.strip, text.split("\n"))))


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
