"""No output replaces an input, or an earlier result with nothing."""

import shutil

import pytest
from conftest import cli, write_author

import pan_profiler as pp


@pytest.fixture
def source(unseen, tmp_path):
    return shutil.copytree(unseen, tmp_path / "corpus")


def assert_refused(path, *arguments):
    before = path.read_bytes()
    assert "is an input" in cli("predict", *arguments, "--table", path, status=1).stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("given", "run"), [(".", "."), ("en", "."), (".", "en"), ("en/u000.xml", ".")]
)
def test_a_run_never_replaces_the_corpus(given, run, source, models):
    before = {path: path.read_bytes() for path in source.rglob("*.*")}
    cli("predict", "-i", source / given, "-o", source / run, "-m", models, "--overwrite", status=1)
    assert {path: path.read_bytes() for path in source.rglob("*.*")} == before


@pytest.mark.parametrize("given", [".", "en", "en/u000.xml"])
def test_a_table_never_replaces_the_truth(given, source, models):
    assert_refused(source / "en" / "truth.txt", "-i", source / given, "-m", models)


def test_a_table_never_replaces_truth_that_the_corpus_links_to(source, models, tmp_path):
    labels = (source / "en" / "truth.txt").rename(tmp_path / "labels.csv")
    (source / "en" / "truth.txt").symlink_to(labels)
    assert_refused(labels, "-i", source, "-m", models)


def test_a_table_never_replaces_a_later_input(source, models, tmp_path):
    (tmp_path / "posts.csv").write_text("author,text\na,hello\n")
    assert_refused(tmp_path / "posts.csv", "-i", source, "-i", tmp_path / "posts.csv", "-m", models)


def test_a_table_never_replaces_the_model(source, models, tmp_path):
    copy = shutil.copytree(models, tmp_path / "models")
    assert_refused(copy / "stack" / "en.joblib", "-i", source, "-m", copy)


def test_a_table_never_replaces_the_recipe(source, models, tmp_path):
    (tmp_path / "recipe.txt").write_text("# No parameters yet.\n")
    recipe = tmp_path / "recipe.txt"
    assert_refused(recipe, "-i", source, "-m", models, "--recipe", recipe)


def test_two_outputs_cannot_share_a_name(source, models, tmp_path):
    with pytest.raises(pp.DataError, match="two outputs"):
        pp.predict(source, tmp_path / "out", table=tmp_path / "out", models=models)


def test_a_table_in_the_run_gets_a_warning(source, models, tmp_path, caplog):
    pp.predict(source, tmp_path / "run", table=tmp_path / "run" / "t.csv", models=models)
    assert "PAN's evaluators" in caplog.text


def test_an_unwritable_table_is_refused_before_the_run_is_written(source, models, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(pp.DataError, match="cannot be written"):
        pp.predict(source, tmp_path / "run", table=tmp_path / "file" / "t.csv", models=models)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("content", ['<author lang="en"><documents>', '<author lang="nl"/>'])
def test_answering_nobody_keeps_the_earlier_table(content, models, tmp_path):
    (tmp_path / "x.xml").write_text(content)
    (tmp_path / "t.csv").write_text("earlier")
    arguments = ("-i", tmp_path / "x.xml", "-m", models, "--table", tmp_path / "t.csv")
    assert "nothing was written" in cli("predict", *arguments, status=1).stderr
    assert (tmp_path / "t.csv").read_text() == "earlier"


def test_a_private_table_stays_private(models, tmp_path):
    (tmp_path / "t.csv").touch(mode=0o600)
    pp.predict(write_author(tmp_path / "x.xml", ["hello"]), table=tmp_path / "t.csv", models=models)
    assert (tmp_path / "t.csv").stat().st_mode & 0o777 == 0o600


def test_a_folder_for_a_table_is_refused_before_the_run_is_written(unseen, models, tmp_path):
    with pytest.raises(pp.UsageError, match="is a folder"):
        pp.predict(unseen, tmp_path / "run", table=tmp_path.parent, models=models)
    assert not (tmp_path / "run").exists()
