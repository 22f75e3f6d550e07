"""`compare` and `search`."""

import random
from collections import Counter

import pytest
from conftest import cli, cli_json, table, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.experiments import splits
from pan_profiler.experiments.grid import PAPER_GRID, cells, cells_with
from pan_profiler.systems.insa import representation

GRID = """
features = ["tfidf-1", "lsa"]
components = 9
[classifier.bayes]
alpha = [0.1, 1]
[classifier.svm]
"""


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
    found = cli_json(
        *arguments, "--save", tmp_path, "--documents", 1, "--html", tmp_path / "r.html"
    )
    assert found["method"]["languages"]["en"]["recipes"]["ldr"]["min_df"] == 5
    assert {row["test"] for row in found["scores"]} == {"3-fold", "3-fold, first 1"}
    assert all(("p_value" in row) == (row["system"] == "ldr") for row in found["scores"])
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
    found = splits.across_corpora(both.authors, both.task, [corpus.name], "other", 3, 0)
    assert sum(len(split.test) for split in found) == 12
    for split in found:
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


def test_the_papers_grid_has_every_combination():
    assert len({(c["stop_words"], c["features"], c["classifier"]) for c in cells(PAPER_GRID)}) == 36


def test_a_fixed_parameter_narrows_the_grid():
    left = cells_with(PAPER_GRID, {"classifier": "forest", "features": "lsa"})
    assert left == [
        {"stop_words": s, "features": "lsa", "classifier": "forest"} for s in (False, True)
    ]


def test_search_ranks_shares_features_resumes_and_gives_a_recipe(corpus, tmp_path, monkeypatch):
    learnt, learn = [], representation.learn_terms
    monkeypatch.setattr(representation, "learn_terms", lambda *a: learnt.append(1) or learn(*a))
    (tmp_path / "grid.toml").write_text(GRID)
    out = tmp_path / "out"
    arguments = (
        "search",
        "-i",
        corpus,
        "-o",
        out,
        "--grid",
        tmp_path / "grid.toml",
        "--folds",
        2,
        "--jobs",
        1,
    )
    cli(*arguments)
    assert len(learnt) == 2 * 2  # Folds by kinds of feature, for all labels and classifiers.
    rows = table(out / "ranking.csv")
    assert Counter(row["micro_f"] for row in rows)["not applicable"] == 4 and len(rows) == 12
    next((out / "cells").iterdir()).unlink()
    cli(*arguments)
    assert len(learnt) == 5
    assert [row["macro_f"] for row in table(out / "ranking.csv")] == [
        row["macro_f"] for row in rows
    ]
    cli(*arguments, "--system", "insa-successive")
    cli("train", "-i", corpus, "-o", tmp_path / "m", "--recipe", out / "recipe.toml")
    model = pp.load_model("en", "insa-successive", tmp_path / "m")
    best = next(row for row in table(out / "ranking.csv") if row["unit"] == "variety/male")
    assert model.recipe["units"]["variety/male"]["classifier"] == best["classifier"]
