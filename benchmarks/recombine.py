"""Make a corpus of any size from real texts: `recombine.py SOURCE FOLDER AUTHORS DOCUMENTS`.

Each new author draws texts from a few real ones who share their labels, so no file is a copy.
"""

import random
import sys
from pathlib import Path
from xml.sax.saxutils import escape

import pan_profiler as pp


def recombine(source: Path, folder: Path, authors: int, documents: int) -> None:
    corpus, draw = pp.load_corpus(source), random.Random(0)
    groups: dict[str, list[list[str]]] = {}
    for author in corpus.authors:
        texts = [f"<document>{escape(text)}</document>" for text in author.documents]
        groups.setdefault(":::".join(author.labels.values()), []).append(texts)
    kinds, truth = list(groups), []
    folder.mkdir(parents=True)
    for number in range(authors):
        kind, pool = kinds[number % len(kinds)], []
        while len(pool) < 3 * documents:
            pool += draw.choice(groups[kind])
        body = "\n".join(draw.sample(pool, documents))
        xml = f'<author lang="{corpus.languages[0]}"><documents>\n{body}\n</documents></author>'
        (folder / f"{number}.xml").write_text(xml, encoding="utf-8")
        truth.append(f"{number}:::{kind}\n")
    (folder / "truth.txt").write_text("".join(truth))


if __name__ == "__main__":
    recombine(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
