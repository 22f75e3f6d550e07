"""How the shipped recipes of `stack` do in each genre, with and without it in training.

    python benchmarks/genres.py CORPORA [LANG ...]

Each language is trained as the manifest says. A corpus is scored by five folds of the mixture,
and again by a model that saw none of it. PAN 2015's authors, whom no shipped model has seen, are
scored by the shipped model. The output is a Markdown table.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import pan_profiler as pp
from pan_profiler.evaluation.answers import Answer
from pan_profiler.evaluation.measures import calibration_error
from pan_profiler.experiments.manifest import read_manifest
from pan_profiler.store.model_store import SHIPPED


def rows(answers: Sequence[Answer], corpus: str, test: str) -> Iterator[list[str]]:
    for label in sorted({label for answer in answers for label in answer.given}):
        rated = [answer for answer in answers if label in answer.truth]
        recalls = {}
        for value in sorted({answer.truth[label] for answer in rated}):
            given = [answer.given[label] for answer in rated if answer.truth[label] == value]
            recalls[value] = given.count(value) / len(given)
        if len(recalls) > 1:
            balanced = sum(recalls.values()) / len(recalls)
            each = ", ".join(f"{recall:.2f}" for recall in recalls.values())
            error = calibration_error(rated, label)
            yield [corpus, label, test, f"{balanced:.3f}", each, f"{error:.3f}"]


def language_rows(corpora: Path, lang: str) -> Iterator[list[str]]:
    models = read_manifest(SHIPPED / "manifest.toml").models
    (listed,) = [model for model in models if (model.system, model.lang) == ("stack", lang)]
    folders = [corpora / name / lang for name in listed.corpora]
    folded = pp.compare(folders, folds=5, settings=listed.recipe)
    answers = folded.results[0].answers
    for name in listed.corpora:
        tested = zip(answers, folded.folds, strict=True)
        of_corpus = [answer for answer, fold in tested if fold["corpus"] == f"{name}/{lang}"]
        yield from rows(of_corpus, f"{name}/{lang}", "folds")
    if len(folders) > 1:
        for result in pp.compare(folders, leave_out=True, folds=5, settings=listed.recipe).results:
            yield from rows(result.answers, result.test, "left out")
    if (older := corpora / "pan15" / lang).is_dir():
        answered = pp.predict(older).to_pandas()
        scored = pp.evaluate(answered, older, labels="gender")
        yield from rows(scored.results[0].answers, f"pan15/{lang}", "shipped model")


if __name__ == "__main__":
    print("| corpus | label | test | balanced accuracy | recalls | calibration error |")
    print("|---|---|---|---|---|---|")
    for language in sys.argv[2:] or ["en", "es", "pt", "ru"]:
        for row in sorted(language_rows(Path(sys.argv[1]), language)):
            print("| " + " | ".join(row) + " |", flush=True)
