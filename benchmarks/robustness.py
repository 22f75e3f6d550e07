"""`stack` against `ngram` on text unlike that of training: shorter, longer, plainer and older.

    python benchmarks/robustness.py CORPORA [LANG ...] > scores.tsv
    python benchmarks/plot.py scores.tsv docs/text-amount.svg

CORPORA holds `pan17` and `pan15`. Both systems are trained on 80% of a language's PAN 2017 authors.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import regex

import pan_profiler as pp
from pan_profiler.evaluation.answers import Answer
from pan_profiler.evaluation.measures import accuracies
from pan_profiler.experiments.splits import holdout

TWEET_HABITS = regex.compile(r"https?://\S*|[@#]\w+|\bRT\b|[\p{So}\p{Sk}\ufe0f\u200d]")


def excerpts(authors: list[pp.Author], tweets: int) -> list[pp.Author]:
    """Up to ten excerpts of each author that do not overlap, which steadies the estimate."""
    starts = range(0, 101 - tweets, max(tweets, 10))
    return [
        replace(a, documents=a.documents[start : start + tweets])
        for a in authors
        for start in starts
    ]


def pooled(authors: list[pp.Author]) -> list[pp.Author]:
    """Authors of 1,000 tweets, each made of ten people who have the same labels."""
    draw, made = random.Random(0), []
    for author in draw.sample(authors, 200):
        alike = draw.sample([other for other in authors if other.labels == author.labels], 10)
        made.append(replace(author, documents=[d for other in alike for d in other.documents]))
    return made


def as_blog(author: pp.Author) -> pp.Author:
    """One HTML document, with no link, mention, hashtag or emoji."""
    paragraphs = (f"<p>{TWEET_HABITS.sub('', tweet)}</p>" for tweet in author.documents)
    return replace(author, documents=[f'<div class="post">{"".join(paragraphs)}</div>'])


def main(corpora: Path, lang: str) -> None:
    corpus = pp.load_corpus(corpora / "pan17" / lang)
    (split,) = holdout(corpus.authors, corpus.task, seed=0)
    train, test = ([corpus.authors[row] for row in rows] for rows in (split.train, split.test))
    tests = {str(tweets): excerpts(test, tweets) for tweets in (1, 3, 10, 30, 100)}
    tests |= {"1000": pooled(test), "blog": [as_blog(author) for author in test]}
    if (corpora / "pan15" / lang).is_dir():
        tests["pan15"] = list(pp.load_corpus(corpora / "pan15" / lang, labels=["gender"]).authors)
    for system in ("stack", "ngram"):
        model = pp.train(replace(corpus, authors=train), system, jobs=1)
        for name, authors in tests.items():
            profiles = model.profile([author.documents for author in authors])
            answers = [
                Answer(author.id, author.labels, profile.labels, {})
                for author, profile in zip(authors, profiles, strict=True)
            ]
            for label, scores in accuracies(answers, corpus.task).items():
                print(lang, system, name, label, f"{scores.accuracy:.4f}", sep="\t", flush=True)


if __name__ == "__main__":
    for language in sys.argv[2:] or ["en", "es", "ar"]:
        main(Path(sys.argv[1]), language)
