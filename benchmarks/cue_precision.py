"""How often the cues fire and are right: `cue_precision.py CORPUS [CORPUS ...]`.

A rule decides an author by the majority of its cues in their own words. Coverage is the share of
authors who are decided, and precision the share of those who get their true class. The output is
two Markdown tables: all rules together on each corpus, and each rule on all corpora together.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pan_profiler as pp
from pan_profiler.evaluation.markup import format_table
from pan_profiler.text.cleaning import Cleaning, clean
from pan_profiler.text.cues import FINDERS, find_cues
from pan_profiler.text.cues.cue import Kind

FIGURES = ("decided", "coverage", "precision")
# By kind and name, how many more of a rule's cues show an author's true class than another.
Margins = Counter[tuple[Kind, str]]


def margins_of(author: pp.Author, label: str) -> Margins:
    own_text = clean(author.documents, author.lang, Cleaning(fold_partners=True)).own_text
    margins: Margins = Counter()
    for cue in find_cues(author.lang, label, own_text):
        margins[cue.kind, cue.rule] += 1 if cue.value == author.labels[label] else -1
    return margins


def measured(path: Path) -> Iterator[tuple[str, list[Margins]]]:
    """Each language and label of a corpus that has cues, with its authors' margins."""
    corpus = pp.load_corpus(path)
    for (lang, label), finder in FINDERS.items():
        authors = [
            margins_of(author, label)
            for author in corpus.authors
            if author.lang == lang and author.labels.get(label) in finder.classes
        ]
        if authors:
            yield f"{lang} {label}", authors


def figures(margins: Sequence[int]) -> tuple[str, str, str]:
    right = [margin > 0 for margin in margins if margin]
    precision = f"{sum(right) / len(right):.2f}" if right else ""
    return str(len(right)), f"{len(right) / len(margins):.3f}", precision


def main(paths: Sequence[Path]) -> None:
    by_corpus, by_rule = [], []
    pooled: dict[str, list[Margins]] = defaultdict(list)
    for path in paths:
        for label, authors in measured(path):
            by_corpus.append((path.name, label, *figures([rules.total() for rules in authors])))
            pooled[label] += authors
    for label, authors in sorted(pooled.items()):
        for kind, name in sorted(set().union(*authors)):
            margins = [rules[kind, name] for rules in authors]
            by_rule.append((label, name, kind.name.lower(), *figures(margins)))
    print(format_table(("corpus", "label", *FIGURES), by_corpus, "markdown"), end="\n\n")
    print(format_table(("label", "rule", "kind", *FIGURES), by_rule, "markdown"))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
