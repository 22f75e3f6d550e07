"""One block's training data, with the work on it that several base learners share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pan_profiler.core.parallel import thread_map
from pan_profiler.features.weighting import presence
from pan_profiler.systems.stack.solvers import solver_for
from pan_profiler.systems.targets import Target


@dataclass(frozen=True)
class TrainingBlock:
    """`matrix` has a row for each author. There is a target for each label and each split."""

    name: str
    lang: str
    matrix: sparse.csr_array
    targets: Sequence[Target]
    jobs: int = 1

    def solve_ridges(
        self, columns: np.ndarray, row_weights: np.ndarray, penalties: Sequence[float]
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each penalty, the coefficients and intercepts of a regression on each column."""
        solver = solver_for(self.matrix, self.jobs)
        return thread_map(
            lambda penalty: solver.solve(columns, row_weights, penalty), penalties, self.jobs
        )

    @cached_property
    def class_frequencies(self) -> list[np.ndarray]:
        """For each target, each term's weighted number of authors in each class.

        It is zero for a term that the target's known authors alone would not have kept.
        """
        authors = self.matrix.shape[0]
        columns = [np.column_stack([target.members, target.known]) for target in self.targets]
        everyone = np.ones((authors, 1))
        sums = presence(self.matrix).T @ np.hstack([*columns, everyone], dtype=np.float32)
        *parts, totals = np.hsplit(sums, np.cumsum([part.shape[1] for part in columns]))
        least_frequency = totals.min(initial=authors)
        return [part[:, :-1] * (part[:, -1:] >= least_frequency) for part in parts]
