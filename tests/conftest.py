"""Made-up corpora, and the command line run in this process or in its own."""

import csv
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from lxml import etree

from pan_profiler.cli import commands

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "corpus"
LATIN, CYRILLIC = "abcdefghiklmnoprstu", "абвгдежзиклмнопрсту"
PAN17 = [(g, v) for g in ("female", "male") for v in ("canada", "ireland", "australia")]

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def words_of(topic, letters=LATIN, count=8):
    draw = random.Random(topic)
    return ["".join(draw.choices(letters, k=draw.randint(4, 7))) for _ in range(count)]


def texts_for(labels, seed, letters=LATIN, documents=6):
    """Filler words, mixed with a few that belong to each of the author's classes."""
    draw, filler = random.Random(seed), words_of("filler", letters, 60)
    topics = [words_of(f"{index}{value}".lower(), letters) for index, value in enumerate(labels)]
    return [
        " ".join([*draw.choices(filler, k=6), *(w for t in topics for w in draw.choices(t, k=2))])
        for _ in range(documents)
    ]


def write_author(path, texts, lang="en"):
    root = etree.Element("author", {"lang": lang} if lang else {})
    documents = etree.SubElement(root, "documents")
    for text in texts:
        etree.SubElement(documents, "document").text = etree.CDATA(text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(etree.tostring(root, encoding="utf-8"))
    return path


def write_corpus(folder, kinds=PAN17, authors=36, lang="en", prefix="a", letters=LATIN):
    lines = []
    for number in range(authors):
        name, labels = f"{prefix}{number:03}", kinds[number % len(kinds)]
        write_author(folder / f"{name}.xml", texts_for(labels, name, letters), lang)
        lines.append(":::".join([name, *labels]))
    (folder / "truth.txt").write_text("\n".join(lines) + "\n")
    return folder


def cli(*arguments, status=0):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def cli_json(*arguments):
    return json.loads(cli(*arguments, "--json").stdout)


def process(*arguments, env=None, **options):
    """Run tira.sh with nothing in its environment but what is given."""
    env = {"PATH": os.defpath, "PYTHON": sys.executable, **(env or {})}
    command = ["sh", ROOT / "tira.sh", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, **options)


def answers(run):
    """A run's attributes, by each file's path within it."""
    files = sorted(path for path in run.rglob("*") if path.is_file())
    return {str(p.relative_to(run)): dict(etree.parse(p).getroot().attrib) for p in files}


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "en").parent


@pytest.fixture(scope="session")
def unseen(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("unseen") / "en", authors=12, prefix="u").parent


@pytest.fixture(scope="session")
def models(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    cli("train", "-i", corpus, "-o", folder)
    return folder


@pytest.fixture
def predict(models, tmp_path):
    """Profile an input with the made-up model. Gives the table's rows and the messages."""
    runs = iter(range(100))

    def run(source, *flags, status=0):
        out = tmp_path / f"run{next(runs)}"
        sheet = out.with_suffix(".csv")
        arguments = ("-i", source, "-m", models, "-o", out, "--table", sheet, *flags)
        result = cli("predict", *arguments, status=status)
        return table(sheet) if sheet.exists() else [], result.stderr

    return run


@pytest.fixture(scope="session")
def real():
    if not (folder := os.environ.get("PAN_PROFILER_CORPORA")):
        pytest.skip("PAN_PROFILER_CORPORA does not name a folder of real corpora")
    return Path(folder)
