"""The base learners. A new kind is one class, and a field for it in `StackRecipe`."""

from pan_profiler.systems.stack.learners.base import BaseLearner, FittedLearner
from pan_profiler.systems.stack.learners.purity import Purity
from pan_profiler.systems.stack.learners.ridge import CorpusRidge, NaiveBayesRidge, Ridge
from pan_profiler.systems.stack.learners.rules import Cues, Habits

__all__ = [
    "BaseLearner",
    "CorpusRidge",
    "Cues",
    "FittedLearner",
    "Habits",
    "NaiveBayesRidge",
    "Purity",
    "Ridge",
]
