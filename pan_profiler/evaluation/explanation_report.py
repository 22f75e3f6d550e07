"""The HTML report of `explain`: a bar chart of effects for each class or answer."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from pan_profiler.evaluation.pages import render
from pan_profiler.model.corpus_explanation import CorpusExplanation
from pan_profiler.model.explanation import Explanation


class _Bar(NamedTuple):
    text: str
    kind: str
    effect: float
    use: str


def corpus_report(explanation: CorpusExplanation) -> str:
    sections: dict[str, dict[str, list[_Bar]]] = {}
    for lang, part in explanation.languages.items():
        for (label, value), items in groupby(part.evidence, lambda item: (item.label, item.value)):
            bars = [_Bar(item.text, item.kind, item.effect, f"{item.share:.0%}") for item in items]
            sections.setdefault(f"{lang}: {label}", {})[value] = bars
    facts = {
        lang: f"{part.system}, {part.authors} authors, effects in {part.unit}"
        for lang, part in explanation.languages.items()
    }
    meaning = "what a class's score loses when that word is deleted, as a mean over all authors"
    return _page(facts, sections, "used by", meaning)


def author_report(explanation: Explanation, facts: Mapping[str, str]) -> str:
    sections = {
        label: {
            explanation.profile.labels[label]: [
                _Bar(item.text, item.kind, item.effect, str(item.occurrences)) for item in items
            ]
        }
        for label, items in explanation.evidence.items()
        if items
    }
    if explanation.profile.note:
        facts = {**facts, "not explained": explanation.profile.note}
    return _page(
        facts, sections, "count", "what the answer's score loses when that text is deleted"
    )


def _page(
    facts: Mapping[str, str],
    sections: Mapping[str, Mapping[str, list[_Bar]]],
    use_heading: str,
    meaning: str,
) -> str:
    longest = {
        title: max(abs(bar.effect) for bars in charts.values() for bar in bars)
        for title, charts in sections.items()
    }
    context = {"sections": sections, "longest": longest, "use_heading": use_heading}
    return render("explain.html", facts, meaning=meaning, **context)
