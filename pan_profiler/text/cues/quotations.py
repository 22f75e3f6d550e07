"""Quoted speech, whose first person is someone else. Curly marks are straight ones by now."""

import re

# A mark opens a quotation only before a word, and closes one only after a word, so a stray mark
# pairs with nothing. Within one line, spaces inside the marks are allowed too.
_DOUBLE = re.compile(r'"(?<!\w")(?:[^"\n]*+"(?!\w)|(?=\S)[^"]{1,2000}+(?<=\S)"(?!\w))')
# An apostrophe stands within a word, or opens one that has lost its first letters.
_SINGLE = re.compile(
    r"'(?<![\w']')(?!(?:em|cause|cos|till?|tis|twas|bout|n|s)\b|[\d\s])"
    r"(?:[^']|(?<=\w)'(?=\w)){1,600}+(?<=\S)'(?!\w)",
    re.IGNORECASE,
)
_ANGLED = re.compile(r"«[^«»]{0,2000}+(?:«[^«»]{0,200}+»[^«»]{0,2000}+){0,9}+»")


def without_quotations(text: str) -> str:
    """An x stands for each quotation, since a quoted title can be the subject of a verb."""
    for mark, pattern in (("«", _ANGLED), ('"', _DOUBLE), ("'", _SINGLE)):
        if mark in text:
            text = pattern.sub(" x ", text)
    return text
