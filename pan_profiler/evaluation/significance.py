"""The paired test between two systems' answers for the same authors."""

from collections import Counter
from dataclasses import dataclass

from pan_profiler.evaluation.answers import Outcomes


@dataclass(frozen=True)
class PairedTest:
    """Authors that only the second system got right, those that only the first did, and p."""

    wins: int
    losses: int
    p_value: float


def mcnemar(first: Outcomes, second: Outcomes) -> PairedTest:
    """McNemar's exact two-sided test."""
    from scipy.stats import binomtest

    right = Counter(
        (first_answer == truth, second_answer == truth)
        for (truth, first_answer), (_, second_answer) in zip(first, second, strict=True)
    )
    wins, losses = right[False, True], right[True, False]
    p_value = float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return PairedTest(wins, losses, p_value)
