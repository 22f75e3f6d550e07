"""A random forest as arrays, since a pickled one does not survive a scikit-learn upgrade."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from pan_profiler.core.plain import stored
from pan_profiler.systems.linear import fit_known
from pan_profiler.systems.targets import Target

_CELLS = 4_000_000  # How many feature values are made dense at a time.


@stored("Forest", "roots", "children", "features", "thresholds", "shares")
@dataclass(frozen=True)
class Forest:
    """The nodes of all trees. A leaf is its own child; `shares` are its class probabilities."""

    roots: np.ndarray
    children: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    shares: np.ndarray

    def __post_init__(self) -> None:
        nodes = len(self.children)
        if {len(self.features), len(self.thresholds), len(self.shares)} != {nodes}:
            raise ValueError("a forest's arrays must have a row for each node")
        if (self.children < np.arange(nodes)[:, None]).any() or (self.children >= nodes).any():
            raise ValueError("a node's children must come after it, within the forest")

    def score(self, matrix: Any) -> np.ndarray:
        """Class probabilities: the mean over the trees of the leaf that each row reaches."""
        used, _ = self._columns
        matrix, step = matrix[:, used], max(_CELLS // len(used), 1)
        parts = (matrix[start : start + step] for start in range(0, matrix.shape[0], step))
        scores = [self._walk(part.toarray() if sparse.issparse(part) else part) for part in parts]
        return np.vstack([self.shares[:0], *scores])

    @cached_property
    def _columns(self) -> tuple[np.ndarray, np.ndarray]:
        used, node_columns = np.unique(self.features, return_inverse=True)
        return used, node_columns

    def _walk(self, rows: np.ndarray) -> np.ndarray:
        values, node_columns = rows.ravel(), self._columns[1]
        leaves = np.tile(self.roots, len(rows))
        moving, nodes = np.arange(len(leaves)), leaves.copy()
        starts = moving // len(self.roots) * rows.shape[1]
        while moving.size:
            right = values.take(starts + node_columns.take(nodes)) > self.thresholds.take(nodes)
            reached = self.children.take(2 * nodes + right)
            going = reached != nodes
            leaves[moving[~going]] = nodes[~going]
            moving, starts, nodes = moving[going], starts[going], reached[going]
        return np.asarray(self.shares[leaves].reshape(len(rows), len(self.roots), -1).mean(axis=1))


def fit_forest(matrix: Any, target: Target, trees: int, depth: int, seed: int, jobs: int) -> Forest:
    from sklearn.ensemble import RandomForestClassifier

    learner = RandomForestClassifier(trees, max_depth=depth, random_state=seed, n_jobs=jobs)
    grown = [estimator.tree_ for estimator in fit_known(learner, matrix, target).estimators_]
    sizes = [tree.node_count for tree in grown]
    roots = np.cumsum(sizes) - sizes
    children = np.vstack([np.column_stack([t.children_left, t.children_right]) for t in grown])
    nodes = np.arange(len(children))[:, None]
    children = np.where(children < 0, nodes, children + np.repeat(roots, sizes)[:, None])
    shares = np.vstack([tree.value[:, 0] for tree in grown])
    return Forest(
        roots,
        children.astype(np.int32),
        np.concatenate([tree.feature for tree in grown]).clip(0).astype(np.int32),
        np.concatenate([tree.threshold for tree in grown]),
        (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32),
    )
