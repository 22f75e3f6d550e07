"""A folder holds one whole run, or is refused."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import unicodedata

import pytest
from conftest import ROOT, answers, cli, texts_for, write_author, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.formats.pan import run_folder
from pan_profiler.formats.pan.runs import file_names, read_run

BOTH = ("--system", "stack", "--system", "ngram")
# Sends a signal to the command when it is about to move its first new result into the run.
SIGNAL_WHILE_EXCHANGING = """
import os, sys
from pan_profiler.cli import main
from pan_profiler.formats.pan import run_folder
move, number = run_folder._move_contents, int(sys.argv.pop(1))
def signalled(*folders):
    os.kill(os.getpid(), number)
    move(*folders)
run_folder._move_contents = signalled
main()
"""
SIGNAL_WHILE_FORKING = """
import os, sys
from pan_profiler.cli import main
number = int(sys.argv.pop(1))
os.register_at_fork(after_in_parent=lambda: os.kill(os.getpid(), number))
main()
"""


def python(script, *arguments, **options):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def two_systems(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-systems")
    cli("train", "-i", corpus, "-o", folder, *BOTH)
    return folder


@pytest.fixture(scope="module")
def contrary(corpus, tmp_path_factory):
    """A model that has learnt each gender the wrong way round."""
    folder = shutil.copytree(corpus, tmp_path_factory.mktemp("contrary") / "corpus")
    truth = folder / "en" / "truth.txt"
    swapped = truth.read_text().replace(":male", ":f").replace(":female", ":m")
    truth.write_text(swapped)
    return pp.save_model(pp.train(folder, "ngram"), folder.parent / "models")


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def into_run(unseen, run):
    return ("predict", "-i", unseen, "-o", run)


def test_a_rerun_replaces_every_result(into_run, run, models, contrary):
    cli(*into_run, "-m", models)
    first = answers(run)
    cli(*into_run, "-m", contrary)
    second = answers(run)
    assert first.keys() == second.keys()
    assert all(first[name]["gender"] != second[name]["gender"] for name in first)


@pytest.mark.parametrize(
    ("earlier", "later", "left"), [(BOTH, (), ["en"]), ((), BOTH, ["ngram", "stack"])]
)
def test_one_system_and_several_never_share_a_folder(
    earlier, later, left, into_run, run, two_systems
):
    cli(*into_run, "-m", two_systems, *earlier)
    before = contents(run)
    assert "--overwrite" in cli(*into_run, "-m", two_systems, *later, status=1).stderr
    assert contents(run) == before
    cli(*into_run, "-m", two_systems, *later, "--overwrite")
    assert sorted(os.listdir(run)) == left


def test_a_rerun_that_fails_for_some_is_no_mixture(unseen, run, models, contrary, tmp_path):
    source = shutil.copytree(unseen, tmp_path / "corpus")
    cli("predict", "-i", source, "-o", run, "-m", models)
    before = contents(run)
    (source / "en" / "u000.xml").write_text("<author")
    rerun = ("predict", "-i", source, "-o", run, "-m", contrary)
    messages = cli(*rerun, status=1).stderr
    assert "left as it was" in messages and "u000.xml, line 1" in messages
    assert contents(run) == before
    cli(*rerun, "--overwrite", status=1)
    assert len(answers(run)) == 11


@pytest.mark.parametrize(
    ("fault", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "Disk full"), 1)]
)
def test_a_rerun_that_stops_while_writing_leaves_the_earlier_run(
    fault, status, into_run, run, models, contrary, monkeypatch
):
    def write_some(staging, results, write=run_folder._write):
        write(staging, results[:5])
        raise fault

    cli(*into_run, "-m", models)
    before = contents(run)
    monkeypatch.setattr(run_folder, "_write", write_some)
    cli(*into_run, "-m", contrary, status=status)
    assert contents(run) == before


def test_a_polite_kill_lets_the_exchange_of_runs_finish(into_run, run, models):
    cli(*into_run, "-m", models)
    before = contents(run)
    done = python(SIGNAL_WHILE_EXCHANGING, int(signal.SIGTERM), *into_run, "-m", models)
    assert done.returncode == 130
    assert contents(run) == before


def test_a_killed_rerun_is_refused_until_it_is_repeated(into_run, unseen, run, models):
    cli(*into_run, "-m", models)
    before = contents(run)
    python(SIGNAL_WHILE_EXCHANGING, int(signal.SIGKILL), *into_run, "-m", models)
    write_author(run / "en" / "note.txt", [])
    for folder in (run, run / "en"):
        assert "not finished" in cli("evaluate", "-i", folder, "-t", unseen, status=1).stderr
    (run / "en" / "note.txt").unlink()
    cli(*into_run, "-m", models)
    assert contents(run) == before


def test_a_second_run_at_the_same_time_is_refused(into_run, unseen, run, models, contrary):
    refusals = []

    def start_another(done, total):
        refusals.append(cli(*into_run, "-m", contrary, status=1).stderr)

    pp.predict(unseen, run, models=models, progress=start_another)
    assert "another predict" in refusals[0]
    assert answers(run)["en/u000.xml"]["gender"] == "female"


def test_a_folder_that_exists_is_used_without_touching_its_parent(into_run, run, models):
    (run / "en").mkdir(parents=True)
    (run / ".tracking-results.yml").write_text("kept")
    identity = run.stat().st_ino, run.parent.stat().st_mtime_ns
    cli(*into_run, "-m", models)
    cli(*into_run, "-m", models)
    assert (run.stat().st_ino, run.parent.stat().st_mtime_ns) == identity
    assert sorted(os.listdir(run)) == [".tracking-results.yml", "en"]
    assert len(os.listdir(run / "en")) == 12


def test_a_run_that_was_put_aside_in_the_folder_is_kept(into_run, run, models):
    cli(*into_run, "-m", models)
    (run / "en").rename(run / "old")
    cli(*into_run, "-m", models, "--overwrite")
    assert len(os.listdir(run / "old")) == 12


def test_a_predict_that_fails_leaves_no_new_folder(models, tmp_path):
    cli("predict", "-i", tmp_path / "absent", "-o", tmp_path / "a" / "b", "-m", models, status=1)
    assert not os.listdir(tmp_path)


def test_results_beside_the_runs_of_several_systems_are_refused(
    into_run, unseen, run, two_systems, tmp_path
):
    cli(*into_run, "-m", two_systems, *BOTH)
    shutil.copytree(run / "stack" / "en", run / "en")
    assert "beside the run" in cli("evaluate", "-i", run, "-t", unseen, status=1).stderr


def test_two_runs_of_one_language_are_not_read_as_one(unseen, run, models, tmp_path):
    pp.predict(unseen, run / "first", models=models)
    pp.predict(write_corpus(tmp_path / "more", authors=2), run / "second", models=models)
    with pytest.raises(pp.DataError, match="two runs"):
        read_run(run)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_as_the_workers_start_stops_the_command(number, run, models, tmp_path):
    for name in "abcd":
        write_author(tmp_path / "big" / f"{name}.xml", ["word " * 100_000])
    arguments = ("predict", "-i", tmp_path / "big", "-o", run, "-m", models, "--jobs", 2)
    done = python(SIGNAL_WHILE_FORKING, int(number), *arguments)
    assert done.returncode == 130 and "Traceback" not in done.stderr
    assert not run.exists()


def test_ids_that_other_systems_confuse_get_a_file_each(run, models):
    ids = ["Ann", "ann", "é", "e\u0301", "CON", "nul.x", "com1", "plain"]
    authors = [pp.Author(name, "en", texts_for(("male", "canada"), name)) for name in ids]
    corpus = pp.Corpus(authors, pp.load_corpus(ROOT / "examples" / "corpus").task)
    pp.predict(corpus, run, models=models)
    names = {result["id"]: name for name, result in answers(run / "en").items()}
    assert sorted(names) == sorted(ids) and names["plain"] == "plain.xml"
    assert len({unicodedata.normalize("NFC", name).lower() for name in names.values()}) == len(ids)
    assert not {name.lower().split(".")[0] for name in names.values()} & {"con", "nul", "com1"}


@given(st.lists(st.text("aAßsS.é\u0301/:я", min_size=1, max_size=4), unique=True, max_size=30))
def test_no_two_ids_share_a_file_where_case_is_ignored(ids):
    names = file_names(ids)
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(ids)
    assert not any(name.startswith(".") or "/" in name or ":" in name for name in names)


def test_a_non_ascii_id_is_written_in_an_ascii_locale(run, models, tmp_path):
    (tmp_path / "posts.csv").write_text("author,lang,text\nzoë,en,hello\nzoë,en,again\n")
    strict = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = ("-i", tmp_path / "posts.csv", "-o", run, "-m", models, "--table", "-")
    done = python("from pan_profiler.cli import main; main()", "predict", *arguments, env=strict)
    assert done.returncode == 0, done.stderr
    assert answers(run)["en/zoë.xml"]["id"] == "zoë" and "\nzoë,en" in done.stdout
