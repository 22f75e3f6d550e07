"""`search`."""

import shutil
from collections import Counter

import pytest
from conftest import cli, table

import pan_profiler as pp
from pan_profiler.experiments import search
from pan_profiler.experiments.grid import PAPER_GRID, cells, cells_with
from pan_profiler.systems.insa import representation

GRID = """
features = ["tfidf-1", "lsa"]
components = 9
[classifier.bayes]
alpha = [0.1, 1]
[classifier.svm]
"""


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


def small_search(corpus, folder):
    return pp.search(corpus, folder, grid={"c": [0.1, 1]}, folds=2, labels="variety", jobs=1)


def test_search_from_python_gives_numbers(corpus, tmp_path):
    ranking = small_search(corpus, tmp_path)
    assert list(ranking.to_pandas()["rank"]) == [1, 2] and ranking.rows[0]["micro_f"] > 0.9


def test_search_does_not_resume_from_other_code(corpus, tmp_path, monkeypatch):
    code = shutil.copytree(search._PACKAGE / "systems", tmp_path / "code")
    monkeypatch.setattr(search, "_PACKAGE", code)
    small_search(corpus, tmp_path)
    (code / "svm.py").write_text("changed = True")
    small_search(corpus, tmp_path)
    assert len(list((tmp_path / "cells").iterdir())) == 2 * 4


def test_search_does_not_resume_from_other_libraries(corpus, tmp_path, monkeypatch):
    small_search(corpus, tmp_path)
    upgraded = search.versions() | {"scikit-learn": "99"}
    monkeypatch.setattr(search, "versions", lambda: upgraded)
    small_search(corpus, tmp_path)
    assert len(list((tmp_path / "cells").iterdir())) == 2 * 4


@pytest.mark.parametrize("flag", ["--recipe", "--grid"])
def test_search_does_not_overwrite_its_own_input(flag, corpus, tmp_path):
    (tmp_path / "recipe.toml").write_text("features = 'counts'")
    result = cli("search", "-i", corpus, "-o", tmp_path, flag, tmp_path / "recipe.toml", status=1)
    assert "is an input" in result.stderr
    assert (tmp_path / "recipe.toml").read_text() == "features = 'counts'"
