"""Accuracy on real corpora. These run when PAN_PROFILER_CORPORA names their folder."""

from statistics import fmean

import pytest
from conftest import cli_json, process

import pan_profiler as pp
from pan_profiler.model.provenance import digest
from pan_profiler.store.model_store import ModelStore
from pan_profiler.systems.stack import solvers


def scores(*arguments, measure="accuracy"):
    rows = cli_json("compare", *arguments)["scores"]
    return {(row["test"], row["system"], row["label"]): row.get(measure) for row in rows}


def left_out(real, pattern, *flags):
    inputs = [word for path in sorted(real.glob(pattern)) for word in ("-i", path)]
    return scores(*inputs, "--leave-out", *flags, measure="balanced_accuracy")


def test_thousands_of_authors_through_tira(real, tmp_path):
    env = {"LC_ALL": "C", "HOME": "/nonexistent"}
    assert process("-i", real / "pan17", "-o", tmp_path, env=env, cwd="/").returncode == 0
    (run,) = cli_json("evaluate", "-i", tmp_path, "-t", real / "pan17")["runs"]
    # The shipped models saw these authors: this checks the path, not their accuracy.
    assert run["missing"] == 0 and run["ranking"] > 0.9


def test_stack_beats_ngram_on_unseen_arabic_authors(real):
    measured = scores(
        "-i",
        real / "pan17/ar",
        "--split",
        "--system",
        "stack",
        "--system",
        "ngram",
        "--documents",
        10,
    )
    assert measured["80/20", "stack", "joint"] > measured["80/20", "ngram", "joint"]
    assert (
        measured["80/20, first 10", "stack", "joint"]
        > measured["80/20, first 10", "ngram", "joint"] + 0.02
    )


def test_the_solver_for_large_corpora_gives_the_same_answers(real, monkeypatch):
    corpus = pp.load_corpus(real / "pan17/ar")
    texts, labels = corpus.texts, corpus.labels("variety")
    whole = pp.Profiler().fit(texts[:2000], labels[:2000]).predict_proba(texts[2000:])
    monkeypatch.setattr(solvers, "GRAM_LIMIT", 0)
    sharded = pp.Profiler().fit(texts[:2000], labels[:2000]).predict_proba(texts[2000:])
    assert 0 < abs(sharded - whole).mean() < 0.01


def test_russian_stack_beats_cic_in_a_genre_left_out(real):
    measured = left_out(real, "ru-*", "--system", "stack", "--system", "cic")
    systems = {system for _, system, _ in measured}
    means = {s: fmean(score for key, score in measured.items() if key[1] == s) for s in systems}
    assert means.pop("stack") > max(means.values()) + 0.05


def test_portuguese_variety_in_a_genre_left_out(real):
    measured = left_out(real, "pt-[!r]*", "--labels", "variety")  # The reviews have no variety.
    assert min(measured[name, "stack", "variety"] for name in ("pt-news", "pt-tweets")) > 0.93


@pytest.mark.parametrize("lang", ["ar", "en", "es", "pt", "ru"])
def test_shipped_models_name_the_corpora_that_they_saw(lang, real):
    for source in ModelStore().load("stack", lang).provenance.sources:
        assert digest(pp.load_corpus(real / source.name).authors) == source.digest
