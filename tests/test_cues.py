"""Cues. Every sentence here is model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_profiler.text.cleaning import Cleaning, clean
from pan_profiler.text.cues import FINDERS, count_cues, find_cues
from pan_profiler.text.cues.cue import Kind

SURE, LIKELY, HINT = Kind
NEUTRAL = ["Train was late again this morning", "Anyone know a good place for lunch"]


def cues_of(lang, *documents, label="gender"):
    own_text = clean(documents, lang, Cleaning()).own_text
    return [(cue.value, cue.kind) for cue in find_cues(lang, label, own_text)]


@pytest.mark.parametrize(
    ("lang", "text", "value", "kind"),
    [
        ("en", "I'm a 25 year old woman who runs", "female", SURE),
        ("en", "I AM MALE.", "male", SURE),
        ("en", "I’m a proud girl dad of three", "male", SURE),
        ("en", "I'm not that kind of girl", "female", SURE),
        ("en", "When I was a little boy it snowed", "male", SURE),
        ("en", "As a new dad I never sleep", "male", LIKELY),
        ("en", "As a solo female traveller, I felt safe", "female", LIKELY),
        ("en", "I love being a mum", "female", LIKELY),
        ("en", "I'm 20 weeks pregnant", "female", LIKELY),
        ("en", "It is hard for us guys", "male", LIKELY),
        ("es", "Hoy estoy muy cansada", "female", SURE),
        ("es", "Me quedé dormido", "male", SURE),
        ("es", "¿Soy la única que lo ve?", "female", SURE),
        ("es", "Me río de mí mismo", "male", SURE),
        ("es", "Este ruido me tiene harta", "female", SURE),
        ("es", "Soy madre de dos", "female", LIKELY),
        ("es", "Soy muy tímido", "male", LIKELY),
        ("es", "Quiero estar sola", "female", LIKELY),
        ("es", "Cuando era niño llovía", "male", LIKELY),
        ("es", "Soy de las que madrugan", "female", LIKELY),
        ("es", "Vamos nosotras", "female", LIKELY),
        ("es", "@ana Encantado de verte", "male", LIKELY),
        ("es", "Soy una idiota", "female", HINT),
        ("es", "Soy un pesado", "male", HINT),
        ("pt", "Estou cansado", "male", SURE),
        ("pt", "Fiquei muito feliz e satisfeita", "female", SURE),
        ("pt", "Sou mãe de dois", "female", SURE),
        ("pt", "Fui bem atendido", "male", SURE),
        ("pt", "Eu mesma montei", "female", SURE),
        ("pt", "A demora me deixou chateado", "male", SURE),
        ("pt", "Chegou cedo, super satisfeita", "female", SURE),
        ("pt", "Muito obrigada!", "female", SURE),
        ("pt", "Obrigado", "male", LIKELY),
        ("pt", "Sou uma grande fã", "female", LIKELY),
        ("pt", "Quero ser ressarcido", "male", LIKELY),
        ("pt", "Moro sozinha", "female", LIKELY),
        ("ar", "انا مش عارفة", "female", LIKELY),
        ("ar", "انا تعبان", "male", LIKELY),
        ("ar", "مش فاهم", "male", HINT),
        ("ru", "Я вчера купила хлеб.", "female", SURE),
        ("ru", "Вчера я пришёл поздно.", "male", SURE),
        ("ru", "Я уверен в ответе.", "male", SURE),
        ("ru", "Я села у окна.", "female", SURE),
        ("ru", "Я загуглила адрес.", "female", SURE),
        ("ru", "Я, конечно, знала.", "female", SURE),
        ("ru", "Я буду рада.", "female", SURE),
        ("ru", "Живу одна.", "female", SURE),
        ("ru", "Мама сказала, что я опоздал.", "male", SURE),
        ("ru", "У меня всё хорошо. Вчера купила хлеб.", "female", LIKELY),
        ("ru", "Жду ответа. Твоя Маша!", "female", LIKELY),
        ("ru", "Очень рада тебя видеть.", "female", HINT),
        ("ru", "Начала бегать.", "female", HINT),
        ("ru", "Как ты? Всё хорошо. Купил хлеб.", "male", HINT),
    ],
)
def test_a_gender_cue_has_its_class_and_kind(lang, text, value, kind):
    assert cues_of(lang, text) == [(value, kind)]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "I'm a Lady Gaga fan"),
        ("en", "i'm a lady gaga fan"),
        ("en", "I am a Man United fan"),
        ("en", "I'm a huge Iron Man"),
        ("en", "He was dressed as a woman"),
        ("en", "As a mother, she knows I try"),
        ("en", "I'm a fan of that guy"),
        ("en", "I'm not a girl"),
        ("en", "It's like I'm a girl"),
        ("en", "Dinner with my wife and my boyfriend"),
        ("es", "Soy una persona tranquila"),
        ("es", "Soy un desastre"),
        ("es", "Soy la única persona aquí"),
        ("es", "Estoy comiendo. Soy periodista. Estoy fuera"),
        ("pt", "Sou uma pessoa calma"),
        ("pt", "A loja foi obrigada a fechar"),
        ("pt", "Uma grata surpresa"),
        ("pt", "Minha filha ficou muito satisfeita"),
        ("ru", "Сестра купила хлеб."),
        ("ru", "Я думаю, что она ушла."),
        ("ru", "Он вошёл. Сел у окна."),
        ("ru", "Его зовут Иван. Родился в Туле."),
        ("ru", "Крестьянка, устав от работы, уснула."),
        ("ru", "Уже сдала экзамен?"),
        ("ru", "Начался дождь."),
        ("ru", "Ты молодец. Сдала экзамен."),
        ("ru", "Очень понравился."),
        ("ru", "Вчера мне позвонил."),
        ("ru", "Привет, дорогая Маша! Едем с мужем на дачу."),
    ],
)
def test_lookalikes_and_other_people_are_no_cue(lang, text):
    assert cues_of(lang, text) == []


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "She said ‘Well, I’m a mother of two.’ and left"),
        ("en", "She said “Listen.\nI am a woman.\n\nGo home.” and left"),
        ("en", "> I am a woman\nSo it seems"),
        ("en", "Ha RT @pal: Listen\nI am a woman"),
        ("es", 'Dijo " estoy cansada " ayer'),
        ("ru", "Она пишет: «Я читаю «Правду».\nЯ устала»."),
        ("ru", "Разговор идёт долго.\n— Я устала."),
        ("ru", "Разговор идёт долго. — Всё. Я устала."),
        ("ru", "Я устала, — сказала актриса."),
    ],
)
def test_other_peoples_words_hold_no_cue(lang, text):
    assert cues_of(lang, text) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"A cut-off quotation', 'and a "whole" one'),
        ('A 6" nail', 'and a 9" one'),
        ("Get 'em, it's late", "the kids' toys"),
        ("Back in the '90s", "we kept goin'"),
        ("«Open", "«shut»"),
    ],
)
def test_a_stray_mark_or_an_apostrophe_hides_nothing(before, after):
    assert cues_of("en", before, "I am a woman.", after) == [("female", SURE)]


@pytest.mark.parametrize(
    ("value", "phrases"),
    [
        ("portugal", "Estou a ver|Tens razão|uma acção|a equipa|terá sido|em Lisboa|Diz-me|género"),
        ("brazil", "Estou vendo|Me diga|e você|vou pra lá|em uma|de sua|o time|R$ 5|no Brasil"),
        ("brazil", "ECONÔMICO|boa idéia"),
    ],
)
def test_variety_cues(value, phrases):
    for phrase in phrases.split("|"):
        assert [shown for shown, _ in cues_of("pt", phrase, label="variety")] == [value], phrase


def test_russian_is_read_until_one_gender_is_far_ahead():
    assert len(cues_of("ru", *["Я пришла.", "Я ушёл."] * 15)) == 30
    assert len(cues_of("ru", *["Я пришла."] * 30)) == 10


def test_cues_are_counted_by_text_class_and_kind():
    texts = ["Estoy cansada. Estoy harta. Soy un pesado", ""]
    counts = count_cues("es", "gender", texts, ("bot", "female", "male"))
    assert counts.tolist() == [[[0, 0, 0], [2, 0, 0], [0, 0, 1]], [[0, 0, 0]] * 3]


@pytest.mark.parametrize(
    "others_words",
    [
        ["RT @x: As a mum I told my husband no", "RT @y: As a mum I told my husband no!"],
        ["> As a mum I told my husband no\n\nok", "> As a mum I told my husband no!\n\nright"],
    ],
)
def test_a_father_who_passes_on_a_mothers_words_stays_a_father(others_words):
    documents = [*NEUTRAL, "As a dad I told my wife no", *others_words]
    assert cues_of("en", *documents) == [("male", LIKELY)]


@given(st.text(st.characters() | st.sampled_from("я ,.-«»\"'<>&#;\nİ"), max_size=80))
def test_any_text_gives_only_the_classes_that_a_finder_declares(text):
    for (lang, label), finder in FINDERS.items():
        assert {value for value, _ in cues_of(lang, text, label=label)} <= set(finder.classes)
