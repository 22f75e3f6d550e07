"""`stack` against `ngram` on text unlike that of training: shorter, longer, plainer and older.

    python benchmarks/robustness.py CORPORA [LANG ...]

CORPORA holds `pan17` and `pan15`. Both systems are trained on 80% of a language's PAN 2017 authors.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import regex

import pan_profiler as pp
from pan_profiler.evaluation.measures import Answer, accuracies
from pan_profiler.evaluation.splits import holdout

TWEET_HABITS = regex.compile(r"https?://\S*|[@#]\w+|\bRT\b|[\p{So}\p{Sk}\ufe0f\u200d]")


def pooled(authors: list[pp.Author]) -> list[pp.Author]:
    """Authors of 1,000 tweets, each made of ten people who have the same labels."""
    draw, made = random.Random(0), []
    for author in draw.sample(authors, 300):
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
    tests = {
        "100 tweets": test,
        "10 tweets": [replace(author, documents=author.documents[:10]) for author in test],
        "1,000 tweets": pooled(test),
        "as a blog": [as_blog(author) for author in test],
    }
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
            scores = (
                f"{label} {own.accuracy:.3f} ({own.interval[0]:.3f}-{own.interval[1]:.3f})"
                for label, own in accuracies(answers, corpus.task).items()
            )
            female = sum(p.labels["gender"] == "female" for p in profiles) / len(profiles)
            print(lang, system, name, *scores, f"female {female:.2f}", sep="\t", flush=True)


if __name__ == "__main__":
    for language in sys.argv[2:] or ["en", "es", "ar"]:
        main(Path(sys.argv[1]), language)
