"""Which authors are held out from the base learners, and their scores gathered by text length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.systems.base import TrainingSet
from pan_profiler.systems.stack.calibration import HeldOut
from pan_profiler.systems.stack.ensemble import Ensemble
from pan_profiler.systems.stack.meta_learner import meta_features
from pan_profiler.systems.stack.views import View
from pan_profiler.systems.targets import Target

_ENOUGH_HELD_OUT = 7_000
_ENOUGH_FOR_A_LENGTH = 30
# Whole texts count once they are well past the longest excerpt. They stand for every length from
# that of the shorter ones among them.
_WHOLE_TEXT_FACTOR, _WHOLE_TEXT_QUANTILE = 1.5, 0.2
_LEAST_LENGTH_STEP = 1.2


@dataclass(frozen=True)
class Split:
    """Masks of the authors to learn from, and of those to score."""

    seen: np.ndarray
    held_out: np.ndarray
    corpus_left_out: bool


class HeldOutStore:
    """Gathers the base learners' scores of each split's held-out authors, block by block."""

    def __init__(
        self, splits: Sequence[Split], views: Sequence[View], blocks: Sequence[str]
    ) -> None:
        self.splits, self.views, self.blocks = splits, views, blocks
        # By split, view and block, and then by label and learner.
        self._scores: dict[tuple[int, int, str], dict[str, list[np.ndarray]]] = {}

    def add(
        self, split_index: int, learners: Ensemble, block: str, matrices: Sequence[sparse.csr_array]
    ) -> None:
        """Score a split with its learners of one block, given that block's matrix for each view."""
        for view_index, matrix in enumerate(matrices):
            held_out = matrix[self._rows(split_index, view_index)]
            self._scores[split_index, view_index, block] = learners.score({block: held_out})

    def by_length(self, target: Target) -> Iterator[tuple[int, HeldOut]]:
        """The length and scores of each view that has enough texts longer than the last one's."""
        split_indices = self._telling_splits(target)
        enough, previous = min(_ENOUGH_FOR_A_LENGTH, target.known.sum() / 4), -1
        for view_index, view in enumerate(self.views):
            held_out = self._gather(target, split_indices, view_index)
            is_whole = view is self.views[-1]
            if is_whole:
                held_out = held_out[held_out.lengths > _WHOLE_TEXT_FACTOR * previous]
            authors = np.count_nonzero(~held_out.corpus_left_out)
            if view_index and (authors < enough or not held_out.target.has_every_class):
                continue
            length = int(np.quantile(held_out.lengths, _WHOLE_TEXT_QUANTILE if is_whole else 0.5))
            if length > _LEAST_LENGTH_STEP * previous:
                previous = length
                yield length, held_out

    def _rows(self, split_index: int, view_index: int) -> np.ndarray:
        return np.flatnonzero(self.splits[split_index].held_out[self.views[view_index].mask])

    def _telling_splits(self, target: Target) -> list[int]:
        """Learners that never met a class say nothing of how the final ones behave."""
        indices = list(range(len(self.splits)))
        telling = [i for i in indices if target.only(self.splits[i].seen).has_every_class]
        has_authors = any(target.known[self.splits[i].held_out].any() for i in telling)
        return telling if has_authors else indices

    def _gather(self, target: Target, split_indices: list[int], view_index: int) -> HeldOut:
        view, features, left_out, rows = self.views[view_index], [], [], []
        for index in split_indices:
            by_block = [self._scores[index, view_index, block] for block in self.blocks]
            scores = [columns for by_label in by_block for columns in by_label[target.label]]
            features.append(meta_features(scores, len(target.classes)))
            rows.append(self._rows(index, view_index))
            left_out.append(np.full(len(rows[-1]), self.splits[index].corpus_left_out))
        view_rows = np.concatenate(rows)
        authors = np.flatnonzero(view.mask)[view_rows]
        held_out = HeldOut(
            np.concatenate(features),
            view.features.style[view_rows],
            view.features.lengths[view_rows],
            self.views[-1].features.lengths[authors],
            target[authors],
            np.concatenate(left_out),
        )
        return held_out[held_out.target.known]


def make_splits(
    training: TrainingSet, groups: Sequence[str], folds: int, seed: int, by_corpus: bool
) -> list[Split]:
    """Folds of these groups of authors and, of several corpora, each left out whole.

    The latter show how far the base learners can be trusted in another genre.
    """
    persons, corpora = np.array(training.persons), training.corpora

    def split(left_out: np.ndarray, scored: np.ndarray, whole_corpus: bool) -> Split:
        seen = ~np.isin(persons, persons[left_out])
        # Where every id is in every corpus, the ids may well be row numbers.
        return Split(
            seen if seen.any() or not whole_corpus else ~left_out, left_out & scored, whole_corpus
        )

    fold_of = stratified_group_folds(groups, training.strata, folds, seed)
    used_folds = np.unique(fold_of)[: int(np.ceil(_ENOUGH_HELD_OUT * folds / len(persons)))]
    scored = np.isin(fold_of, used_folds)
    splits = [split(fold_of == fold, scored, whole_corpus=False) for fold in used_folds]
    if by_corpus and training.is_mixture:
        splits += [split(corpora == corpus, scored, True) for corpus in np.unique(corpora)]
    return splits
