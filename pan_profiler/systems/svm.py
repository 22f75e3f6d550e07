"""What N-GrAM and four of the CIC runs share: blocks of weighted terms under a linear SVM."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from scipy import sparse

from pan_profiler.core.authors import Documents, text_length
from pan_profiler.core.parallel import thread_map
from pan_profiler.features.counting import Counts, batches
from pan_profiler.features.weighting import Scheme, Terms, learn_terms
from pan_profiler.systems.base import (
    Predictor,
    Recipe,
    Scores,
    TrainingSet,
    require_features,
    require_positive,
)
from pan_profiler.systems.linear import Linear, fit_svm


@dataclass(frozen=True)
class SvmRecipe(Recipe):
    weighting: Scheme = "sublinear"
    min_df: int = 2
    min_count: int = 1
    c: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        require_positive(self, "min_df", "min_count", "c")

    @abstractmethod
    def count(self, authors: Sequence[Documents]) -> list[Counts]:
        """The counts of each block."""

    def count_all(self, authors: Sequence[Documents], jobs: int = 1) -> list[Sequence[Counts]]:
        """The counts of each block, batch by batch."""
        counted = thread_map(self.count, list(batches(authors, text_length)), jobs)
        return list(zip(*counted, strict=True))

    def fit_blocks(self, training: TrainingSet) -> tuple[tuple[Terms, ...], dict[str, Linear]]:
        learnt = thread_map(
            lambda block: learn_terms(block, self.weighting, self.min_df, self.min_count),
            self.count_all(training.authors, training.jobs),
            training.jobs,
        )
        blocks = tuple(terms for terms, _ in learnt)
        matrix = sparse.hstack([rows for _, rows in learnt], format="csr")
        del learnt
        require_features(matrix.shape[1])
        # One label at a time: liblinear has one random generator for all threads.
        targets = training.targets.items()
        return blocks, {name: fit_svm(matrix, t, self.c, self.seed) for name, t in targets}


@dataclass(frozen=True)
class BlockSvm(Predictor):
    """A subclass narrows `recipe`, which is how a model file tells the systems apart."""

    recipe: SvmRecipe
    blocks: tuple[Terms, ...]
    svms: dict[str, Linear]
    probabilistic: ClassVar[bool] = False

    @property
    def feature_count(self) -> int:
        return sum(map(len, self.blocks))

    def score(self, authors: Sequence[Documents]) -> Scores:
        counted = zip(self.blocks, self.recipe.count_all(authors), strict=True)
        matrix = sparse.hstack([terms.transform(counts) for terms, counts in counted], format="csr")
        return {label: svm.score(matrix) for label, svm in self.svms.items()}
