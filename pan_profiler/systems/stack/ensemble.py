"""Asking many base learners at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.features.matrices import presence
from pan_profiler.systems.stack.learners import BaseLearner, FittedLearner
from pan_profiler.systems.stack.quantised import side_by_side


@dataclass(frozen=True)
class _Product:
    """The learners that read the same matrix, by label and index, with their weights joined."""

    block: str
    reads_presence: bool
    members: list[tuple[str, int]]
    weights: np.ndarray


@stored("Ensemble", "learners")
@dataclass(frozen=True)
class Ensemble:
    """The fitted base learners of each label."""

    learners: dict[str, tuple[FittedLearner, ...]]

    def score(self, matrices: Mapping[str, sparse.csr_array]) -> dict[str, list[np.ndarray]]:
        """For each label, the scores of each of its learners, given each block's matrix."""
        scores = {label: [np.empty(0)] * len(fitted) for label, fitted in self.learners.items()}
        for product in self._products:
            matrix = matrices[product.block]
            sums = (presence(matrix) if product.reads_presence else matrix) @ product.weights
            end = 0
            for label, index in product.members:
                fitted = self.learners[label][index]
                start, end = end, end + fitted.weights.width
                learner = BaseLearner.by_name[fitted.learner]
                scores[label][index] = learner.score(sums[:, start:end], fitted.intercepts)
        return scores

    @cached_property
    def _products(self) -> list[_Product]:
        groups: dict[tuple[str, bool], list[tuple[str, int]]] = {}
        for label, learners in self.learners.items():
            for index, fitted in enumerate(learners):
                reads_presence = BaseLearner.by_name[fitted.learner].reads_presence
                groups.setdefault((fitted.block, reads_presence), []).append((label, index))
        products = []
        for (block, reads_presence), members in groups.items():
            weights = [self.learners[label][index].weights for label, index in members]
            products.append(_Product(block, reads_presence, members, side_by_side(weights)))
        return products
