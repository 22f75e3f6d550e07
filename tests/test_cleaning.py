"""Retweets, quoted lines and partner words in `stack`'s cleaning. The texts are model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_profiler.text.cleaning import Cleaning, clean, is_retweet, prose
from pan_profiler.text.cues import find_cues
from pan_profiler.text.word_search import WordSearch

OWN_WORDS_ONLY = Cleaning(drop_retweets=True, drop_quoted_lines=True)
FRAGMENTS = ["RT ", "rt", "@a", ":", '"', "> ", "&gt;", "&amp;", "\n", "\r", " ", "wife", "<b>"]
DOCUMENTS = st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join), max_size=4)


def folded(text, lang):
    return clean([text], lang, Cleaning(fold_partners=True)).text


@pytest.mark.parametrize(
    "retweet",
    [
        "RT @pal: Nice day",
        "RT @pal: Nice day\n\nfor a walk",
        "  rt @pal nice day",
        "RT: @pal Nice day",
        "RT@pal: Nice day",
        "MT @pal: Nice day",
        "RT “@pal: Nice day”",
        '"@pal: Nice day"',
        "RT&nbsp;&#64;pal: Nice day",
        '<p>RT <a href="x">@pal</a>: Nice day</p>',
    ],
)
def test_a_retweet_is_left_out_and_counted(retweet):
    cleaned = clean(["Tea time", retweet, "Cake too"], "en", OWN_WORDS_ONLY)
    assert is_retweet(retweet)
    assert (cleaned.text, cleaned.retweets_left_out) == ("Tea time\nCake too", 1)


@pytest.mark.parametrize("retweet", ["So true RT @pal: Nice\nday", "“@pal: Nice day” So true"])
def test_the_comment_on_a_retweet_is_kept(retweet):
    assert clean([retweet], "en", OWN_WORDS_ONLY).text == "So true"


@pytest.mark.parametrize("text", ["Great art @pal", "Please RT", "@pal: hello", ">_< oh", "1 > 0"])
def test_lookalikes_are_the_authors_words(text):
    assert not is_retweet(text)
    assert clean(["Tea", text], "en", OWN_WORDS_ONLY).own_text == f"Tea\n{text}"


@pytest.mark.parametrize("quoted", ["> Nice day", " &gt;Nice day", ">> Nice\r\n> day"])
def test_quoted_lines_are_left_out(quoted):
    assert clean([f"{quoted}\nIt is"], "en", OWN_WORDS_ONLY).text == "It is"


def test_cues_never_read_others_words_even_where_the_model_does():
    cleaned = clean(["Tea", "RT @pal: Cake", "> Jam"], "en", Cleaning())
    assert (cleaned.text, cleaned.own_text) == ("Tea\n@pal: Cake\n> Jam", "Tea")
    assert cleaned.retweets_left_out == 0


def test_an_author_of_nothing_but_retweets_keeps_them_for_a_guess():
    cleaned = clean(["RT @pal: Cake"], "en", OWN_WORDS_ONLY)
    assert (cleaned.text, cleaned.own_text) == ("@pal: Cake", "")


def test_the_usual_author_is_cleaned_once():
    cleaned = clean(["Tea with my wife", "Cake"] * 300, "en", Cleaning(fold_partners=True))
    assert cleaned.own_text is cleaned.text


def test_a_long_run_of_retweets_is_left_out_like_a_short_one():
    cleaned = clean(["Tea", *["RT @pal: Cake"] * 1_000, "Jam"], "en", OWN_WORDS_ONLY)
    assert (cleaned.text, cleaned.retweets_left_out) == ("Tea\nJam", 1_000)


def test_links_and_retweet_marks_can_leave_a_token():
    documents = ["See:https://t.co/a and www.example.org", "RT @pal: Cake"]
    assert clean(documents, "en", Cleaning(mark_links=True)).text == (
        "See: URL and URL\nRT @pal: Cake"
    )


@given(DOCUMENTS)
def test_with_no_option_the_text_is_plain_prose(documents):
    assert clean(documents, "en", Cleaning()).text == prose(documents)


@given(DOCUMENTS)
def test_just_the_retweets_are_counted(documents):
    cleaned = clean(["Tea", *documents], "en", OWN_WORDS_ONLY)
    assert cleaned.retweets_left_out == sum(map(is_retweet, documents))


@pytest.mark.parametrize(
    ("lang", "sentence", "partners"),
    [
        ("en", "Out with {} today", "my wife|my husband|MY GF|my bf|hubby|the missus|My Fiancé"),
        ("en", "Out with {} today", "my fiancee|my ex-wife|my ex husband|my partner|the Mrs"),
        ("en", "It is my lovely {}'s birthday", "wife|husband|girlfriend|boyfriend"),
        ("en", "I have a {}, and it's {}", "wife|husband"),
        ("es", "Salgo con {} hoy", "mi esposa|Mi Marido|mi mujer|mi novio|mi exnovia|mi ex-esposo"),
        ("es", "Amo a {}", "mi querida esposa|mi querido esposo|mi novia hermosa|mi primer novio"),
        ("es", "Amo a {}", "mi bella y amada esposa|mi señora esposa|mi marido"),
        ("pt", "Comprei para {}", "a minha esposa|o meu marido|minha mulher|MEU NOIVO|esposa"),
        ("pt", "Gosto {}", "da minha querida esposa|do meu querido marido|de minha namorada"),
        ("pt", "Dei {} ontem", "à minha mulher|ao meu marido|a minha ex-mulher"),
        ("ar", "خرجت مع {} اليوم", "زوجي|زوجتي|جوزي|مراتي|زوجتى الحبيبة|خطيبي الغالي"),
        ("ar", "هدية ل{}", "زوجي|زوجتي"),
        ("ru", "{} дома", "Мой муж|моя жена|МУЖ|Жена|моя любимая жена|бывший муж|мой парень"),
        ("ru", "Едем с {} домой", "мужем|женой|моей молодой женой|моим супругом|моей девушкой"),
        ("ru", "Жду {}", "мужа|жену|своего парня|свою невесту|жену мою"),
    ],
)
def test_swapping_a_partner_gives_the_same_text(lang, sentence, partners):
    texts = {folded(sentence.replace("{}", partner), lang) for partner in partners.split("|")}
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "His new wife met my friend's husband, a midwife and Mrs Smith"),
        ("es", "Su esposa es para mi una mujer fuerte"),
        ("pt", "O seu marido viu a esposa dele e uma mulher"),
        ("ar", "زوجها في البيت"),
        ("ru", "Его жена и девушка видят мужчину"),
        ("nl", "my wife"),
    ],
)
def test_other_people_are_not_folded(lang, text):
    assert folded(text, lang) == text


@pytest.mark.parametrize("text", ["Жена купила хлеб. Ушла рано.", "Вчера пришёл мой муж."])
def test_a_verb_that_agrees_with_the_partner_is_no_cue(text):
    assert not list(find_cues("ru", "gender", folded(text, "ru")))


def test_a_partner_is_folded_at_the_end_of_a_very_long_text():
    assert folded("tea " * 300_000 + "with my wife", "en").endswith("with partner")


def test_the_authors_verb_beside_a_partner_is_still_a_cue():
    cues = find_cues("ru", "gender", folded("Подарила жене цветы.", "ru"))
    assert [cue.value for cue in cues] == ["female"]


@given(st.lists(st.sampled_from([*"Iiя @_-\n😀é", "am", "Wife", "wifey", "ЖЕНА"])).map("".join))
def test_a_word_search_finds_what_a_plain_search_does(text):
    pattern = r"(?:i am|i|я|am|wife\w*|жена)\b"
    expected = [match.span() for match in re.finditer(rf"(?i)(?<![\w@#]){pattern}", text)]
    search = WordSearch((["i", "я", "am", "wife", "жена"], pattern))
    assert [match.span() for _, match in search.finditer(text)] == expected
