"""Which authors are held out from the base learners, and their scores gathered by text length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pan_profiler.core.folds import stratified_group_folds
from pan_profiler.systems.base import TrainingSet
from pan_profiler.systems.stack.calibration import HeldOut
from pan_profiler.systems.stack.meta_learner import meta_features
from pan_profiler.systems.stack.samples import Sample
from pan_profiler.systems.targets import Target

_ENOUGH_HELD_OUT = 7_000
_ENOUGH_FOR_A_LENGTH = 30


@dataclass(frozen=True)
class Split:
    """Masks of the authors to learn from and of those to score.

    `scores` gathers each base learner's scores of the latter, by sample and label.
    """

    seen: np.ndarray
    held_out: np.ndarray
    corpus_left_out: bool
    scores: dict[tuple[int, str], list[np.ndarray]] = field(default_factory=dict)


def make_splits(
    training: TrainingSet, groups: Sequence[str], folds: int, seed: int, by_corpus: bool
) -> list[Split]:
    """Folds of these groups of authors and, of several corpora, each left out whole.

    The latter show how far the base learners can be trusted in another genre.
    """
    persons, corpora = np.array(training.persons), training.corpora

    def split(left_out: np.ndarray, scored: np.ndarray, whole_corpus: bool) -> Split:
        return Split(~np.isin(persons, persons[left_out]), left_out & scored, whole_corpus)

    fold_of = stratified_group_folds(groups, training.strata, folds, seed)
    used_folds = np.unique(fold_of)[: int(np.ceil(_ENOUGH_HELD_OUT * folds / len(persons)))]
    scored = np.isin(fold_of, used_folds)
    splits = [split(fold_of == fold, scored, whole_corpus=False) for fold in used_folds]
    if by_corpus and training.is_mixture:
        splits += [split(corpora == corpus, scored, True) for corpus in np.unique(corpora)]
    return splits


def held_out_by_length(
    target: Target, samples: Sequence[Sample], splits: Sequence[Split]
) -> Iterator[tuple[int, HeldOut]]:
    """For each sample that has enough texts of a greater length than the last, their scores."""
    # Learners that never met a class say nothing of how the final ones behave.
    sound = [split for split in splits if target.only(split.seen).complete]
    if not any(target.known[split.held_out].any() for split in sound):
        sound = list(splits)
    enough, previous = min(_ENOUGH_FOR_A_LENGTH, target.known.sum() / 4), -1
    for number in range(len(samples)):
        held_out = _gather(target, samples, number, sound)
        is_whole = number == len(samples) - 1
        if is_whole:
            held_out = held_out[held_out.lengths > 1.5 * previous]
        authors = np.count_nonzero(~held_out.corpus_left_out)
        if number and (authors < enough or not held_out.target.complete):
            continue
        # Whole texts stand for every length from that of the shorter ones among them.
        length = int(np.quantile(held_out.lengths, 0.2 if is_whole else 0.5))
        if length > 1.2 * previous:
            previous = length
            yield length, held_out


def _gather(
    target: Target, samples: Sequence[Sample], number: int, splits: Sequence[Split]
) -> HeldOut:
    """The scores of one sample's labelled authors, from all splits."""
    sample = samples[number]
    rows_by_split = [np.flatnonzero(split.held_out[sample.mask]) for split in splits]
    rows = np.concatenate(rows_by_split)
    authors = np.flatnonzero(sample.mask)[rows]
    features = [
        meta_features(split.scores[number, target.label], len(target.classes)) for split in splits
    ]
    held_out = HeldOut(
        np.concatenate(features),
        sample.features.style[rows],
        sample.features.lengths[rows],
        samples[-1].features.lengths[authors],
        target[authors],
        np.repeat([split.corpus_left_out for split in splits], list(map(len, rows_by_split))),
    )
    return held_out[held_out.target.known]
