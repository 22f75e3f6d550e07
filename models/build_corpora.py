"""Make the training corpora that are not PAN's own, as PAN folders.

Each source that manifest.toml names is cloned from GitHub, unless it is there already, and read at
its pinned commit. This needs git, and the libraries of: pip install ".[corpora]"

Where a corpus has no test part of its own, a third of its authors, picked by a hash of their key,
are its test part. No shipped model is trained on them, and they are not written.
"""

import argparse
import csv
import hashlib
import html
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lxml import etree

try:
    import pandas as pd
except ImportError:
    sys.exit('error: this needs pandas; install it with: pip install ".[corpora]"')

MANIFEST = Path(__file__).with_name("manifest.toml")
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
MOST_CHARACTERS = 20_000  # Of one blog.

# Each author's labels and texts, by a key. An author's id is a hash of the key's `repr`, so any
# change to a key, even to the type of one of its parts, changes the id and the test part.
Authors = dict[Hashable, tuple[list[str], list[str]]]


class SourceError(Exception):
    """A source cannot be cloned or read."""


@dataclass(frozen=True)
class Clones:
    """Clones, as `folder/OWNER/NAME`. Files come from git's objects, so none needs a work tree."""

    folder: Path
    sources: Mapping[str, Mapping[str, str]]

    def clone_if_missing(self, source: str) -> None:
        repository = self.sources[source]["repository"]
        clone, url = self.folder / repository, f"https://github.com/{repository}"
        if clone.is_dir() and any(clone.iterdir()):
            return
        say(f"  cloning {url} into {clone}")
        # GitHub answers for a repository that is gone by asking for a password.
        environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
        command = ["git", "clone", "--no-checkout", url, str(clone)]
        if subprocess.run(command, env=environment).returncode:
            raise SourceError(f"cannot clone {url}; if you have a clone, put it at {clone}")

    def file(self, source: str, path: str) -> bytes:
        return self._git(source, "show", path)

    def files(self, source: str, folder: str) -> dict[str, bytes]:
        """The files below a folder, by their paths within it."""
        with tarfile.open(fileobj=io.BytesIO(self._git(source, "archive", folder))) as archive:
            opened = (
                (entry.name, archive.extractfile(entry)) for entry in archive if entry.isfile()
            )
            return {name: file.read() for name, file in opened if file}

    def csv(self, source: str, path: str) -> Any:
        return pd.read_csv(io.BytesIO(self.file(source, path)))

    def _git(self, source: str, verb: str, path: str) -> bytes:
        clone = self.folder / self.sources[source]["repository"]
        commit = self.sources[source]["commit"]
        # Otherwise an archive's line ends would follow the user's settings.
        line_ends = ["-c", "core.autocrlf=false", "-c", "core.eol=lf"]
        command = ["git", "-C", str(clone), *line_ends, verb, f"{commit}:{path}"]
        result = subprocess.run(command, capture_output=True)
        if result.returncode:
            raise SourceError(
                f"{clone}: cannot read {path} at the commit {commit} "
                f"({result.stderr.decode(errors='replace').strip()}); "
                "delete that clone to have it cloned again"
            )
        return result.stdout


def bundles(label: str, texts: list[str], size: int) -> Authors:
    """Made-up authors of `size` texts each, for sources that do not say who wrote what."""
    starts = range(0, len(texts) - size + 1, size)
    return {(label, size, start): ([label], texts[start : start + size]) for start in starts}


def opening(texts: Iterable[str]) -> list[str]:
    """The first posts of a blog, cut off at `MOST_CHARACTERS`."""
    kept, room = [], MOST_CHARACTERS
    for text in filter(None, texts):
        if room > 0:
            kept.append(text[:room])
            room -= len(text)
    return kept


def essays(clones: Clones, genre: str) -> Authors:
    # The sheets have no author key; age, gender and the five scores identify a respondent.
    traits = ["Extraversion", "Agreebleness", "Conscientiousness", "Neuroticism", "Openness"]
    sheet = pd.read_excel(io.BytesIO(clones.file("essays", f"Big_5_{genre}.xlsx")))
    authors: Authors = {}
    for row in sheet.rename(columns=str.strip).to_dict("records"):
        gender = row["Gender"].strip().lower()
        key = (int(row["Age"]), gender, *(int(row[trait]) for trait in traits))
        authors[key] = ([gender], [row["Text"]])
    return authors


def diaries(clones: Clones) -> Authors:
    entries = clones.csv("diaries", "data/entries_mention_journals.csv")
    authors: Authors = {}
    for name, rows in entries.drop_duplicates("id").groupby("author"):
        female = re.search(r"\w+(вна|ична)\b", name)
        male = re.search(r"\s\w+(вич|ьич|мич|тич)\s", name)
        if female or male:
            authors[name] = (["female" if female else "male"], list(rows["text"])[:10])
    return authors


def deputies(clones: Clones) -> Authors:
    registers = ("deputados.csv", "deputados_20jun.csv")
    register = pd.concat(clones.csv("deputies", path) for path in registers)
    genders = {
        str(handle).lower().strip("@ "): {"MASCULINO": "male", "FEMININO": "female"}.get(gender)
        for handle, gender in zip(register["usuario_twitter"], register["genero"], strict=True)
    }
    months = []
    for month in ("janeiro", "fevereiro", "marco", "abril", "maio"):
        archive = zipfile.ZipFile(io.BytesIO(clones.file("deputies", f"tweets/{month}.zip")))
        months.append(pd.read_csv(archive.open(f"{month}/all.csv")))
    posts = pd.concat(months).dropna(subset="texto").drop_duplicates("idTweet")
    return {
        handle: ([gender, "brazil"], list(rows["texto"])[:100])
        for handle, rows in posts.groupby(posts["usuario"].str.lower().str.strip("@ "))
        if (gender := genders.get(handle)) and len(rows) >= 10
    }


def parliament(clones: Clones) -> Authors:
    genders = clones.csv("members", "data/deputados.csv").groupby("shortname")["gender"].agg(set)
    speeches = defaultdict(list)
    for _, sitting in sorted(clones.files("speeches", "12 - 2011-2013").items()):
        for entry in json.loads(sitting)["entries"]:
            is_speech = entry.get("type") in ("deputado_intervencao", "deputado_continuacao")
            if is_speech and entry.get("text"):
                speeches[entry.get("speaker")].append(entry["text"])
    return {
        name: (["female" if genders[name] == {"F"} else "male", "portugal"], texts[:30])
        for name, texts in speeches.items()
        if genders.get(name) in ({"F"}, {"M"}) and sum(map(len, texts[:30])) > 2000
    }


def news(clones: Clones) -> Authors:
    lines = clones.file("dslcc", "data/DSLCC-v2.0/gold/test-gold.txt").decode().splitlines()
    rows = [line.split("\t") for line in lines]
    brazil = [row[0] for row in rows if row[-1].strip() == "pt-BR"]
    portugal = [row[0] for row in rows if row[-1].strip() == "pt-PT"]
    return bundles("brazil", brazil, 5) | bundles("portugal", portugal, 5)


def tweets(clones: Clones) -> Authors:
    lines = clones.file("tweets_pt", "Dataset/output_complete.txt").decode().split("\n")
    rows = [line.split("\t") for line in lines]
    portugal = [row[3] for row in rows if len(row) == 4 and row[2] == "pt"]
    brazil = clones.file("tweets_br", "data/sentiment/portuguese/train_text.txt").decode()
    authors: Authors = {}
    for variety, texts in (("brazil", brazil.splitlines()), ("portugal", portugal)):
        authors |= bundles(variety, [re.sub(r"[@#]\w+|\bhttp\S*", "", text) for text in texts], 20)
    return authors


def reviews(clones: Clones) -> Authors:
    table = clones.file("reviews", "Semana 03/data/b2w-10k.csv").decode()
    genders, texts = defaultdict(set), defaultdict(list)
    for row in csv.DictReader(io.StringIO(table, newline="")):
        if gender := {"F": "female", "M": "male"}.get(row["reviewer_gender"]):
            key = ("b2w", row["reviewer_id"])
            genders[key].add(gender)
            texts[key].append(f"{row['review_title']}\n{row['review_text']}")
    return {
        key: (list(genders[key]), list(dict.fromkeys(texts[key])))
        for key in genders
        if len(genders[key]) == 1
    }


def blogger(clones: Clones) -> Authors:
    """Adults only. This copy has no tags: a date starts each post. Its files mix two encodings."""
    date = re.compile(rb"^\d{0,2},[^,\n]{0,20},\d{0,4}[ \t\r]*$", re.MULTILINE)

    def text(post: bytes) -> str:
        try:
            decoded = post.decode()
        except UnicodeDecodeError:
            decoded = post.decode("cp1252", "replace")
        return " ".join(html.unescape(decoded).split())

    authors: Authors = {}
    for name, blog in clones.files("blogger", "data").items():
        number, gender, age = Path(name).name.split(".")[:3]
        if int(age) >= 18 and (posts := opening(map(text, date.split(blog)[1:]))):
            authors["schler", number] = ([gender], posts)
    return authors


def hispablogs(clones: Clones) -> Authors:
    """The training part, less two blogs that are also in the test part, and less Panama."""
    countries = {"ar": "argentina", "cl": "chile", "es": "spain", "mx": "mexico", "pe": "peru"}
    also_tested = ("0bab4c207770a4822e483a01fda33246", "519044f892d58fa176b724f33f25e79d")
    parser = etree.XMLParser(recover=True, resolve_entities=False, huge_tree=True)
    authors: Authors = {}
    for code, variety in countries.items():
        for name, blog in clones.files("hispablogs", f"data/HispaBlogs/training/{code}").items():
            documents = etree.fromstring(blog, parser).iter("document")
            posts = opening("".join(document.itertext()).strip() for document in documents)
            if posts and not name.startswith(also_tested):
                authors[name] = ([variety], posts)
    return authors


@dataclass(frozen=True)
class Builder:
    lang: str
    read: Callable[[Clones], Authors]
    holds_out_a_third: bool = True


BUILDERS = {
    "ru-letters": Builder("ru", partial(essays, genre="letter")),
    "ru-pictures": Builder("ru", partial(essays, genre="picture")),
    "ru-diaries": Builder("ru", diaries, holds_out_a_third=False),
    "pt-deputies": Builder("pt", deputies),
    "pt-parliament": Builder("pt", parliament),
    "pt-news": Builder("pt", news),
    "pt-tweets": Builder("pt", tweets),
    "pt-reviews": Builder("pt", reviews),
    "en-blogs": Builder("en", blogger),
    "es-blogs": Builder("es", hispablogs, holds_out_a_third=False),
}


def author_id(key: Hashable) -> str:
    return hashlib.md5(repr(key).encode(), usedforsecurity=False).hexdigest()


def write(folder: Path, lang: str, authors: Authors) -> None:
    """The folder appears whole or not at all. No key, which may be a name, appears in it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        partial_folder = Path(scratch, lang)
        partial_folder.mkdir()
        truth = []
        for key, (labels, texts) in authors.items():
            root = etree.Element("author", lang=lang)
            documents = etree.SubElement(root, "documents")
            for text in texts:
                clean = CONTROLS.sub(" ", text).replace("]]>", "]] >").strip()
                etree.SubElement(documents, "document").text = etree.CDATA(clean)
            content = etree.tostring(root, encoding="utf-8", pretty_print=True)
            (partial_folder / f"{author_id(key)}.xml").write_bytes(content)
            truth.append(":::".join([author_id(key), *labels]) + "\n")
        (partial_folder / "truth.txt").write_text("".join(sorted(truth)), encoding="utf-8")
        partial_folder.rename(folder)


def build(name: str, sources: Sequence[str], clones: Clones, corpora: Path) -> None:
    builder = BUILDERS[name]
    folder = corpora / name / builder.lang
    for source in sources:
        say(f"  from: {clones.sources[source]['credit']}")
        say(f"  terms: {clones.sources[source]['terms']}")
    if folder.exists():
        say(f"  kept {folder}, which is there already; delete it to have it made again")
        return
    for source in sources:
        clones.clone_if_missing(source)
    authors = builder.read(clones)
    if builder.holds_out_a_third:
        authors = {key: author for key, author in authors.items() if int(author_id(key), 16) % 3}
    write(folder, builder.lang, authors)
    say(f"  wrote {len(authors):,} authors to {folder}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", metavar="CORPORA", type=Path, help="gets each as NAME/LANG")
    parser.add_argument(
        "--clones", metavar="DIR", type=Path, help="holds OWNER/NAME (default: CORPORA/clones)"
    )
    parser.add_argument(
        "--only", metavar="NAME", action="append", choices=BUILDERS, help="one of: %(choices)s"
    )
    arguments = parser.parse_args()
    manifest = tomllib.loads(MANIFEST.read_text(encoding="utf-8"))
    clones = Clones(arguments.clones or arguments.corpora / "clones", manifest["sources"])
    names, failed = arguments.only or list(BUILDERS), []
    for number, name in enumerate(names, 1):
        say(f"corpus {number} of {len(names)}: {name}")
        try:
            build(name, manifest["corpora"][name]["sources"], clones, arguments.corpora)
        except (SourceError, OSError) as error:
            say(f"  error: {error}")
            failed.append(name)
    if failed:
        sys.exit(f"error: could not make {', '.join(failed)}")


if __name__ == "__main__":
    main()
