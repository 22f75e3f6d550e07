"""models/build_corpora.py, on small repositories that stand for its sources."""

import os
import runpy
import shutil
import sys

import pytest
from conftest import ROOT
from source_repositories import SOURCES, git, write_repositories

import pan_profiler as pp
from pan_profiler.experiments.manifest import read_manifest
from pan_profiler.model.provenance import digest

SCRIPT = ROOT / "models/build_corpora.py"
# What the script that first made the shipped models' corpora gives for these repositories.
AUTHORS_AND_DIGEST = {
    "en-blogs/en": (9, "e66e84e8695d"),
    "es-blogs/es": (10, "1c3b05d3f358"),
    "pt-deputies/pt": (7, "9024a9629ca7"),
    "pt-news/pt": (4, "9f9015165255"),
    "pt-parliament/pt": (5, "5528168ec4b0"),
    "pt-reviews/pt": (8, "d000792d794d"),
    "pt-tweets/pt": (5, "f336d5709149"),
    "ru-diaries/ru": (3, "7dc5cd312084"),
    "ru-letters/ru": (10, "3e56cc3dadeb"),
    "ru-pictures/ru": (10, "6f2c5e1b0668"),
}
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(scope="module")
def repositories(tmp_path_factory):
    return write_repositories(tmp_path_factory.mktemp("repositories"))


@pytest.fixture
def build(repositories, monkeypatch, capfd):
    """Run the script, with git sent to the small repositories in place of GitHub."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{repositories.as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [str(SCRIPT), *map(str, arguments)])
        runpy.run_path(str(SCRIPT), run_name="__main__")
        return capfd.readouterr().err

    return run


def fingerprints(corpora):
    authors = {
        truth.parent.relative_to(corpora).as_posix(): pp.load_corpus(truth.parent).authors
        for truth in corpora.glob("*/*/truth.txt")
    }
    return {name: (len(corpus), digest(corpus)[:12]) for name, corpus in authors.items()}


def test_every_corpus_has_the_ids_and_texts_of_its_pinned_commit(build, repositories, tmp_path):
    messages = build(tmp_path, "--clones", repositories)
    assert fingerprints(tmp_path) == AUTHORS_AND_DIGEST
    assert "cloning" not in messages and "corpus 10 of 10" in messages
    assert all(source["terms"] in messages for source in SOURCES.values())


def test_the_manifest_lists_just_the_corpora_that_the_script_makes():
    corpora = read_manifest(SCRIPT.with_name("manifest.toml")).corpora
    made = {name for name, corpus in corpora.items() if corpus.sources}
    assert made == set(runpy.run_path(str(SCRIPT))["BUILDERS"])


def test_a_missing_source_is_cloned(build, tmp_path):
    build(tmp_path, "--only", "pt-news")
    assert (tmp_path / "clones" / SOURCES["dslcc"]["repository"] / ".git").is_dir()
    assert fingerprints(tmp_path) == {"pt-news/pt": AUTHORS_AND_DIGEST["pt-news/pt"]}


def test_a_corpus_that_is_there_is_kept(build, tmp_path):
    (tmp_path / "pt-news/pt").mkdir(parents=True)
    assert "kept" in build(tmp_path, "--only", "pt-news")
    assert not list((tmp_path / "pt-news/pt").iterdir())


def test_a_clone_without_the_pinned_commit_fails_only_its_own_corpus(build, tmp_path, capfd):
    clone = tmp_path / "clones" / SOURCES["dslcc"]["repository"]
    clone.mkdir(parents=True)
    git(clone, "init")
    with pytest.raises(SystemExit, match=r"could not make pt-news$"):
        build(tmp_path, "--only", "pt-news", "--only", "pt-reviews")
    assert SOURCES["dslcc"]["commit"] in capfd.readouterr().err
    assert list(fingerprints(tmp_path)) == ["pt-reviews/pt"]
