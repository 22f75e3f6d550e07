"""The Python interface, `explain`, and the examples in the docs."""

import doctest
import math
import pickle
import re

import numpy as np
import pytest
from conftest import CYRILLIC, EXAMPLE, ROOT, cli, cli_json, texts_for, write_author
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import pan_profiler as pp
from pan_profiler.systems import SYSTEMS

Y = ["M", "F"] * 30
X = [texts_for([value], number, CYRILLIC, 10) for number, value in enumerate(Y)]


@pytest.mark.parametrize("system", [name for name in SYSTEMS if name != "majority"])
def test_each_system_is_an_estimator(system):
    pipeline = make_pipeline(FunctionTransformer(list), clone(pp.Profiler(system, "ru", seed=1)))
    assert cross_val_score(pipeline, X, Y, cv=2).min() > 0.9
    assert cross_val_score(pipeline, X, Y, cv=2, scoring="roc_auc").min() > 0.9


def test_grid_search_reaches_a_systems_parameters():
    search = GridSearchCV(pp.Profiler("ngram", "ru"), {"min_df": [3, 4]}, cv=2).fit(X, Y)
    best = pickle.loads(pickle.dumps(search.best_estimator_))
    assert best.model_.recipe["min_df"] == search.best_params_["min_df"]
    assert list(best.predict(X[:2])) == ["M", "F"] and not hasattr(best, "predict_proba")


def test_probabilities_follow_the_order_of_classes():
    y = [10 if value == "M" else 9 for value in Y]
    estimator = pp.Profiler(lang="ru").fit(X, y)
    assert (
        list(estimator.classes_[estimator.predict_proba(X).argmax(axis=1)])
        == y
        == list(estimator.predict(X))
    )


def test_the_estimator_and_the_command_line_agree(corpus, unseen, tmp_path):
    cli("train", "-i", corpus, "-o", tmp_path, "--labels", "gender")
    train, texts = pp.load_corpus(corpus), [own[:1] for own in pp.load_corpus(unseen).texts]
    profiles = pp.load_model("en", models=tmp_path).profile(texts)
    found = pp.Profiler().fit(train.texts, train.labels("gender")).predict_proba(texts)
    np.testing.assert_array_equal(
        found, [list(p.probabilities["gender"].values()) for p in profiles]
    )


def test_a_lone_string_is_one_text():
    assert pp.profile("a cup of tea") == pp.profile(["a cup of tea"])


def test_english_model_flags_plain_spanish():
    texts = [text for a in pp.load_corpus(EXAMPLE / "es").authors for text in a.documents]
    assert pp.profile(texts, "en").note == "other language" and not pp.profile(texts, "es").note


@pytest.mark.parametrize("label", ["gender", "variety"])
def test_removing_the_top_evidence_moves_the_score_as_claimed(label):
    path = EXAMPLE / "en" / "ada.xml"
    found = cli_json("explain", "-i", path)
    answer, top = found["profile"]["labels"][label], found["evidence"][label][0]
    (texts,) = pp.load_corpus(path, truth=False).texts
    pattern = re.compile(rf"(?<!\w){re.escape(top['text'])}(?!\w)", re.IGNORECASE)
    before, after = (
        pp.profile(own).probabilities[label][answer]
        for own in (texts, [pattern.sub("", text) for text in texts])
    )
    moved = math.log(before / (1 - before)) - math.log(after / (1 - after))
    assert moved == pytest.approx(top["effect"], abs=1e-3) and moved > 0.1


def test_explain_shows_grammar(tmp_path):
    path = write_author(tmp_path / "a.xml", ["Вчера я пришёл домой поздно."], "ru")
    assert re.search(
        r"gender: male.*\n.*\n(.*\n)?\+\S+ +cue +1 +пришёл", cli("explain", "-i", path).stdout
    )


def test_the_python_in_the_docs_runs(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "api.md").read_text().replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 10 and not result.failed


@pytest.mark.parametrize(
    "page", ["README.md", "docs/own-data.md", "docs/evaluation.md", "docs/explain.md"]
)
def test_commands_on_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    commands = re.findall(
        r"pan-profiler (\w+ [^\n`&#]*examples/[^\n`&#]*)", (ROOT / page).read_text()
    )
    assert commands
    for command in commands:
        cli(*command.split())
