"""What N-GrAM and four of the CIC runs share: blocks of weighted terms under a linear SVM."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scipy import sparse

from pan_profiler.authors import Documents, text_length
from pan_profiler.features.counting import Counts, batches
from pan_profiler.features.weighting import Scheme, Terms, learn_terms
from pan_profiler.parallel import thread_map
from pan_profiler.systems.base import Scores, Training, require_features, require_positive
from pan_profiler.systems.linear import Linear, fit_svm


@dataclass(frozen=True)
class BlockSvm:
    blocks: tuple[Terms, ...]
    svms: dict[str, Linear]

    def __len__(self) -> int:
        return sum(map(len, self.blocks))

    def score(self, counted: Sequence[Counts]) -> Scores:
        rows = [terms.transform([own]) for terms, own in zip(self.blocks, counted, strict=True)]
        matrix = sparse.hstack(rows, format="csr")
        return {label: svm.score(matrix) for label, svm in self.svms.items()}


@dataclass(frozen=True)
class SvmRecipe:
    weighting: Scheme = "sublinear"
    min_df: int = 2
    min_count: int = 1
    c: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        require_positive(self, "min_df", "min_count", "c")

    def fit_blocks(
        self, training: Training, count: Callable[[Sequence[Documents]], list[Counts]]
    ) -> BlockSvm:
        counted = thread_map(count, list(batches(training.authors, text_length)), training.jobs)
        learnt = thread_map(
            lambda block: learn_terms(block, self.weighting, self.min_df, self.min_count),
            list(zip(*counted, strict=True)),
            training.jobs,
        )
        blocks = tuple(terms for terms, _ in learnt)
        matrix = sparse.hstack([rows for _, rows in learnt], format="csr")
        del counted, learnt
        require_features(matrix.shape[1])
        # One label at a time: liblinear has one random generator for all threads.
        targets = training.targets.items()
        return BlockSvm(
            blocks, {name: fit_svm(matrix, t, self.c, self.seed) for name, t in targets}
        )
