"""Why a model answered as it did: what its score loses when a word or phrase is taken out.

Each effect is measured by scoring the text again without it, so it holds for every system, and
anyone can check it by deleting that word. A word takes its character n-grams and pairs with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import regex

from pan_profiler.core.authors import Documents, Profile, text_length
from pan_profiler.core.parallel import Workers
from pan_profiler.features.counting import batches
from pan_profiler.model.trained import Model
from pan_profiler.systems.base import Scores
from pan_profiler.text.cleaning import prose

# Links, tags and entities are matched whole, so that taking out a word never breaks one.
_TOKEN = regex.compile(
    r"(?P<markup>https?://\S*+|</?[A-Za-z][^<>]*+>|&#?\w++;)"
    r"|[\p{L}\p{N}_@#][\p{L}\p{M}\p{N}_@#]*+(?:['’]\p{L}++)?|(?=\S)\X"
)
_BUDGET = 30_000_000  # Characters scored in all: a longer text has fewer candidates tried.


@dataclass(frozen=True)
class Evidence:
    """`effect` is how far the score falls without `text`; a negative one speaks against."""

    text: str
    kind: str
    occurrences: int
    effect: float


@dataclass(frozen=True)
class Explanation:
    """A score is the log-odds of the answer against the rest where the system has probabilities.

    Otherwise it is the answer's margin over the next class, or for a number the number itself.
    `untried` counts the rarer words of a very long text, which are not measured.
    """

    profile: Profile
    scores: dict[str, float]
    evidence: dict[str, list[Evidence]]
    untried: int = 0


def explain(
    model: Model, documents: Documents, top: int, workers: Workers | None = None
) -> Explanation:
    profile = model.profile([documents])[0]
    if profile.note:
        return Explanation(profile, {}, {})
    text = _Text(documents)
    found = text.candidates(model)
    tried = found[: max(_BUDGET // (text_length(documents) + 1), 5)]
    tasks = list(batches([(), *(words for words, *_ in tried)], lambda _: text_length(documents)))
    parts = list((workers or Workers(1)).map(_score_without, (model, text), tasks))
    scores, evidence = {}, {}
    for label in model.priors:
        whole, *rest = _strength(model, profile, label, np.vstack([part[label] for part in parts]))
        items = [
            Evidence(" ".join(words), kind, times, float(whole - left))
            for (words, kind, times), left in zip(tried, rest, strict=True)
        ]
        scores[label] = float(whole)
        evidence[label] = sorted((e for e in items if e.effect), key=lambda e: -abs(e.effect))[:top]
    return Explanation(profile, scores, evidence, len(found) - len(tried))


class _Text:
    """An author's documents, with the places of each word and of each pair of words."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._places: dict[tuple[str, ...], list[tuple[int, int, int]]] = {}
        for row, document in enumerate(documents):
            found = [match for match in _TOKEN.finditer(document) if not match["markup"]]
            phrases = (p for p in pairwise(found) if document[p[0].end() : p[1].start()] == " ")
            for matches in (*((match,) for match in found), *phrases):
                words = tuple(match[0].lower() for match in matches)
                self._places.setdefault(words, []).append(
                    (row, matches[0].start(), matches[-1].end())
                )

    def candidates(self, model: Model) -> list[tuple[tuple[str, ...], str, int]]:
        """Every word and repeated phrase with its kind and count: cues, then the commonest."""
        cues = model.predictor.cue_words(self._documents)
        found = []
        for words, places in self._places.items():
            kind = "cue" if prose([" ".join(words)]) in cues else "phrase" if words[1:] else "word"
            if kind != "phrase" or len(places) > 1:
                found.append((words, kind, len(places)))
        return sorted(found, key=lambda item: (item[1] != "cue", -item[2]))

    def without(self, words: tuple[str, ...]) -> Documents:
        documents = list(self._documents)
        for row, own in groupby(self._places.get(words, []), key=lambda place: place[0]):
            edges = [0, *(edge for _, start, end in own for edge in (start, end)), None]
            documents[row] = "".join(
                documents[row][a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)
            )
        return documents


def _score_without(shared: tuple[Model, _Text], removals: Sequence[tuple[str, ...]]) -> Scores:
    model, text = shared
    return model.predictor.score([text.without(words) for words in removals])


def _strength(model: Model, profile: Profile, label: str, scores: np.ndarray) -> np.ndarray:
    classes = model.priors[label].classes
    if not classes:
        return scores[:, 0]
    place = classes.index(profile.labels[label])
    own, others = scores[:, place], np.delete(scores, place, axis=1)
    if model.predictor.probabilistic:
        return np.asarray(np.log(own + 1e-12) - np.log(others.sum(axis=1) + 1e-12))
    return np.asarray(own - others.max(axis=1))
