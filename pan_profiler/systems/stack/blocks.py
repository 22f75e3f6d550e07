"""Which experts read each block of n-grams, and fitting them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from scipy import sparse

from pan_profiler.core.parallel import thread_map
from pan_profiler.features.counting import batches
from pan_profiler.features.weighting import Terms, learn_terms, presence
from pan_profiler.systems.base import Target, require_features
from pan_profiler.systems.stack import experts
from pan_profiler.systems.stack.experts import Expert
from pan_profiler.systems.stack.predictor import Block, count_blocks
from pan_profiler.systems.stack.ridge import solver_for


@dataclass(frozen=True)
class _Plan:
    """A block's most terms, and its experts by their parameters.

    A ridge with a high penalty sees only the main directions of the data. Beside one with a low
    penalty it gains what a kernel on LSA does, without a projection to ship.
    """

    limit: int
    ridge_penalties: tuple[float, ...]
    purity_powers: tuple[float, ...]
    contrast_penalties: tuple[float, ...] = ()


_PLANS = (
    _Plan(170_000, (0.3, 5.0), (10.0,)),  # Character n-grams.
    _Plan(80_000, (0.6, 8.0), (10.0, 4.0), (0.7, 5.0)),  # Tokens.
    _Plan(200_000, (0.2, 3.0), (10.0, 4.0), (0.7, 5.0)),  # Pairs of tokens.
)


def fit_blocks(
    texts: Sequence[str],
    views: Sequence[Mapping[str, Target]],
    character_sizes: Sequence[int],
    min_df: int,
    jobs: int,
) -> list[tuple[Block, ...]]:
    """The blocks for each view of the truth."""

    def learn(place: int) -> tuple[Terms, sparse.csr_array]:
        # Counts leave `counts` here, so that they are freed once they are a matrix.
        return learn_terms(counts.pop(place), "sublinear", min_df, limit=_PLANS[place].limit)

    count = partial(count_blocks, character_sizes=character_sizes)
    counts = dict(enumerate(zip(*thread_map(count, list(batches(texts, len)), jobs), strict=True)))
    learnt = thread_map(learn, list(counts), jobs)
    require_features(sum(len(terms) for terms, _ in learnt))
    targets = [target for view in views for target in view.values()]
    columns = []
    for plan in _PLANS:
        terms, matrix = learnt.pop(0)
        fitted = iter(_fit_experts(plan, matrix, targets, jobs))
        columns.append([Block(terms, {label: next(fitted) for label in view}) for view in views])
    return list(zip(*columns, strict=True))


def _fit_experts(
    plan: _Plan, matrix: sparse.csr_array, targets: Sequence[Target], jobs: int
) -> list[tuple[Expert, ...]]:
    """One block's experts, for each target."""
    solver, present = solver_for(matrix, jobs), presence(matrix)
    first: list[Callable[[], list[Any]]] = [
        *(partial(experts.fit_ridges, solver, targets, own) for own in plan.ridge_penalties),
        partial(experts.class_frequencies, present, targets),
    ]
    *ridges, frequencies = thread_map(lambda task: task(), first, jobs)

    def fit(place: int) -> tuple[Expert, ...]:
        target, own = targets[place], frequencies[place]
        powers = plan.purity_powers if target.classes else ()
        penalties = plan.contrast_penalties if len(target.classes) == 2 else ()
        return (
            *(each[place] for each in ridges),
            *(experts.fit_purity(own, power) for power in powers),
            *experts.fit_contrasts(present, target, own, penalties),
        )

    return thread_map(fit, range(len(targets)), jobs)
