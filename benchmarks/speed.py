"""Every speed figure in the docs, as whole processes in one run.

    python benchmarks/speed.py CORPORA [peer] [scale] [commands]

CORPORA holds `pan17` and the stand-in corpora. All three parts take about 25 minutes and 3 GB of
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
    print(f"{name:<52}{statistics.median(times):8.2f} s{peak / 1024:8.0f} MB", flush=True)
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
        print(f"  {theirs / timed(name, [*predict, test], 3, cores):.1f} times faster")
    imports = [sys.executable, "-c", "import sklearn.svm, sklearn.feature_extraction.text"]
    theirs = timed("peer: import scikit-learn", imports, 5)
    own = timed("predict, one author", [*predict, min(test.glob("*.xml"))], 5)
    print(f"  {own / theirs:.2f} of the time")


def at_scale(corpora: Path, work: Path) -> None:
    for command, authors in (("predict", 100_000), ("train", 36_000)):
        source = recombined(corpora / "pan17/en", work / "large/en", authors)
        timed(f"{command}, {authors:,} authors", [*PROFILER, command, "-i", source, "-o", "RUN"])
        shutil.rmtree(source)


def other_commands(corpora: Path, work: Path) -> None:
    def run(name: str, *words: object) -> None:
        timed(name, [*PROFILER, *words])

    sources = {lang: corpora / "pan17" / lang for lang in ("en", "es", "ar")}
    sources |= {"pt": corpora / "pt-deputies/pt", "ru": corpora / "ru-letters/ru"}
    shapes = {
        "one author of 40,000 tweets": (1, 40_000),
        "10,000 authors of one tweet": (10_000, 1),
    }
    for lang, source in sources.items():
        test = recombined(source, work / "sample" / lang, 1_000, 10 if lang == "ru" else 100)
        for system in ("stack", "cic" if lang == "ru" else "insa"):
            run(
                f"predict {system} {lang}, 1,000 authors",
                "predict",
                "-i",
                test,
                "-o",
                "RUN",
                "--system",
                system,
            )
    for name, shape in shapes.items():
        test = recombined(sources["en"], work / name / "en", *shape)
        for system in ("stack", "insa"):
            run(f"predict {system}, {name}", "predict", "-i", test, "-o", "RUN", "--system", system)
    sample = work / "sample/en"
    for system in ("stack", "insa", "ngram", "ldr"):
        run(
            f"train {system}, 1,000 authors",
            "train",
            "-i",
            sample,
            "-o",
            work / "m",
            "--system",
            system,
        )
    run(
        "train cic, 1,000 authors",
        "train",
        "-i",
        work / "sample/ru",
        "-o",
        "RUN",
        "--system",
        "cic",
    )
    for system in ("ngram", "ldr"):
        run(
            f"predict {system}, 1,000 authors",
            "predict",
            "-i",
            sample,
            "-m",
            work / "m",
            "-o",
            work / "run",
            "--system",
            system,
        )
    run("evaluate, 1,000 authors", "evaluate", "-i", work / "run", "-t", sample)
    run("compare stack, 1,000 authors, 4 folds", "compare", "-i", sample, "--folds", 4)
    run("explain, one author", "explain", "-i", min(sample.glob("*.xml")))
    run("models", "models")
    calls = (
        "import sys, pan_profiler as p; [p.profile(t) for t in p.load_corpus(sys.argv[1]).texts]"
    )
    timed("API: profile, called 1,000 times", [sys.executable, "-c", calls, sample])


if __name__ == "__main__":
    parts = {"peer": against_peer, "scale": at_scale, "commands": other_commands}
    for part in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](Path(sys.argv[1]), Path(folder))
