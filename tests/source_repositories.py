"""Small git repositories with made-up texts, laid out as the sources of the corpora are."""

import io
import json
import subprocess
import tomllib
import zipfile

import pandas as pd
from conftest import CYRILLIC, ROOT, words_of

SOURCES = tomllib.loads((ROOT / "models/manifest.toml").read_text(encoding="utf-8"))["sources"]


def sentence(seed, words=8, **options):
    return " ".join(words_of(str(seed), count=words, **options))


def as_csv(columns, rows):
    return pd.DataFrame(rows, columns=columns.split()).to_csv(index=False, lineterminator="\n")


def essays():
    traits = ["Extraversion", "Agreebleness ", "Conscientiousness", "Neuroticism", "Openness"]
    for genre in ("letter", "picture"):
        rows = [
            [20 + n, ("Female ", "male")[n % 2], sentence((genre, n), letters=CYRILLIC), *[n] * 5]
            for n in range(12)
        ]
        sheet = io.BytesIO()
        pd.DataFrame(rows, columns=["Age", " Gender", "Text", *traits]).to_excel(sheet, index=False)
        yield f"Big_5_{genre}.xlsx", sheet.getvalue()


def diaries():
    names = ["Анна Петровна Н.", "Иван Ильич Н.", "Пётр Иванович", "Мария Ильинична Н.", "Аноним"]
    rows = [(n // 2 * 2 if n < 8 else n, names[n % 5], f"<p>{n}\x01 ]]></p> ") for n in range(70)]
    yield "data/entries_mention_journals.csv", as_csv("id author text", rows)


def deputies():
    genders = ["MASCULINO", "FEMININO", "FEMININO", "OUTRO"]
    register = [(f"@Dep{n} ", genders[n % 4]) for n in range(12)]
    yield "deputados.csv", as_csv("usuario_twitter genero", [*register[:6], (None, "FEMININO")])
    yield (
        "deputados_20jun.csv",
        as_csv("usuario_twitter genero", [*register[6:], ("dep0", "FEMININO")]),
    )
    for number, month in enumerate(("janeiro", "fevereiro", "marco", "abril", "maio")):
        rows = [
            (f"{deputy}-{number if post else 0}-{post}", f"@DEP{deputy}", sentence((month, post)))
            for deputy in range(13)
            for post in range(2 + 3 * deputy)
        ]
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as zipped:
            table = as_csv("idTweet usuario texto", [("empty", "dep2", None), *rows])
            zipped.writestr(f"{month}/all.csv", table)
        yield f"tweets/{month}.zip", archive.getvalue()


def members():
    rows = [(f"Membro {n}", "FM"[n % 2]) for n in range(10)]
    yield "data/deputados.csv", as_csv("shortname gender", [*rows, ("Membro 3", "F")])


def speeches():
    kinds = ["deputado_intervencao", "deputado_continuacao", "aparte"]
    for day in ("2012/b.json", "2011/a.json"):
        entries = [
            {
                "type": kinds[turn % 3],
                "speaker": f"Membro {n}",
                "text": sentence((day, turn), 4 * n),
            }
            for n in range(11)
            for turn in range(27)
        ]
        yield f"12 - 2011-2013/{day}", json.dumps({"entries": [{}, *entries]})


def dslcc():
    codes = ["pt-BR", "pt-PT ", "es-AR"]
    lines = [f"{sentence(n)}\t{codes[n % 3]}\r\n" for n in range(80)]
    yield "data/DSLCC-v2.0/gold/test-gold.txt", "".join(lines)


def tweets_pt():
    lines = [f"{n}\tuser\t{'pt' if n % 5 else 'es'}\t@a {sentence(n)} #b\n" for n in range(130)]
    yield "Dataset/output_complete.txt", "".join(lines) + "1\tuser\tpt\ttwo\ttabs\n"


def tweets_br():
    lines = [f"{sentence(-n)} http://example.org/{n}\n" for n in range(110)]
    yield "data/sentiment/portuguese/train_text.txt", "".join(lines)


def reviews():
    rows = [(n % 12, "FM"[n % 2], "Bom", f"{sentence(n % 24)}\r\nfim") for n in range(36)]
    rows += [(0, "M", "Outro", "gênero"), (99, "", "Sem", "gênero")]
    columns = "reviewer_id reviewer_gender review_title review_text"
    yield "Semana 03/data/b2w-10k.csv", as_csv(columns, rows)


def blogger():
    for n in range(14):
        posts = ["café &amp;  tea", "", sentence(n, 400 * n), "the end"]
        blog = "heading\n" + "".join(f"0{n % 9},May,2004 \r\n{post}\n" for post in posts)
        name = f"{100 + n}.{('female', 'male')[n % 2]}.{16 + n}.indUnk.Leo.xml"
        yield f"data/part{n % 2}/{name}", blog.encode("utf-8" if n % 3 else "cp1252")
    yield "data/1.male.30.indUnk.Leo.xml", "no posts"


def hispablogs():
    for code in ("ar", "cl", "es", "mx", "pe", "pa"):
        blogs = {
            f"{code}1": f"<document> {sentence(code, 4000)}</document><document>cut</document>",
            f"{code}2": "<document>ni<b>ñ</b>o & más</document><document/>",
            f"{code}3": "<document> </document>",
            "0bab4c207770a4822e483a01fda33246": "<document>also tested</document>",
        }
        for name, documents in blogs.items():
            yield f"data/HispaBlogs/training/{code}/{name}.xml", f"<author>{documents}</author>"


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    settings = [
        "-c",
        "commit.gpgsign=false",
        "-c",
        "tag.gpgsign=false",
        "-c",
        "core.autocrlf=false",
    ]
    subprocess.run(
        ["git", "-C", folder, *identity, *settings, *arguments], check=True, capture_output=True
    )


def write_repositories(root):
    """A tag stands for each pinned commit. A later commit deletes every file."""
    for key, source in SOURCES.items():
        folder = root / source["repository"]
        for name, content in globals()[key]():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        git(folder, "init")
        git(folder, "add", ".")
        git(folder, "commit", "-m", "Add the texts")
        git(folder, "tag", source["commit"])
        git(folder, "rm", "-r", ".")
        git(folder, "commit", "-m", "Delete the texts")
    return root
