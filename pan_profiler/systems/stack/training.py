"""How `stack` is trained: base learners on all authors, meta-learners on authors held out."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import thread_map
from pan_profiler.features.weighting import Terms, learn_terms
from pan_profiler.systems.base import HeldOutScores, TrainingSet, require_features
from pan_profiler.systems.stack.calibration import Calibration, MetaRecipe
from pan_profiler.systems.stack.ensemble import Ensemble
from pan_profiler.systems.stack.families import families
from pan_profiler.systems.stack.learners import BaseLearner, FittedLearner
from pan_profiler.systems.stack.predictor import Stack
from pan_profiler.systems.stack.splits import HeldOutStore, make_splits
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.systems.stack.views import View, ViewMaker
from pan_profiler.systems.targets import Target

_SHORTEST_PIECE = 8_000
_MOST_CHARACTERS_AT_ONCE = 100_000_000


@dataclass(frozen=True)
class StackTrainer:
    view_maker: ViewMaker
    max_terms: Mapping[str, int]
    min_df: int
    learners: Sequence[BaseLearner]
    meta: MetaRecipe
    folds: int
    families: int

    def fit(self, training: TrainingSet) -> Stack:
        seed = self.view_maker.seed
        groups = families(training, self.families, seed) if self.families else training.persons
        splits = make_splits(training, groups, self.folds, seed, self.meta.hold_out_corpora)
        held_out = np.any([split.held_out for split in splits], axis=0)
        views = self.view_maker.views(training.authors, held_out, training.jobs)

        blocks = [*self.max_terms, *self.view_maker.extractor.dense_blocks]
        store = HeldOutStore(splits, views, blocks)

        def fit_block(block: str) -> tuple[Terms | None, Ensemble]:
            # All splits share the terms, which depend on no label, so they are solved together.
            terms, matrices = self._matrices(block, views, training)
            return terms, self._fit_learners(block, matrices, store, training)

        # A large corpus goes block by block, so that only one block's matrices are in memory.
        is_large = views[-1].features.lengths.sum() > _MOST_CHARACTERS_AT_ONCE
        fitted = dict(
            zip(
                blocks, thread_map(fit_block, blocks, 1 if is_large else training.jobs), strict=True
            )
        )
        terms = {block: terms for block, (terms, _) in fitted.items() if terms is not None}
        learners = {
            label: tuple(chain.from_iterable(part.learners[label] for _, part in fitted.values()))
            for label in training.targets
        }
        if terms:
            require_features(sum(map(len, terms.values())))

        def calibrate(label: str) -> tuple[tuple[Calibration, ...], list[HeldOutScores]]:
            return self._calibrate(training.targets[label], learners[label], store)

        calibrations, scores = zip(
            *thread_map(calibrate, list(learners), training.jobs), strict=True
        )
        return Stack(
            self.view_maker.extractor,
            terms,
            Ensemble(learners),
            piece_length=max(int(np.quantile(views[-1].features.lengths, 0.75)), _SHORTEST_PIECE),
            calibrations=dict(zip(learners, calibrations, strict=True)),
            held_out=tuple(record for records in scores for record in records),
        )

    def _matrices(
        self, block: str, views: Sequence[View], training: TrainingSet
    ) -> tuple[Terms | None, list[sparse.csr_array]]:
        """The block's terms, if it has any, and each view's matrix. This frees the counts."""
        if block not in self.max_terms:
            return None, [sparse.csr_array(view.features.dense[block]) for view in views]
        *excerpts, whole = (view.features.ngrams for view in views)
        terms, matrix = learn_terms(
            deque(whole.pop(block)),
            "sublinear",
            self.min_df,
            limit=self.max_terms[block],
            text_weights=_vocabulary_weights(training, views[-1].features.lengths),
        )
        matrices = thread_map(
            lambda ngrams: terms.transform(ngrams.pop(block)), excerpts, training.jobs
        )
        return terms, [*matrices, matrix]

    def _fit_learners(
        self,
        name: str,
        matrices: Sequence[sparse.csr_array],
        store: HeldOutStore,
        training: TrainingSet,
    ) -> Ensemble:
        """The block's final learners. Those of each split score its held-out authors."""
        labels, everyone = list(training.targets), np.ones(len(training.authors), bool)
        # The targets are those of each label for the final learners, and then for each split.
        masks = [everyone, *(split.seen for split in store.splits)]
        whole_targets = [target.for_stacking() for target in training.targets.values()]
        targets = [target.only(mask) for mask in masks for target in whole_targets]
        block = TrainingBlock(name, training.lang, matrices[-1], targets, training.jobs)
        fitted: list[tuple[FittedLearner, ...]] = [()] * len(targets)
        for learner in self.learners:
            for index, result in learner.fit(block):
                fitted[index] += (result,)
        final, *by_split = (
            Ensemble(dict(zip(labels, fitted[start : start + len(labels)], strict=True)))
            for start in range(0, len(fitted), len(labels))
        )

        def score_held_out(index: int) -> None:
            store.add(index, by_split[index], name, matrices)

        thread_map(score_held_out, range(len(by_split)), training.jobs)
        return final

    def _calibrate(
        self,
        target: Target,
        learners: Sequence[FittedLearner],
        store: HeldOutStore,
    ) -> tuple[tuple[Calibration, ...], list[HeldOutScores]]:
        if not learners:
            raise UsageError(f"no base learner that is switched on can learn {target.label}")
        initial_weights = [learner.initial_weight for learner in learners]
        calibrations = []
        scores: list[HeldOutScores] = []
        for length, held_out in store.by_length(target.for_stacking()):
            calibration = self.meta.fit(held_out, length, initial_weights)
            if target.classes:
                calibration = calibration.with_prior(np.log(target.prior))
                scores += held_out.probabilities(calibration)
            calibrations.append(calibration)
        return tuple(calibrations), scores


def _vocabulary_weights(training: TrainingSet, lengths: np.ndarray) -> np.ndarray | None:
    """Authors' weights that give each corpus an equal say for each label that it has.

    Otherwise a large corpus would crowd out the rare terms of the others.
    """
    if not training.is_mixture:
        return None
    labels = np.sum([target.known for target in training.targets.values()], axis=0)
    return np.asarray(labels / np.bincount(training.corpora, lengths + 1)[training.corpora])
