"""How `stack` is trained: base learners on all authors, meta-learners on authors held out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
from pan_profiler.systems.stack.samples import Sample, Sampler
from pan_profiler.systems.stack.splits import Split, held_out_by_length, make_splits
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.systems.targets import Target

_SHORTEST_PIECE = 8_000


@dataclass(frozen=True)
class StackTrainer:
    sampler: Sampler
    max_terms: Mapping[str, int]
    min_df: int
    learners: Sequence[BaseLearner]
    meta: MetaRecipe
    folds: int
    families: int

    def fit(self, training: TrainingSet) -> Stack:
        seed = self.sampler.seed
        groups = families(training, self.families, seed) if self.families else training.persons
        splits = make_splits(training, groups, self.folds, seed, self.meta.hold_out_corpora)
        held_out = np.any([split.held_out for split in splits], axis=0)
        samples = self.sampler.sample(training.authors, held_out, training.jobs)

        # Block by block, so that only one block's matrices are in memory. All splits share the
        # terms, which depend on no label, and so can be solved together.
        terms: dict[str, Terms] = {}
        learners: dict[str, tuple[FittedLearner, ...]] = dict.fromkeys(training.targets, ())
        for block in [*self.max_terms, *self.sampler.extractor.dense_blocks]:
            if block in self.max_terms:
                terms[block], matrices = self._ngram_matrices(block, samples, training)
            else:
                matrices = [sparse.csr_array(sample.features.dense[block]) for sample in samples]
            fitted = self._fit_block(block, matrices, samples, splits, training)
            learners = {label: learners[label] + fitted.learners[label] for label in learners}
            del matrices
        if terms:
            require_features(sum(map(len, terms.values())))

        def calibrate(label: str) -> tuple[tuple[Calibration, ...], list[HeldOutScores]]:
            return self._calibrate(training.targets[label], learners[label], samples, splits)

        calibrations, scores = zip(
            *thread_map(calibrate, list(learners), training.jobs), strict=True
        )
        return Stack(
            self.sampler.extractor,
            terms,
            Ensemble(learners),
            piece_length=max(int(np.quantile(samples[-1].features.lengths, 0.75)), _SHORTEST_PIECE),
            calibrations=dict(zip(learners, calibrations, strict=True)),
            held_out=tuple(record for records in scores for record in records),
        )

    def _ngram_matrices(
        self, block: str, samples: Sequence[Sample], training: TrainingSet
    ) -> tuple[Terms, list[sparse.csr_array]]:
        """The block's terms, and each sample's matrix. This frees the samples' counts."""
        *excerpts, whole = (sample.features.ngrams for sample in samples)
        terms, matrix = learn_terms(
            whole.pop(block),
            "sublinear",
            self.min_df,
            limit=self.max_terms[block],
            text_weights=_say_in_vocabulary(training, samples[-1].features.lengths),
        )
        matrices = thread_map(
            lambda ngrams: terms.transform(ngrams.pop(block)), excerpts, training.jobs
        )
        return terms, [*matrices, matrix]

    def _fit_block(
        self,
        name: str,
        matrices: Sequence[sparse.csr_array],
        samples: Sequence[Sample],
        splits: Sequence[Split],
        training: TrainingSet,
    ) -> Ensemble:
        """The block's final learners. Those of each split score its held-out authors."""
        labels, everyone = list(training.targets), np.ones(len(training.authors), bool)
        masks = [everyone, *(split.seen for split in splits)]
        targets = [t.for_stacking().only(mask) for mask in masks for t in training.targets.values()]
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
            split = splits[index]
            for number, (sample, matrix) in enumerate(zip(samples, matrices, strict=True)):
                rows = np.flatnonzero(split.held_out[sample.mask])
                for label, scores in by_split[index].score({name: matrix[rows]}).items():
                    split.scores.setdefault((number, label), []).extend(scores)

        thread_map(score_held_out, range(len(splits)), training.jobs)
        return final

    def _calibrate(
        self,
        target: Target,
        learners: Sequence[FittedLearner],
        samples: Sequence[Sample],
        splits: Sequence[Split],
    ) -> tuple[tuple[Calibration, ...], list[HeldOutScores]]:
        if not learners:
            raise UsageError(f"no base learner that is switched on can learn {target.label}")
        initial_weights = [learner.initial_weight for learner in learners]
        calibrations = []
        scores: list[HeldOutScores] = []
        for length, held_out in held_out_by_length(target.for_stacking(), samples, splits):
            calibration = self.meta.fit(held_out, length, initial_weights)
            if target.classes:
                calibration = calibration.with_prior(np.log(target.prior))
                scores += held_out.probabilities(calibration)
            calibrations.append(calibration)
        return tuple(calibrations), scores


def _say_in_vocabulary(training: TrainingSet, lengths: np.ndarray) -> np.ndarray | None:
    """Authors' weights that give each corpus an equal say for each label that it has.

    Otherwise a large corpus would crowd out the rare terms of the others.
    """
    if not training.is_mixture:
        return None
    labels = np.sum([target.known for target in training.targets.values()], axis=0)
    return np.asarray(labels / np.bincount(training.corpora, lengths + 1)[training.corpora])
