"""One block's training data, with the work on it that several base learners share."""

from collections.abc import Iterator, Sequence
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

    def by_authors(self) -> Iterator[tuple[np.ndarray, sparse.csr_array, list[int]]]:
        """Groups of targets whose labels the same authors have: rows, their matrix, and indices.

        A label that one corpus alone has then costs no work on the others.
        """
        labelled: dict[str, np.ndarray] = {}
        for target in self.targets:
            labelled[target.label] = labelled.get(target.label, False) | target.known
        groups: dict[bytes, list[int]] = {}
        for index, target in enumerate(self.targets):
            groups.setdefault(labelled[target.label].tobytes(), []).append(index)
        for indices in groups.values():
            mask = labelled[self.targets[indices[0]].label]
            rows = np.flatnonzero(mask)
            yield rows, self.matrix if mask.all() else self.matrix[rows], indices

    @cached_property
    def class_frequencies(self) -> list[np.ndarray]:
        """For each target, each term's weighted number of authors in each class.

        It is zero for a term that the target's known authors alone would not have kept.
        """
        authors = self.matrix.shape[0]
        columns = [np.column_stack([target.members, target.known]) for target in self.targets]
        everyone = np.ones((authors, 1))
        sums = column_frequencies(self.matrix, np.hstack([*columns, everyone]))
        *parts, totals = np.hsplit(sums, np.cumsum([part.shape[1] for part in columns]))
        least_frequency = totals.min(initial=authors)
        return [part[:, :-1] * (part[:, -1:] >= least_frequency) for part in parts]
