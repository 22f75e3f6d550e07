"""How exact `shares` is, on populations of unseen authors whose true shares are known.

Usage: python benchmarks/shares.py CORPORA [LANG ...]

CORPORA is a folder with the corpora that CASES names. docs/shares.md explains the table.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import pan_profiler as pp
from pan_profiler.core.authors import Author, Documents, Profile
from pan_profiler.core.folds import shuffle_key
from pan_profiler.evaluation.shares.population import ShareEstimator
from pan_profiler.formats.loaded import Corpus
from pan_profiler.model.trained import Model

POPULATION, LABELLED, DRAWS = 500, 150, 20
TRUE_SHARES = np.linspace(0.1, 0.9, 9)
FIGURES = (
    *("counting's error", "widened", "error", "coverage", "width"),
    *("error, `-t`", "coverage, `-t`", "width, `-t`"),
)
SHORT_TEXT = 800  # In characters: about ten tweets.
LARGE_CORPUS, MOST_TESTED = 1_000, 2_000
# A split's populations share one model and one pool, and so its luck. Narrow intervals need more.
SEVERAL_SPLITS = (2, 3, 4)


@dataclass(frozen=True)
class Case:
    lang: str
    trained_on: Sequence[str]
    tested_on: Sequence[str]
    seeds: Sequence[int] = SEVERAL_SPLITS[:1]


CASES = (
    Case("en", ["pan17", "en-blogs"], ["pan17", "en-blogs", "pan19", "pan15"], SEVERAL_SPLITS),
    Case("en", ["pan17"], ["en-blogs"]),
    Case("en", ["en-blogs"], ["pan17"]),
    Case("es", ["pan17", "es-blogs"], ["pan17", "es-blogs", "pan15"], SEVERAL_SPLITS),
    Case("es", ["pan17"], ["es-blogs"]),
    Case("ar", ["pan17"], ["pan17"], SEVERAL_SPLITS),
    Case("pt", ["pt-deputies", "pt-parliament"], ["pt-reviews"]),
    Case("pt", ["pt-reviews", "pt-deputies", "pt-tweets"], ["pt-reviews", "pt-parliament"]),
    Case("ru", ["ru-letters", "ru-pictures"], ["ru-diaries"]),
    Case("ru", ["ru-diaries"], ["ru-letters", "ru-pictures"]),
)


@dataclass(frozen=True)
class Pool:
    """The authors from whom populations are drawn, as one model sees them."""

    authors: Sequence[Author]
    profiles: Sequence[Profile]
    word_counts: np.ndarray

    @classmethod
    def of(cls, model: Model, authors: Sequence[Author]) -> "Pool":
        texts = [author.documents for author in authors]
        parts = [texts[start : start + POPULATION] for start in range(0, len(texts), POPULATION)]
        word_counts = np.vstack([model.language.word_counts(part) for part in parts])
        return cls(authors, model.profile(texts), word_counts)


def halves(folder: Path, seed: int) -> tuple[Corpus, Sequence[Author]]:
    """The authors to train on, and those to test on. A small corpus only ever serves as one."""
    corpus = pp.load_corpus(folder)
    people = [author for author in corpus.authors if author.labels.get("type") != "bot"]
    people.sort(key=lambda author: shuffle_key(author.id, seed))
    if len(people) < LARGE_CORPUS:
        return corpus, people
    return replace(corpus, authors=people[::2]), people[1::2][:MOST_TESTED]


def shortened(documents: Documents) -> Documents:
    starts = np.cumsum([0, *map(len, documents)])[:-1]
    pairs = zip(documents, starts, strict=True)
    return [text[: max(SHORT_TEXT - start, 200)] for text, start in pairs if start < SHORT_TEXT]


def trials(estimator: ShareEstimator, pool: Pool, seed: int) -> Iterator[list[float]]:
    """For each population, the figures of one class. The classes take turns."""
    random = np.random.default_rng(seed)
    values = np.array([author.labels.get(estimator.label, "") for author in pool.authors])
    usable = np.isin(values, estimator.classes) & [not profile.note for profile in pool.profiles]
    classes = np.unique(values[usable])
    if len(classes) < 2:
        return
    for name in np.resize(classes, DRAWS):
        members, others = (
            np.flatnonzero(usable & side) for side in (values == name, values != name)
        )
        for true_share in TRUE_SHARES:
            size = round(true_share * POPULATION)
            # Authors are repeated only when there are too few.
            drawn = (
                np.resize(random.permutation(members), size),
                np.resize(random.permutation(others), POPULATION - size),
            )
            rows = random.permutation(np.concatenate(drawn))
            profiles = [pool.profiles[row] for row in rows]
            sample = [pool.authors[row].labels for row in rows[:LABELLED]]
            alone = estimator.from_model(profiles, pool.word_counts[np.unique(rows)])
            helped = estimator.from_sample(profiles, sample + [{}] * (POPULATION - LABELLED))
            figures = [abs(alone.classes[name].counted - true_share), bool(alone.note)]
            for share in (alone.classes[name], helped.classes[name]):
                covered = share.low <= true_share <= share.high
                figures += [abs(share.share - true_share), covered, share.high - share.low]
            yield figures


def measure(corpora: Path, case: Case, seed: int) -> Iterator[tuple[tuple[str, ...], np.ndarray]]:
    """One split's mean figures, for each corpus, label and length of text."""
    model = pp.train([halves(corpora / name / case.lang, seed)[0] for name in case.trained_on])
    for name in case.tested_on:
        whole = halves(corpora / name / case.lang, seed)[1]
        short = [replace(author, documents=shortened(author.documents)) for author in whole]
        for length, authors in (("whole", whole), ("short", short)):
            pool = Pool.of(model, authors)
            for label in model.priors:
                if figures := list(trials(ShareEstimator(model, label), pool, seed)):
                    yield (name, label, length), np.mean(figures, axis=0)


def table_rows(corpora: Path, case: Case) -> Iterator[list[str]]:
    splits = [dict(measure(corpora, case, seed)) for seed in case.seeds]
    for key in splits[0]:
        figures = np.array([split[key] for split in splits])
        cells = [f"{mean:.3f}".lstrip("0") for mean in figures.mean(axis=0)]
        coverage = FIGURES.index("coverage")
        if np.ptp(figures[:, coverage]):
            cells[coverage] += f" ({figures[:, coverage].min():.2f})".replace("(0", "(")
        yield [case.lang, " + ".join(case.trained_on), *key, *cells]


def main(corpora: str, *langs: str) -> None:
    header = ["lang", "trained on", "tested on", "label", "text", *FIGURES]
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for case in CASES:
        if case.lang in langs or not langs:
            for row in table_rows(Path(corpora), case):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
