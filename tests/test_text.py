"""Cleaning and stop words. Every sentence here is model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_profiler.text.cleaning import cyrillic_only, insa_tweets, prose
from pan_profiler.text.stopwords import stop_words


def test_insa_cleaning():
    tweets = ["@pal Fish &amp; Chips #GoodFood https://t.co/x", "@pal 12345678", "1234567890"]
    assert insa_tweets(tweets) == [" Fish & Chips #goodfood ", "1234567890"]


def test_cic_cleaning_keeps_cyrillic_letters_only():
    assert cyrillic_only(["Ёлка,2 tree-дом!", "Я"]) == "ёлка дом я"


@pytest.mark.parametrize(
    "marked",
    [
        '<div class="a"><p>Tea <b>and</b> cake.</p></div>',
        "&lt;p&gt;Tea and&nbsp;cake.&lt;/p&gt;",
        "<style>p { color: red }</style>Tea and cake.<!-- note --><br/>",
        "Tea https://t.co/abc  and cake. www.example.org/x",
    ],
)
def test_markup_and_links_leave_no_trace(marked):
    assert prose([marked]) == "Tea and cake."


def test_typographic_quotation_marks_are_plain_ones():
    assert prose(["“Don’t”"]) == '"Don\'t"'


def test_angle_brackets_in_prose_are_kept():
    assert prose(["I <3 you, 1 < 2 > 0 awww.so"]) == "I <3 you, 1 < 2 > 0 awww.so"


@given(st.text(st.sampled_from("яЖёa1 .\n\t"), max_size=30))
def test_cic_cleaning_keeps_just_the_runs_of_cyrillic(text):
    assert cyrillic_only([text]) == " ".join(re.findall("[яжё]+", text.lower()))


@pytest.mark.parametrize(
    ("lang", "function_word", "evidence"),
    [
        ("en", "the", "man men uk nz us au"),
        ("es", "que", "trabajo vos vosotros nosotras sola"),
        ("pt", "que", "cara povo você connosco"),
        ("ar", "في", "اعلنت قوة"),
        ("ru", "что", "жизнь сказала была сама"),
        ("nl", "het", ""),
    ],
)
def test_stop_words_are_function_words_and_no_evidence(lang, function_word, evidence):
    assert set(stop_words(lang)) & {function_word, *evidence.split()} == {function_word}
