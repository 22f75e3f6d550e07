"""N-GrAM in plain scikit-learn: the peer that every speed figure is measured against.

python benchmarks/peer.py train LANGUAGE_FOLDER MODEL
python benchmarks/peer.py predict LANGUAGE_FOLDER MODEL RUN
"""

import sys
from pathlib import Path

import joblib
from lxml import etree
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC


def read(files: list[Path]) -> list[str]:
    return [" ".join(d.text or "" for d in etree.parse(file).iter("document")) for file in files]


def train(corpus: Path, model: Path) -> None:
    rows = [line.split(":::") for line in (corpus / "truth.txt").read_text().splitlines()]
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char", ngram_range=(3, 5), min_df=2, sublinear_tf=True),
    )
    matrix = features.fit_transform(read([corpus / f"{row[0]}.xml" for row in rows]))
    svms = {
        label: LinearSVC().fit(matrix, [row[column] for row in rows])
        for label, column in (("gender", 1), ("variety", 2))
    }
    joblib.dump((features, svms), model)


def predict(corpus: Path, model: Path, run: Path) -> None:
    features, svms = joblib.load(model)
    files = sorted(corpus.glob("*.xml"))
    matrix = features.transform(read(files))
    answers = {label: svm.predict(matrix) for label, svm in svms.items()}
    (run / corpus.name).mkdir(parents=True, exist_ok=True)
    for row, file in enumerate(files):
        labels = {label: str(values[row]) for label, values in answers.items()}
        author = etree.Element("author", id=file.stem, lang=corpus.name, **labels)
        (run / corpus.name / file.name).write_bytes(etree.tostring(author))


if __name__ == "__main__":
    {"train": train, "predict": predict}[sys.argv[1]](*map(Path, sys.argv[2:]))
