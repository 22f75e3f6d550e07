"""The default system judges authors by their own words. Every sentence here is model-written."""

from dataclasses import replace

import pytest
from conftest import texts_for

import pan_profiler as pp

OWN_WORDS = ["Train was late again this morning", "Anyone know a good place for lunch"]
RETWEETS = ["RT @x: As a mum I love my nails", "RT @y: So cute!\nAs a woman I need this dress"]
PARTNERS = {
    "ar": ("رحت السوق مع زوجتي اليوم", "رحت السوق مع زوجي اليوم"),
    "en": ("Dinner with my wife tonight", "Dinner with my husband tonight"),
    "es": ("Hoy ceno con mi esposa", "Hoy ceno con mi marido"),
    "pt": ("Comprei para a minha esposa", "Comprei para o meu marido"),
    "ru": ("Едем на дачу с моей женой", "Едем на дачу с моим мужем"),
}


@pytest.fixture(scope="module")
def authors(corpus):
    return pp.load_corpus(corpus, labels="gender")


def with_more(corpus, extra_documents):
    changed = [replace(a, documents=[*a.documents, *extra_documents(a)]) for a in corpus.authors]
    return replace(corpus, authors=changed)


@pytest.mark.parametrize("lang", PARTNERS)
def test_swapping_a_wife_for_a_husband_changes_no_shipped_answer(lang):
    wife, husband = (pp.profile([text, text + "!"], lang) for text in PARTNERS[lang])
    assert wife == husband and not wife.note


def test_partner_words_are_folded_in_training_unless_they_are_kept(authors):
    married = with_more(authors, lambda a: [PARTNERS["en"][a.labels["gender"] == "female"]])
    texts = [[text] for text in PARTNERS["en"]]
    wife, husband = pp.train(married).profile(texts)
    assert wife == husband
    wife, husband = pp.train(married, partner_words="keep").profile(texts)
    assert (wife.labels["gender"], husband.labels["gender"]) == ("male", "female")


def test_the_shipped_model_leaves_out_retweets_and_counts_them():
    with_retweets = pp.profile([*OWN_WORDS, *RETWEETS, "> As a mum I agree"])
    assert with_retweets == pp.profile(OWN_WORDS) and with_retweets.retweets_left_out == 2


def test_an_author_of_retweets_alone_gets_a_guess_and_a_note():
    profile = pp.profile(RETWEETS)
    assert profile.note == "only retweets" and profile.probabilities["gender"]["female"] > 0.55


def test_a_model_of_whole_timelines_keeps_retweets(authors):
    def retweets(author):
        return [f"RT @a: {text}" for text in texts_for(["rt" + author.labels["gender"]], author.id)]

    timelines = with_more(authors, retweets)
    texts = [["ok", *retweets(author)] for author in authors.authors]
    profiles = pp.train(timelines).profile(texts)
    assert [profile.labels for profile in profiles] == [author.labels for author in authors.authors]
    assert {p.retweets_left_out for p in pp.train(timelines, retweets="drop").profile(texts)} == {6}


def test_other_words_in_the_models_script_get_a_guess_and_a_note():
    profile = pp.profile([*texts_for(["x"], 0, documents=20), "Melbourne Sydney Brisbane Perth"])
    assert profile.note == "other language" and profile.labels["variety"] == "australia"
    assert profile.probabilities["variety"]["australia"] > 0.3
