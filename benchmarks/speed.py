"""Every speed figure in the docs, as whole processes in one run.

    python benchmarks/speed.py CORPORA [peer] [release] [languages] [tables] [commands] [scale]

CORPORA is laid out as for `regenerate`. All parts take about 15 minutes and 3 GB of disk.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import HERE, Timing, checkout, recombined, timed

PROFILER = [sys.executable, "-m", "pan_profiler"]
PEER = [sys.executable, HERE / "peer.py"]
FIRST_RELEASE = "23e19dd"
TABLES = ("csv", "tsv", "csv.gz", "jsonl", "json", "parquet")
API_CALLS = {
    "profile, a call for each": "[pp.profile(texts) for texts in corpus.texts]",
    "Model.profile, one call": "pp.load_model('en').profile(corpus.texts)",
    "predict, a DataFrame": "pp.predict(corpus.to_pandas())",
    "shares": "pp.shares(corpus)",
    "train": "pp.train(corpus)",
}


class Benchmark:
    def __init__(self, corpora: Path, work: Path) -> None:
        self.corpora, self.work, self.english = corpora, work, corpora / "pan17/en"

    def authors(self, count: int, documents: int = 100, table: str = "") -> Path:
        """So many recombined English authors, as PAN files or as the named table."""
        target = self.work / f"{count}x{documents}" / (table or "en")
        return recombined(self.english, target, count, documents)

    def run(self, words: str, shape: str, source: Path, *more: object, **options) -> Timing:
        return timed(
            f"{words}, {shape}", [*PROFILER, *words.split(), "-i", source, *more], **options
        )

    def predict(self, shape: str, source: Path, **options) -> Timing:
        return self.run("predict", shape, source, "-o", "RUN", **options)

    def peer(self) -> None:
        model, test = self.work / "peer.joblib", self.authors(2_400)
        theirs = timed("peer: train, 3,600 authors", [*PEER, "train", self.english, model])
        ratio(theirs, self.run("train", "3,600 authors", self.english, "-o", "RUN"), "times faster")
        for cores in (2, 1):
            shape = f"2,400 authors, {cores} core(s)"
            theirs = timed(f"peer: {shape}", [*PEER, "predict", test, model, "RUN"], cores=cores)
            ratio(theirs, self.predict(shape, test, repeats=5, cores=cores), "times faster")
        imports = [sys.executable, "-c", "import sklearn.svm, sklearn.feature_extraction.text"]
        theirs = timed("peer: import scikit-learn", imports, 5)
        ratio(self.predict("one author", test / "0.xml", repeats=5), theirs, "of the time")

    def release(self) -> None:
        old, run = checkout(FIRST_RELEASE, self.work / "old"), self.work / "run"
        table = self.authors(24_000, table="posts.csv")
        self.run("predict", "24,000 authors in a CSV file", table, "-o", run)
        for words, shape, source, more, repeats in (
            ("predict", "2,400 authors", self.authors(2_400), ("-o", "RUN"), 7),
            ("train", "3,600 authors", self.english, ("-o", "RUN"), 1),
            ("evaluate", "a table of 24,000 authors", run, ("-t", table), 1),
            ("stats", "a table of 24,000 authors", table, (), 1),
            ("explain", "an author of 32 MB", self.authors(1, 255_000), (), 1),
        ):
            before = self.run(words, f"{shape}: 1.0.0", source, *more, repeats=repeats, code=old)
            ratio(before, self.run(words, shape, source, *more, repeats=repeats), "times faster")

    def languages(self) -> None:
        """Each input has about as many characters as the English one."""
        sources = {
            "en": "pan17",
            "es": "pan17",
            "ar": "pan17",
            "pt": "pt-deputies",
            "ru": "ru-letters",
        }
        costs = {}
        for lang, name in sources.items():
            documents = {"pt": 60, "ru": 11}.get(lang, 100)
            test = recombined(self.corpora / name / lang, self.work / lang, 2_400, documents)
            characters = sum(len(path.read_text("utf-8")) for path in test.glob("*.xml"))
            markup = 2_400 * (documents * len("<document></document>\n") + 52)
            seconds = self.predict(f"2,400 {lang}", test, repeats=3).seconds
            costs[lang] = seconds / (characters - markup)
            print(f"  {costs[lang] / costs['en']:.2f} times English, per character")
            paper = "cic" if lang == "ru" else "insa"
            self.run(f"predict --system {paper}", f"2,400 {lang}", test, "-o", "RUN")

    def tables(self) -> None:
        answers = ("--table", self.work / "answers.csv")
        files = self.run("predict", "2,400 PAN files", self.authors(2_400), *answers, repeats=3)
        for name in (*(f"posts.{suffix}" for suffix in TABLES), "bare.csv"):
            table = self.authors(2_400, table=name)
            timing = self.run("predict", f"2,400 in {name}", table, *answers, repeats=3)
            ratio(timing, files, "times that of PAN files")
        self.run("predict", "240 in posts.xlsx", self.authors(240, table="posts.xlsx"), *answers)
        for suffix in ("csv", "jsonl", "parquet", "xlsx"):
            shape, output = f"10,000 of one tweet, to {suffix}", self.work / f"answers.{suffix}"
            self.run("predict", shape, self.authors(10_000, 1), "--table", output)

    def commands(self) -> None:
        sample, models, run = self.authors(1_000), self.work / "models", self.work / "answers"
        train = self.run("train", "3,600 authors", self.english, "-o", "RUN")
        folds = self.run("compare --folds 10", "3,600 authors", self.english)
        print(f"  {folds.cpu_seconds / train.cpu_seconds:.1f} times the CPU time of train")
        for system in ("stack", "insa", "insa-successive", "ngram", "ldr"):
            self.run(f"train --system {system}", "1,000 authors", sample, "-o", models)
            self.run(f"predict --system {system}", "1,000 authors", sample, "-m", models, "-o", run)
        self.run("train", "10,000 of one tweet", self.authors(10_000, 1), "-o", "RUN")
        self.predict("one author of 40,000 tweets", self.authors(1, 40_000))
        self.run("evaluate", "1,000 authors", run, "-t", sample)
        grid = ("--grid", HERE.parent / "examples/grid.toml", "-o", "RUN")
        self.run("search --folds 2 --sample 120", "the example grid", sample, *grid)
        self.run("explain", "one author", sample / "0.xml")
        for words in ("stats", "shares", "explain"):
            for count in (1_000, 10_000):
                self.run(words, f"{count:,} authors", self.authors(count))
        self.run("regenerate --only stack/ru", "430 authors", self.corpora, "-o", "RUN")
        timed("models", [*PROFILER, "models"])
        for name, call in API_CALLS.items():
            opening = "import sys, pan_profiler as pp; corpus = pp.load_corpus(sys.argv[1])"
            timed(
                f"API: {name}, 1,000 authors", [sys.executable, "-c", f"{opening}; {call}", sample]
            )

    def scale(self) -> None:
        bare = self.authors(24_000, table="bare.csv")
        self.run("predict", "24,000 in bare.csv", bare, "--table", self.work / "answers.csv")
        for words, count in (("predict", 100_000), ("train", 36_000)):
            source = self.authors(count)
            self.run(words, f"{count:,} authors", source, "-o", "RUN")
            shutil.rmtree(source)


def ratio(first: Timing, second: Timing, meaning: str) -> None:
    print(f"  {first.seconds / second.seconds:.2f} {meaning}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(Path(sys.argv[1]).resolve(), Path(folder))
        for part in sys.argv[2:] or ["peer", "release", "languages", "tables", "commands", "scale"]:
            getattr(benchmark, part)()
