"""The paired test between two systems' answers for the same authors."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log

Outcomes = Sequence[tuple[str, str | None]]


@dataclass(frozen=True)
class Paired:
    """Authors that only this system got right, those that only the first did, and the p-value."""

    wins: int
    losses: int
    p_value: float


def mcnemar(first: Outcomes, second: Outcomes) -> Paired:
    """McNemar's exact two-sided test."""
    both = [(a == truth, b == truth) for (truth, a), (_, b) in zip(first, second, strict=True)]
    wins, losses = both.count((False, True)), both.count((True, False))
    n = wins + losses
    ways = (lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) for k in range(min(wins, losses) + 1))
    return Paired(wins, losses, min(1.0, 2 * sum(exp(own - n * log(2)) for own in ways)))
