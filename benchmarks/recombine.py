"""Make a corpus of any size from real texts: `recombine.py SOURCE TARGET AUTHORS DOCUMENTS`.

Each new author draws texts from a few real ones who share their labels, so no file is a copy.
TARGET is a folder, or a table in any format that the product reads, which needs pandas and pyarrow.
A table named `bare.*` has no column of languages.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import pan_profiler as pp


def recombined(corpus: pp.Corpus, authors: int, documents: int) -> Iterator[pp.Author]:
    draw = random.Random(0)
    groups: dict[tuple[str, ...], list[pp.Author]] = {}
    for author in corpus.authors:
        groups.setdefault(tuple(author.labels.values()), []).append(author)
    kinds = list(groups.values())
    for number in range(authors):
        kind, pool = kinds[number % len(kinds)], []
        while len(pool) < 3 * documents:
            pool += draw.choice(kind).documents
        yield pp.Author(str(number), kind[0].lang, draw.sample(pool, documents), kind[0].labels)


def write_folder(folder: Path, authors: Iterable[pp.Author]) -> None:
    folder.mkdir(parents=True)
    with open(folder / "truth.txt", "w", encoding="utf-8") as truth:
        for author in authors:
            body = "\n".join(f"<document>{escape(text)}</document>" for text in author.documents)
            xml = f'<author lang="{author.lang}"><documents>\n{body}\n</documents></author>'
            (folder / f"{author.id}.xml").write_text(xml, encoding="utf-8")
            print(author.id, *author.labels.values(), sep=":::", file=truth)


def write_table(path: Path, authors: Iterable[pp.Author]) -> None:
    import pandas

    posts = pandas.DataFrame(
        {"author": author.id, "lang": author.lang, "text": text, **author.labels}
        for author in authors
        for text in author.documents
    )
    if path.name.startswith("bare"):
        del posts["lang"]
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        posts.to_parquet(path)
    elif path.suffix == ".xlsx":
        posts.to_excel(path, index=False)
    elif ".json" in path.name:
        posts.to_json(path, orient="records", lines=".jsonl" in path.name)
    else:
        posts.to_csv(path, index=False, sep="\t" if ".tsv" in path.name else ",")


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:3])
    write = write_table if target.suffix else write_folder
    write(target, recombined(pp.load_corpus(source), *map(int, sys.argv[3:])))
