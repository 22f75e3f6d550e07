"""The Python interface, `explain`, and the examples in the docs."""

import doctest
import inspect
import math
import pickle
import pydoc
import re

import numpy as np
import pandas as pd
import pytest
from conftest import CYRILLIC, EXAMPLE, ROOT, cli, cli_json, texts_for, write_author
from scipy.special import expit
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.utils import get_tags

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
    train, texts = (
        pp.load_corpus(corpus),
        [documents[:1] for documents in pp.load_corpus(unseen).texts],
    )
    profiles = pp.load_model("en", models=tmp_path).profile(texts)
    probabilities = pp.Profiler().fit(train.texts, train.labels("gender")).predict_proba(texts)
    np.testing.assert_array_equal(
        probabilities, [list(p.probabilities["gender"].values()) for p in profiles]
    )


def test_a_lone_string_is_one_text():
    assert pp.profile("a cup of tea") == pp.profile(["a cup of tea"])


def test_english_model_flags_plain_spanish():
    texts = [text for a in pp.load_corpus(EXAMPLE / "es").authors for text in a.documents]
    assert pp.profile(texts, "en").note == "other language" and not pp.profile(texts, "es").note


@pytest.mark.parametrize("label", ["gender", "variety"])
def test_removing_the_top_evidence_moves_the_score_as_claimed(label):
    path = EXAMPLE / "en" / "ada.xml"
    explained = cli_json("explain", "-i", path)
    answer, top = explained["profile"]["labels"][label], explained["evidence"][label][0]
    (texts,) = pp.load_corpus(path, truth=False).texts
    pattern = re.compile(rf"(?<!\w){re.escape(top['text'])}(?!\w)", re.IGNORECASE)
    before, after = (
        pp.profile(documents).probabilities[label][answer]
        for documents in (texts, [pattern.sub("", text) for text in texts])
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
    "page",
    [
        "README.md",
        "docs/own-data.md",
        "docs/evaluation.md",
        "docs/explain.md",
        "docs/answers.md",
        "docs/comparing.md",
        "docs/shares.md",
    ],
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


def test_the_decision_function_of_two_classes_is_scikit_learns():
    texts = [" ".join(documents) for documents in X]
    vectoriser = TfidfVectorizer(min_df=2, token_pattern=r"\w+")
    peer = make_pipeline(vectoriser, LinearSVC()).fit(texts, Y).decision_function(texts)
    ours = pp.Profiler("cic-2", "ru", min_count=1).fit(X, Y).decision_function(X)
    np.testing.assert_allclose(ours, peer, atol=5e-3)


def test_the_decision_function_of_probabilities_is_their_log_odds():
    estimator, short = pp.Profiler(lang="ru").fit(X, Y), [[texts[0][:40]] for texts in X]
    np.testing.assert_allclose(
        expit(estimator.decision_function(short)), estimator.predict_proba(short)[:, 1], atol=1e-6
    )


def test_the_estimator_says_that_it_takes_texts():
    tags = get_tags(pp.Profiler()).input_tags
    assert tags.string and not tags.two_d_array


def test_grid_search_reaches_a_part_of_stack():
    grid = {"tokens__max_terms": [20, 30]}
    best = GridSearchCV(pp.Profiler(lang="ru"), grid, cv=2).fit(X, Y)
    assert best.best_estimator_.model_.recipe["tokens"]["max_terms"] in (20, 30)


@pytest.mark.parametrize("wrong", [pd.DataFrame({"author": ["a"], "text": ["hello"]}), "hello"])
def test_a_table_or_a_string_is_not_taken_for_a_list_of_authors(wrong, models):
    for call in (pp.load_model("en", models=models).profile, pp.Profiler("ldr").fit(X, Y).predict):
        with pytest.raises(pp.UsageError, match="a list of authors"):
            call(wrong)


def test_reprs_are_short(corpus):
    assert len(repr(pp.load_model("en"))) < 100 and len(repr(pp.load_corpus(corpus))) < 200


def test_help_shows_every_public_name_and_each_function_documents_its_parameters():
    shown = pydoc.plain(pydoc.render_doc(pp))
    for name in pp.__all__:
        assert name in dir(pp) and re.search(rf"\b{name}\(", shown)
        if inspect.isfunction(function := getattr(pp, name)):
            for parameter in inspect.signature(function).parameters:
                assert parameter in function.__doc__, f"{name} does not document {parameter}"
