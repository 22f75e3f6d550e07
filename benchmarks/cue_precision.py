"""How often each cue rule fires and is right: `cue_precision.py CORPUS [CORPUS ...]`.

An author counts once for a rule, by the majority of its cues in their own words. Coverage is the
share of authors for whom there is such a majority, and precision the share of those for whom it
names the true class. The output is a Markdown table.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pan_profiler as pp
from pan_profiler.text.cleaning import Cleaning, clean
from pan_profiler.text.cues import FINDERS, find_cues

ALL_RULES = ("", "all rules")


def verdicts(authors: Sequence[pp.Author], label: str) -> dict[tuple[str, str], list[bool]]:
    """By kind and rule: for each author whom it decides, whether it is right."""
    outcomes = defaultdict(list)
    for author in authors:
        own_text = clean(author.documents, author.lang, Cleaning(fold_partners=True)).own_text
        margins: Counter[tuple[str, str]] = Counter()
        for cue in find_cues(author.lang, label, own_text):
            vote = 1 if cue.value == author.labels[label] else -1
            margins[cue.kind.name.lower(), cue.rule] += vote
            margins[ALL_RULES] += vote
        for rule, margin in margins.items():
            if margin:
                outcomes[rule].append(margin > 0)
    return outcomes


def table_rows(path: Path) -> Iterator[tuple[str, ...]]:
    corpus = pp.load_corpus(path)
    for (lang, label), finder in FINDERS.items():
        authors = [
            author
            for author in corpus.authors
            if author.lang == lang and author.labels.get(label) in finder.classes
        ]
        for (kind, rule), right in sorted(verdicts(authors, label).items()):
            coverage, precision = len(right) / len(authors), sum(right) / len(right)
            figures = (str(len(right)), f"{coverage:.3f}", f"{precision:.2f}")
            yield (path.name, f"{lang} {label}", rule, kind, *figures)


if __name__ == "__main__":
    print("| corpus | label | rule | kind | authors | coverage | precision |")
    print("|---|---|---|---|---|---|---|")
    for argument in sys.argv[1:]:
        for row in table_rows(Path(argument)):
            print(f"| {' | '.join(row)} |")
