"""`compare`, from the command line and from Python."""

import doctest
import random
import shutil
from collections import Counter

import pytest
from conftest import ROOT, cli, cli_json, table, write_author, write_corpus
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

import pan_profiler as pp
from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.experiments import comparison, splits
from pan_profiler.experiments.contenders import Contender, SystemContender
from pan_profiler.systems.ngram import NgramRecipe


@given(st.lists(st.tuples(st.sampled_from("abcdefghijkl"), st.integers(0, 2))), st.integers(2, 5))
def test_folds_keep_a_person_together_and_are_even(entries, folds):
    persons = [person for person, _ in entries]
    dealt = set(
        zip(
            persons, stratified_group_folds(persons, [s for _, s in entries], folds, 0), strict=True
        )
    )
    assert len(dealt) == len(set(persons))
    sizes = Counter(fold for _, fold in dealt)
    assert max(sizes.values(), default=0) - min(sizes[fold] for fold in range(folds)) <= 1


def test_compare_saves_stratified_folds_answers_and_its_method(corpus, tmp_path):
    arguments = ("compare", "-i", corpus, "--system", "ngram", "--system", "ldr", "--folds", 3)
    printed = cli_json(
        *arguments, "--save", tmp_path, "--documents", 1, "--html", tmp_path / "r.html"
    )
    assert printed["method"]["languages"]["en"]["recipes"]["ldr"]["min_df"] == 5
    assert {row["test"] for row in printed["scores"]} == {"3-fold", "3-fold, first 1"}
    assert all(("p_value" in row) == (row["system"] == "ldr") for row in printed["scores"])
    folds = table(tmp_path / "folds.csv")
    assert set(Counter((row["fold"], int(row["id"][1:]) % 6) for row in folds).values()) == {2}
    assert len(table(tmp_path / "answers.csv")) == 36 * 2 * 2 * 2
    cli(*arguments, "--save", tmp_path, "--seed", 1)
    assert table(tmp_path / "folds.csv") != folds


@pytest.mark.parametrize("system", ["stack", "insa"])
def test_shuffled_truth_scores_at_chance(system, tmp_path):
    folder = write_corpus(tmp_path / "en", [("x",)], 100)
    values = random.Random(0).sample(["male", "female"] * 50, 100)
    (folder / "truth.txt").write_text("".join(f"a{n:03}:::{v}\n" for n, v in enumerate(values)))
    (row,) = cli_json("compare", "-i", folder, "--system", system, "--folds", 3)["scores"]
    assert row["accuracy"] < 0.66


def test_an_id_is_never_on_both_sides_across_corpora(corpus, tmp_path):
    other = write_corpus(tmp_path / "other", authors=12)
    both = pp.load_corpus(corpus, other)
    folds = splits.across_corpora(both.authors, both.task, [corpus.name], "other", 3, 0)
    assert sum(len(split.test) for split in folds) == 12
    for split in folds:
        train, test = ({both.authors[row].id for row in rows} for rows in (split.train, split.test))
        assert len(train) == 32 and not train & test
    rows = cli_json("compare", "-i", corpus, "--test", other, "--system", "ngram", "--folds", 3)[
        "scores"
    ]
    assert {(row["test"], row["authors"]) for row in rows} == {("other", 12)}


def test_leave_out_tests_each_corpus(corpus, unseen):
    rows = cli_json("compare", "-i", corpus, "-i", unseen, "--leave-out", "--system", "ngram")[
        "scores"
    ]
    assert {(row["test"], row["authors"]) for row in rows} == {(corpus.name, 36), (unseen.name, 12)}


def noisy_table(path, authors=60, copies=1):
    """Authors whose texts say nothing of their labels, each under as many ids as `copies`."""
    draw, lines = random.Random(0), ["author,lang,text,gender"]
    words = ["".join(draw.choices("abcdefghij", k=6)) for _ in range(400)]
    for number in range(authors):
        text, gender = " ".join(draw.choices(words, k=40)), ("female", "male")[number % 2]
        lines += [f"a{number}-{copy},en,{text},{gender}" for copy in range(copies)]
    path.write_text("\n".join(lines))
    return path


def test_authors_with_the_same_texts_share_a_fold_and_are_counted(tmp_path):
    sheet = noisy_table(tmp_path / "twice.csv", copies=2)
    result = cli("compare", "-i", sheet, "--system", "ngram", "--folds", 5, "--save", tmp_path)
    assert "60 authors" in result.stderr and "share a fold" in result.stderr
    assert len({(row["id"][:-2], row["fold"]) for row in table(tmp_path / "folds.csv")}) == 60
    right = [row["truth"] == row["answer"] for row in table(tmp_path / "answers.csv")]
    assert sum(right) / len(right) < 0.7


def test_a_test_corpus_that_copies_the_training_texts_is_folded(tmp_path):
    train, test = noisy_table(tmp_path / "train.csv"), tmp_path / "test.csv"
    test.write_text(train.read_text().replace("-0,", "-other,"))
    result = pp.compare(train, "ngram", test=test, folds=3, jobs=1)
    assert result.method["languages"]["en"]["duplicates"] == 60
    assert result.rows[0]["train_authors"] == 40 and result.rows[0]["accuracy"] < 0.7


def test_with_a_test_corpus_only_the_training_authors_are_sampled(corpus, unseen):
    arguments = ("-i", corpus, "--test", unseen, "--sample", 18, "--system", "majority")
    rows = cli_json("compare", *arguments)["scores"]
    assert {(row["authors"], row["train_authors"]) for row in rows} == {(12, 18)}


@pytest.mark.parametrize(("preprocessor", "jobs"), [(" ".join, 1), (None, 2)])
def test_an_estimator_is_cross_validated_as_scikit_learn_would(preprocessor, jobs, tmp_path):
    corpus = pp.load_corpus(noisy_table(tmp_path / "noise.csv"))
    estimator = make_pipeline(TfidfVectorizer(preprocessor=preprocessor), LogisticRegression())
    result = pp.compare(corpus, {"base": "majority", "mine": estimator}, folds=3, jobs=jobs)
    fold_of = {row["id"]: row["fold"] for row in result.folds}
    folds = PredefinedSplit([fold_of[author.id] for author in corpus.authors])
    X = corpus.texts if preprocessor else [" ".join(texts) for texts in corpus.texts]
    expected = cross_val_predict(
        estimator, X, corpus.labels("gender"), cv=folds, method="predict_proba"
    )
    mine = {row["id"]: row["probability"] for row in result.answers if row["system"] == "mine"}
    assert [mine[author.id] for author in corpus.authors] == pytest.approx(expected.max(axis=1))
    assert result.rows[1]["against"] == "base" and not hasattr(estimator[-1], "coef_")


def test_a_regressor_learns_numbers_and_a_classifier_is_refused_them(tmp_path):
    sheet = tmp_path / "scores.csv"
    sheet.write_text(
        "author,lang,text,score\n" + "".join(f"a{n},en,t{n},{n}.5\n" for n in range(9))
    )
    systems = {"base": "majority", "mine": DummyRegressor()}
    base, mine = pp.compare(sheet, systems, folds=3, labels="score", jobs=1).rows
    assert mine["rmse"] == pytest.approx(base["rmse"], abs=1e-3)
    with pytest.raises(pp.UsageError, match="mine cannot learn score"):
        pp.compare(sheet, {"mine": DummyClassifier()}, folds=3, labels="score", jobs=1)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"systems": [DummyClassifier()]}, "give each estimator"),
        ({"systems": {"mine": 3}}, "mine is no system"),
        ({"systems": "ngram:depth=3"}, "no parameter depth"),
        ({"folds": 1}, "folds must be 2 or more"),
        ({"leave_out": True}, "several corpora"),
    ],
)
def test_wrong_parameters_are_named(keywords, message, corpus):
    with pytest.raises(pp.UsageError, match=message):
        pp.compare(corpus, **keywords)


def test_one_system_is_compared_under_several_parameters(corpus):
    systems = ("--system", "ngram", "--system", "ngram:min_df=20:c=2")
    printed = cli_json("compare", "-i", corpus, *systems, "--set", "c=3", "--split")
    recipes = printed["method"]["languages"]["en"]["recipes"]
    assert [recipe["c"] for recipe in recipes.values()] == [3, 2]
    features = {row["system"]: row["features"] for row in printed["scores"]}
    assert features["ngram:min_df=20:c=2"] < features["ngram"]


def test_a_variants_recipe_may_have_tables_for_labels(corpus):
    systems = {"tuned": {"system": "insa", "en": {"variety": {"c": 5}}}}
    result = pp.compare(corpus, systems, split=True, settings={"variety": {"min_df": 1}}, jobs=1)
    recipe = result.method["languages"]["en"]["recipes"]["tuned"]
    assert recipe["units"] == {"variety": {"min_df": 1, "c": 5}}


def test_preparing_authors_changes_no_answer(corpus, monkeypatch):
    prepared = pp.compare(corpus, folds=2, documents=2, jobs=1).answers
    monkeypatch.setattr(SystemContender, "prepare", Contender.prepare)
    assert pp.compare(corpus, folds=2, documents=2, jobs=1).answers == prepared


def test_several_recipe_files_are_compared_and_protected(corpus, tmp_path):
    flags = ["compare", "-i", corpus, "--split"]
    for name, c in (("low", 0.1), ("high", 9.0)):
        (tmp_path / f"{name}.toml").write_text(f'system = "ngram"\nc = {c}')
        flags += ["--recipe", tmp_path / f"{name}.toml"]
    recipes = cli_json(*flags)["method"]["languages"]["en"]["recipes"]
    assert [(r["system"], r["c"]) for r in recipes.values()] == [("ngram", 0.1), ("ngram", 9)]
    assert "is an input" in cli(*flags, "--html", tmp_path / "low.toml", status=1).stderr


def test_a_learning_curve_tests_the_same_authors_and_is_plotted(corpus, tmp_path):
    sizes = ("--train-size", 6, "--train-size", 12, "--train-size", 500)
    arguments = ("-i", corpus, "--system", "ngram", "--system", "majority", "--folds", 3, *sizes)
    rows = cli_json("compare", *arguments, "--html", tmp_path / "r.html")["scores"]
    assert {(row["test"], row["train_authors"], row["authors"]) for row in rows} == {
        ("3-fold, 6 to train", 6, 36),
        ("3-fold, 12 to train", 12, 36),
        ("3-fold", 24, 36),
    }
    lines = html.parse(tmp_path / "r.html").xpath("//polyline/@points")
    assert [len(points.split()) for points in lines] == [3] * 6


def test_notes_are_counted(corpus, tmp_path):
    folder = shutil.copytree(corpus, tmp_path / "corpus")
    for name in ("a000", "a001"):
        write_author(folder / "en" / f"{name}.xml", [""])
    arguments = ("compare", "-i", folder, "--system", "ngram", "--folds", 3)
    printed = cli_json(*arguments)
    assert {row["notes"] for row in printed["scores"]} == {2}
    assert [(row["note"], row["authors"]) for row in printed["notes"]] == [("no text", 2)]
    assert "no text: 2" in cli(*arguments).stderr


def test_authors_are_prepared_once_and_each_fold_is_charged_for_it(corpus, monkeypatch):
    calls = []

    def prepare(recipe, authors, lang, jobs):
        calls.append(len(authors))
        return [["everyone writes this"] for _ in authors]

    monkeypatch.setattr(NgramRecipe, "prepare", prepare)
    monkeypatch.setattr(comparison, "_processor_seconds", iter([0, 36_000]).__next__)
    gender = pp.compare(corpus, "ngram", folds=3, jobs=1).rows[0]
    assert calls == [36] and gender["accuracy"] == 0.5
    assert (gender["train_seconds"] // 1000, gender["predict_seconds"] // 1000) == (24, 12)


def test_a_comparison_has_a_short_repr_and_becomes_a_data_frame(corpus):
    result = pp.compare(corpus, ["majority", "ngram"], folds=3, jobs=1)
    assert repr(result) == "<Comparison: majority, ngram on en; 3-fold>"
    assert result.to_pandas().groupby("system").accuracy.min()["ngram"] > 0.9


def test_a_loaded_corpus_can_be_the_test_set(corpus, unseen):
    result = pp.compare(pp.load_corpus(corpus), "majority", test=pp.load_corpus(unseen), jobs=1)
    assert {(row["train_authors"], row["authors"]) for row in result.rows} == {(36, 12)}


@pytest.mark.parametrize("page", ["evaluation.md", "comparing.md"])
def test_the_python_in_the_docs_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
