"""Training and listing models, in Python and on the command line."""

import pandas
import pytest
from conftest import EXAMPLE, cli, write_corpus

import pan_profiler as pp


def test_train_takes_a_corpus_a_path_or_a_data_frame(corpus, unseen):
    loaded, texts = pp.load_corpus(corpus), pp.load_corpus(unseen).texts
    frame = pandas.DataFrame(
        {"author": author.id, "text": text, **author.labels}
        for author in loaded.authors
        for text in author.documents
    )
    expected = pp.train(loaded).profile(texts)
    assert pp.train(corpus).profile(texts) == expected
    assert pp.train(frame, lang="en").profile(texts) == expected


def test_train_tells_reading_options_from_parameters():
    model = pp.train(EXAMPLE, "ngram", lang="es", labels="gender", c=0.25)
    assert (model.lang, list(model.priors), model.recipe["c"]) == ("es", ["gender"], 0.25)


def test_train_sends_several_languages_to_train_models():
    with pytest.raises(pp.UsageError, match="train_models"):
        pp.train(EXAMPLE)


def test_train_models_saves_a_model_for_each_language(tmp_path):
    trained = pp.train_models(EXAMPLE, tmp_path, system="ngram")
    assert repr(trained) == "<ModelList: 2 models (ngram/en, ngram/es)>"
    assert pp.list_models(tmp_path).rows == trained.rows
    assert list(trained.to_pandas()["authors"]) == [6, 4]


def test_train_says_each_label_s_kind_and_how_to_change_it(tmp_path):
    folder = write_corpus(tmp_path / "en", [("1", "0.5"), ("0", "2.5")], 12)
    arguments = ("-i", folder, "-o", tmp_path / "m", "--system", "ngram", "--labels", "flag,score")
    messages = cli("train", *arguments).stderr
    assert "flag as 2 classes, score as a number" in messages
    assert "--labels flag:number" in messages and "--labels score:class" in messages


def test_train_warns_of_a_class_too_small_to_learn(corpus, tmp_path):
    arguments = ("train", "-o", tmp_path, "--system", "majority", "-i")
    assert "fewer than" not in cli(*arguments, corpus).stderr
    assert "gender has fewer than 5 authors" in cli(*arguments, EXAMPLE).stderr


def test_train_says_what_it_replaces_and_renews_the_card(corpus, unseen, tmp_path):
    arguments = ("train", "-o", tmp_path, "--system", "ngram", "-i")
    assert "replaced" not in cli(*arguments, corpus).stderr
    (tmp_path / "ngram" / "en.md").write_text("the earlier model's card")
    assert "replaced the model trained on 36 authors" in cli(*arguments, unseen).stderr
    card = cli("models", "-m", tmp_path, "--card", "ngram/en").stdout
    assert (tmp_path / "ngram" / "en.md").read_text() == card


def test_save_model_renews_the_card(models, tmp_path):
    (tmp_path / "stack").mkdir()
    (tmp_path / "stack" / "en.md").write_text("the earlier model's card")
    pp.save_model(pp.load_model("en", models=models), tmp_path)
    assert "authors: 36" in (tmp_path / "stack" / "en.md").read_text()


@pytest.mark.parametrize("obstacle", ["m", "m/stack", "m/stack/en.joblib/file"])
def test_the_folder_is_checked_before_training(obstacle, corpus, tmp_path, monkeypatch):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).touch()
    monkeypatch.setattr("pan_profiler.api.train.fit_model", lambda *_: pytest.fail("it trained"))
    assert str(tmp_path / "m") in cli("train", "-i", corpus, "-o", tmp_path / "m", status=1).stderr


def test_the_list_of_models_fits_a_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = cli("models").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[0].split() == ["system", "lang", "labels", "authors", "corpora", "note"]


def test_a_keyword_outranks_the_settings_and_keeps_the_rest_of_them(corpus):
    settings = {"ngram": {"min_df": 5, "c": 0.25}}
    for keywords in ({"min_df": 1}, {"ngram": {"min_df": 1}}):
        recipe = pp.train(corpus, "ngram", settings=settings, **keywords).recipe
        assert (recipe["min_df"], recipe["c"]) == (1, 0.25)
