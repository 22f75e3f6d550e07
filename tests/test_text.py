"""Cleaning and cues. Every sentence here is model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_profiler.text.cleaning import cyrillic_only, insa_tweets, prose
from pan_profiler.text.cues import FINDERS, find_cues


def shown(lang, text, label="gender"):
    return {cue.value for cue in find_cues(lang, label, prose([text]))}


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


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("ru", "Я вчера купила хлеб.", "female"),
        ("ru", "Вчера я пришёл поздно.", "male"),
        ("ru", "Вчера купила хлеб и пошла домой.", "female"),
        ("ru", "Очень рада тебя видеть.", "female"),
        ("ru", "Я уверен в ответе.", "male"),
        ("ru", "Я села у окна.", "female"),
        ("ru", "Я загуглила адрес.", "female"),
        ("ru", "Я, конечно, знала.", "female"),
        ("ru", "Мама сказала, что я опоздал.", "male"),
        ("ru", "Сестра купила хлеб.", None),
        ("ru", "Я думаю, что она ушла.", None),
        ("ru", "Он вошёл. Сел у окна.", None),
        ("ru", "Она пишет: «Я устала».", None),
        ("ru", "Разговор идёт долго.\n— Я устала.", None),
        ("ru", "Я устала, — сказала актриса.", None),
        ("ru", "Уже сдала экзамен?", None),
        ("ru", "Начался дождь.", None),
        ("es", "Hoy estoy muy cansada", "female"),
        ("es", "Me quedé dormido", "male"),
        ("es", 'Dijo "estoy cansada" y estoy comiendo. Soy periodista', None),
        ("pt", "Muito obrigada!", "female"),
        ("pt", "Estou cansado", "male"),
        ("pt", "A loja foi obrigada a fechar", None),
        ("ar", "انا مش عارفة", "female"),
        ("ar", "انا تعبان", "male"),
        ("en", "As a new dad I never sleep", "male"),
    ],
)
def test_gender_cues(lang, text, expected):
    assert shown(lang, text) == ({expected} if expected else set())


def test_variety_cues():
    assert shown("pt", "Estou a ver a equipa", "variety") == {"portugal"}
    assert shown("pt", "Estou vendo a equipe", "variety") == {"brazil"}


@given(st.text(st.characters() | st.sampled_from('я ,.-«»"<>&#;\n'), max_size=80))
def test_any_text_gives_only_the_classes_that_a_finder_declares(text):
    for (lang, label), (*_, classes) in FINDERS.items():
        assert shown(lang, text, label) <= set(classes)


@given(st.text(st.sampled_from("яЖёa1 .\n\t"), max_size=30))
def test_cic_cleaning_keeps_just_the_runs_of_cyrillic(text):
    assert cyrillic_only([text]) == " ".join(re.findall("[яжё]+", text.lower()))
