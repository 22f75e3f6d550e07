"""How `stack` is trained: experts on all authors, combiners on authors that experts never saw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_profiler.core.errors import UsageError
from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.core.parallel import thread_map
from pan_profiler.systems.base import (
    Recipe,
    Scores,
    Target,
    TrainingSet,
    require_positive,
    require_sizes,
)
from pan_profiler.systems.stack.blocks import fit_blocks
from pan_profiler.systems.stack.combiner import Combiner, fit_combiner
from pan_profiler.systems.stack.predictor import Panel, Stack
from pan_profiler.text.cleaning import prose
from pan_profiler.text.cues import has_cues

_EXCERPT_LENGTHS = (80, 250, 800, 2_500)  # In characters: about 1, 3, 10 and 30 tweets.
_ENOUGH_HELD_OUT = 5_000
_SHORTEST_PIECE = 8_000
# By kind. Cues start out trusted, so that they count in genres that training lacks.
_CUE_TRUST = (6.0, 3.0, 2.5)


@dataclass(frozen=True)
class StackRecipe(Recipe):
    character_sizes: tuple[int, ...] = (4,)
    min_df: int = 2
    cues: bool = True
    folds: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        require_sizes(self, "character_sizes")
        require_positive(self, "min_df")
        if self.folds < 2:
            raise UsageError("folds must be 2 or more")

    def fit(self, training: TrainingSet) -> Stack:
        texts = [prose(documents) for documents in training.authors]
        splits = self._splits(training)
        panel, *fold_panels = self._panels(training, texts, [seen for seen, _ in splits])
        # Whole texts stand for every length from that of the shorter ones among them.
        whole = int(np.quantile([len(text) for text in texts], 0.1))
        cuts = [length for length in _EXCERPT_LENGTHS if 1.5 * length < whole]

        def fit_length(cut: int | None) -> dict[str, Combiner]:
            shown = texts if cut is None else _excerpts(texts, cut, self.seed)
            evidence = [
                own.evidence([shown[row] for row in unseen])
                for own, (_, unseen) in zip(fold_panels, splits, strict=True)
            ]
            return {
                label: _combiner(label, target, panel, splits, evidence)
                for label, target in training.targets.items()
            }

        # The whole texts take longest, so they start first.
        fitted = thread_map(fit_length, [None, *reversed(cuts)], training.jobs)[::-1]
        combiners = {label: tuple(own[label] for own in fitted) for label in training.targets}
        return Stack(panel, (*cuts, whole), combiners)

    def _splits(self, training: TrainingSet) -> list[tuple[np.ndarray, np.ndarray]]:
        """Pairs of a mask of the authors to learn from and the rows of those to be scored.

        With several corpora each is also left out whole, so that the combiner learns how far
        the experts can be trusted in another genre.
        """
        corpora, ids = training.corpora, np.array(training.ids)
        folds = stratified_group_folds(training.ids, training.strata, self.folds, self.seed)
        needed = int(np.ceil(_ENOUGH_HELD_OUT * self.folds / len(ids)))
        held_out = [folds == fold for fold in np.unique(folds)[:needed]]
        if corpora.any():
            held_out += [corpora == corpus for corpus in np.unique(corpora)]
        return [(~np.isin(ids, ids[mask]), np.flatnonzero(mask)) for mask in held_out]

    def _panels(
        self, training: TrainingSet, texts: Sequence[str], masks: Sequence[np.ndarray]
    ) -> list[Panel]:
        """The panel of all authors, then one for each mask. They share terms, but no truth."""
        views = [training.targets]
        views += [{label: t.only(mask) for label, t in training.targets.items()} for mask in masks]
        blocks = fit_blocks(texts, views, self.character_sizes, self.min_df, training.jobs)
        cued = {
            label: target.classes
            for label, target in training.targets.items()
            if self.cues and has_cues(training.lang, label, target.classes)
        }
        piece = max(int(np.quantile([len(text) for text in texts], 0.75)), _SHORTEST_PIECE)
        return [Panel(self.character_sizes, own, piece, training.lang, cued) for own in blocks]


def _combiner(
    label: str,
    target: Target,
    panel: Panel,
    splits: Sequence[tuple[np.ndarray, np.ndarray]],
    evidence: Sequence[Scores],
) -> Combiner:
    # Experts that never met a class say nothing of how the final ones behave.
    sound = [i for i, (seen, _) in enumerate(splits) if target.only(seen).complete]
    if not any(target.known[splits[i][1]].any() for i in sound):
        sound = list(range(len(splits)))
    held_out = target[np.concatenate([splits[i][1] for i in sound])]
    scores = np.concatenate([evidence[i][label] for i in sound])
    expected = np.full(scores.shape[2], np.nan)
    if label in panel.cued:
        expected[-len(_CUE_TRUST) :] = _CUE_TRUST
    return fit_combiner(scores[held_out.known], held_out[held_out.known], expected)


def _excerpts(texts: Sequence[str], length: int, seed: int) -> list[str]:
    """From each text, about `length` characters from the start of a word to the end of one."""
    excerpts = []
    for text, share in zip(texts, np.random.RandomState(seed).rand(len(texts)), strict=True):
        start = int(share * max(len(text) - length, 0))
        start = text.rfind(" ", max(start - 20, 0), start) + 1 or start
        end = text.find(" ", start + length, start + length + 20)
        excerpts.append(text[start : end if end > 0 else start + length])
    return excerpts
