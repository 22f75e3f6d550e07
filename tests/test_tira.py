"""tira.sh and the shipped models, as whole processes."""

import configparser
import os
import pty
import re
import shutil
import subprocess
import sys

import pytest
from conftest import EXAMPLE, ROOT, answers, cli, cli_json, process, write_author
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

TEXTS = {
    "ar": "انا مش عارفة اعمل ايه النهارده",
    "en": "What a lovely day it is",
    "es": "Hoy estoy cansada de todo",
    "pt": "Muito obrigada, estou a ver a equipa",
}


@pytest.mark.parametrize(
    "form",
    [
        "-i {i} -m {m} -o {o}",
        "predict -c {i} -r {m} -o {o}",
        "--input-directory {i} --output-directory {o} -m {m}",
        "inputDataset={i} outputDir={o} inputRun={m}",
        "TIRA_INPUT_DATASET={i} TIRA_OUTPUT_DIR={o} inputRun={m}",
    ],
)
def test_each_calling_form(form, unseen, models, tmp_path):
    words = form.format(i=unseen, m=models, o=tmp_path).split()
    env = dict(word.split("=") for word in words if "=" in word)
    done = process(*(word for word in words if "=" not in word), env=env, cwd="/")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert answers(tmp_path)["en/u000.xml"] == {
        "id": "u000",
        "lang": "en",
        "variety": "canada",
        "gender": "female",
    }


def test_four_languages_in_a_bare_environment(tmp_path):
    source, run = tmp_path / "données d'entrée", tmp_path / "out"
    for lang, text in TEXTS.items():
        write_author(source / lang / "é1.xml", [text], lang).chmod(0o444)
    run.mkdir()
    done = process("-i", source, "-o", run, env={"LC_ALL": "C", "HOME": "/nonexistent"}, cwd="/")
    assert done.returncode == 0, done.stderr
    results = answers(run)
    assert list(results) == [f"{lang}/é1.xml" for lang in TEXTS]
    assert (results["pt/é1.xml"]["variety"], results["pt/é1.xml"]["gender"]) == (
        "portugal",
        "female",
    )
    (notice,) = [line for line in done.stderr.splitlines() if "stand-in" in line]
    assert notice.startswith("pt:") and "pan-profiler regenerate --official" in notice


def test_a_rusprofiling_test_folder_needs_only_paths(tmp_path):
    source = tmp_path / "rusprofiling.test.1.20170829"
    write_author(source / "f.xml", ["Я вчера купила хлеб и была очень рада."], None)
    write_author(source / "m.xml", ["Я вчера купил хлеб и был очень рад."], None)
    assert process("-i", source, "-o", tmp_path / "run").returncode == 0
    assert answers(tmp_path / "run") == {
        "f.xml": {"id": "f", "lang": "ru", "gender": "female"},
        "m.xml": {"id": "m", "lang": "ru", "gender": "male"},
    }


def test_the_dockerfile_copies_all_that_its_command_needs(tmp_path):
    lines = [line.split() for line in (ROOT / "Dockerfile").read_text().splitlines()]
    for *sources, target in (line[1:] for line in lines if line[:1] == ["COPY"]):
        for source in sources:
            copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
            copy(ROOT / source, tmp_path / target)
    command = [tmp_path / "tira.sh", "-i", EXAMPLE, "-o", tmp_path / "run"]
    subprocess.run(command, env={"PATH": os.defpath, "PYTHON": sys.executable}, check=True, cwd="/")
    assert len(answers(tmp_path / "run")) == 10


def test_the_image_pins_every_library_at_a_version_that_the_package_allows():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    lines = (ROOT / ".ci/image-requirements.txt").read_text().splitlines()
    pinned = dict(line.split("==") for line in lines if not line.startswith("#"))
    image = {"python_version": re.search(r"python:([\d.]+)", (ROOT / "Dockerfile").read_text())[1]}
    for needed in map(Requirement, setup["options"]["install_requires"].strip().splitlines()):
        if not needed.marker or needed.marker.evaluate(image):
            assert pinned.get(canonicalize_name(needed.name), "0") in needed.specifier, needed


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git clone")
def test_git_ignores_what_the_manuals_examples_write():
    """`tira-cli code-submission` refuses a clone with untracked files."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "examples/README.md"]
    commands = re.findall(r"pan-profiler .*", "\n".join(p.read_text("utf-8") for p in pages))
    outputs = re.findall(r" (?:-o|--table|--html|>) ([a-z][\w./-]*)", "\n".join(commands))
    outputs = {name.rstrip(".") for name in outputs} - {"models"}  # Regenerating is a change.
    check = ["git", "check-ignore", *outputs]
    ignored = subprocess.run(check, cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "report.html" in outputs and set(ignored) == outputs


def test_predict_imports_no_library_that_pan_files_do_not_need(tmp_path):
    done = process("-i", EXAMPLE, "-o", tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    slow = {"sklearn", "scipy.stats", "pandas", "duckdb", "openpyxl", "py3langid", "jinja2"}
    assert "numpy" in imported and not imported & slow


def test_a_bar_shows_on_a_terminal_only(unseen, models, tmp_path):
    arguments = ["-i", unseen, "-m", models, "-o", tmp_path]
    assert "profiling" not in process(*arguments).stderr
    reader, terminal = pty.openpty()
    env = {"PATH": os.defpath, "PYTHON": sys.executable, "TERM": "xterm"}
    subprocess.run(["sh", ROOT / "tira.sh", *arguments], env=env, stderr=terminal, check=True)
    assert b"profiling" in os.read(reader, 65536)


@pytest.mark.parametrize("system", ["stack", "insa"])
def test_shipped_models_beat_chance_on_the_example(system, tmp_path):
    cli("predict", "-i", EXAMPLE, "-o", tmp_path, "--system", system)
    assert cli_json("evaluate", "-i", tmp_path, "-t", EXAMPLE)["runs"][0]["ranking"] > 0.6


def test_models_marks_the_stand_ins():
    assert {row["lang"] for row in cli_json("models") if "stand-in" in row["note"]} == {"pt", "ru"}
