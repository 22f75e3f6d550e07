"""One block's training data, with the work on it that several base learners share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pan_profiler.features.matrices import column_frequencies
from pan_profiler.systems.targets import Target


@dataclass(frozen=True)
class TrainingBlock:
    """`matrix` has a row for each author. There is a target for each label and each split."""

    name: str
    lang: str
    matrix: sparse.csr_array
    targets: Sequence[Target]
    jobs: int = 1

    def whole_target(self, label: str) -> Target:
        """A label's target for the final learners, which comes before those of the splits."""
        return next(target for target in self.targets if target.label == label)

    @cached_property
    def class_frequencies(self) -> list[np.ndarray]:
        """For each target, each term's weighted number of authors in each class.

        It is zero for a term that the target's known authors alone would not have kept.
        """
        authors = self.matrix.shape[0]
        columns = [
            np.column_stack([target.weighted_one_hot, target.known]) for target in self.targets
        ]
        everyone = np.ones((authors, 1))
        sums = column_frequencies(self.matrix, np.hstack([*columns, everyone]))
        *parts, totals = np.hsplit(sums, np.cumsum([part.shape[1] for part in columns]))
        least_frequency = totals.min(initial=authors)
        return [part[:, :-1] * (part[:, -1:] >= least_frequency) for part in parts]
