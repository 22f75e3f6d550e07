"""Every speed figure in the docs, as whole processes in one run.

    python benchmarks/speed.py CORPORA [peer] [scale] [commands]

CORPORA holds `pan17` and the stand-in corpora. All three parts take about 12 minutes and 3 GB of
temporary space. Linux only: it pins processes to cores and reads their peak memory.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

PROFILER = [sys.executable, "-m", "pan_profiler"]
PEER = [sys.executable, Path(__file__).with_name("peer.py")]
# A child starts with its parent's peak memory, so the corpora are made in a process of their own.
RECOMBINE = [sys.executable, Path(__file__).with_name("recombine.py")]
API_CALLS = {
    "profile, a call for each": "[pp.profile(texts) for texts in corpus.texts]",
    "Model.profile, one call": "pp.load_model('en').profile(corpus.texts)",
    "train": "pp.train(corpus)",
}


def timed(name: str, command: Sequence[object], repeats: int = 1, cores: int = 2) -> float:
    """Print the median time and the largest process's memory. RUN stands for a fresh folder."""
    allowed, times, peak = sorted(os.sched_getaffinity(0))[:cores], [], 0
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as run, tempfile.TemporaryFile() as log:
            words = [run if word == "RUN" else str(word) for word in command]
            start = time.perf_counter()
            child = subprocess.Popen(
                words, stdout=log, stderr=log, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
            )
            _, status, usage = os.wait4(child.pid, 0)
            times.append(time.perf_counter() - start)
            peak = max(peak, usage.ru_maxrss)
            if status:
                log.seek(0)
                raise SystemExit(f"{name} failed:\n{log.read().decode()}")
    print(f"{name:<56}{statistics.median(times):8.2f} s{peak / 1024:8.0f} MB", flush=True)
    return statistics.median(times)


def recombined(source: Path, folder: Path, authors: int, documents: int = 100) -> Path:
    subprocess.run([*RECOMBINE, source, folder, str(authors), str(documents)], check=True)
    return folder


def against_peer(corpora: Path, work: Path) -> None:
    english, peer, ours = corpora / "pan17/en", work / "peer.joblib", work / "models"
    test = recombined(english, work / "test/en", 2_400)
    theirs = timed("peer: train, 3,600 authors", [*PEER, "train", english, peer])
    own = timed("train, 3,600 authors", [*PROFILER, "train", "-i", english, "-o", ours])
    print(f"  {theirs / own:.1f} times faster")
    predict = [*PROFILER, "predict", "-m", ours, "-o", "RUN", "-i"]
    for cores in (2, 1):
        name = f"predict, 2,400 authors, {cores} core(s)"
        theirs = timed(f"peer: {name}", [*PEER, "predict", test, peer, "RUN"], cores=cores)
        print(f"  {theirs / timed(name, [*predict, test], 5, cores):.1f} times faster")
    imports = [sys.executable, "-c", "import sklearn.svm, sklearn.feature_extraction.text"]
    theirs = timed("peer: import scikit-learn", imports, 5)
    own = timed("predict, one author", [*predict, min(test.glob("*.xml"))], 5)
    print(f"  {own / theirs:.2f} of the time")


def at_scale(corpora: Path, work: Path) -> None:
    def run(command: str, authors: int) -> float:
        source = recombined(corpora / "pan17/en", work / "large/en", authors)
        words = [*PROFILER, command, "-i", source, "-o", "RUN"]
        seconds = timed(f"{command}, {authors:,} recombined authors", words)
        shutil.rmtree(source)
        return seconds

    for command, small, large in (("predict", 2_400, 100_000), ("train", 3_600, 36_000)):
        before, after = run(command, small), run(command, large)
        print(f"  {after / before:.1f} times the time, for {large / small:.1f} times the authors")


def other_commands(corpora: Path, work: Path) -> None:
    def run(words: str, shape: str, source: Path, *more: object) -> None:
        timed(f"{words}, {shape}", [*PROFILER, *words.split(), "-i", source, *more])

    sources = {lang: corpora / "pan17" / lang for lang in ("en", "es", "ar")}
    sources |= {"pt": corpora / "pt-deputies/pt", "ru": corpora / "ru-letters/ru"}
    for lang, source in sources.items():
        test = recombined(source, work / "sample" / lang, 1_000, 10 if lang == "ru" else 100)
        for system in ("stack", "cic" if lang == "ru" else "insa"):
            run(f"predict --system {system}", f"1,000 {lang}", test, "-o", "RUN")
    sample, models, answers = work / "sample/en", work / "models", work / "run"
    long = recombined(sources["en"], work / "long/en", 1, 40_000)
    many = recombined(sources["en"], work / "many/en", 10_000, 1)
    for shape, test in (("one author of 40,000 tweets", long), ("10,000 of one tweet", many)):
        for system in ("stack", "insa"):
            run(f"predict --system {system}", shape, test, "-o", "RUN")
    table = recombined(sources["en"], work / "table/en.csv", 1_000)
    run("predict", "1,000 en in a CSV file", table, "--table", work / "answers.csv")
    for system in ("stack", "insa", "insa-successive", "ngram", "ldr"):
        run(f"train --system {system}", "1,000 en", sample, "-o", models)
    run("train --system cic", "1,000 ru", work / "sample/ru", "-o", "RUN")
    run("train", "1,000 ru", work / "sample/ru", "-o", "RUN")
    run("train", "10,000 of one tweet", many, "-o", "RUN")
    for system in ("insa-successive", "ngram", "ldr"):
        run(f"predict --system {system}", "1,000 en", sample, "-m", models, "-o", answers)
    run("evaluate", "1,000 en", answers, "-t", sample)
    run("compare --folds 4", "1,000 en", sample)
    grid = Path(__file__).parents[1] / "examples/grid.toml"
    run("search --folds 2 --sample 120", "the example grid", sample, "--grid", grid, "-o", "RUN")
    run("stats", "1,000 en", sample)
    run("explain", "one author", min(sample.glob("*.xml")))
    run("explain", "one author of 40,000 tweets", long / "0.xml")
    timed("models", [*PROFILER, "models"])
    for name, code in API_CALLS.items():
        opening = "import sys, pan_profiler as pp; corpus = pp.load_corpus(sys.argv[1])"
        timed(f"API: {name}, 1,000 en", [sys.executable, "-c", f"{opening}; {code}", sample])


if __name__ == "__main__":
    parts = {"peer": against_peer, "scale": at_scale, "commands": other_commands}
    for part in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](Path(sys.argv[1]), Path(folder))
