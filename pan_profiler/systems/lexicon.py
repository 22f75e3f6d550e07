"""CIC-3: the ratio of a text's male words to its female words, against the training median."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse

from pan_profiler.core.authors import Documents, text_length
from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import stored, with_settings
from pan_profiler.features.counting import Counts, batches, count_ngrams
from pan_profiler.features.matrices import presence
from pan_profiler.features.vocabulary import Vocabulary, learn_vocabulary
from pan_profiler.systems.base import (
    Predictor,
    Recipe,
    Scores,
    TrainingSet,
    require_features,
    require_positive,
)
from pan_profiler.systems.linear import both_sides
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import cyrillic_only


@dataclass(frozen=True)
class LexiconRecipe(Recipe):
    min_difference: int = 2
    count_repeats: bool = False
    fit_threshold_to_test: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        require_positive(self, "min_difference")

    def fit(self, training: TrainingSet) -> "Lexicon":
        training = training.balanced(self.seed)
        (label, target), *others = training.targets.items()
        if others or len(target.classes) != 2:
            raise UsageError("cic-3 learns one label with two classes: choose it with --labels")
        counted = [_count(batch) for batch in batches(training.authors, text_length)]
        vocabulary, counts = learn_vocabulary(counted, min_df=1)
        lead = self.uses(counts).T @ (2.0 * target.values - 1)
        telling = np.abs(lead) >= self.min_difference
        require_features(int(telling.sum()))
        lexicon = Lexicon(self, label, Vocabulary(vocabulary.keys[telling]), lead[telling] > 0, 1.0)
        return replace(lexicon, threshold=float(np.median(lexicon.ratios(counted))))

    def uses(self, counts: sparse.csr_array) -> sparse.csr_array:
        return counts if self.count_repeats else presence(counts)


@stored("Lexicon", "recipe", "label", "words", "threshold", of_second_class="second")
@dataclass(frozen=True)
class Lexicon(Predictor):
    """`of_second_class` marks that class's words. When the label is gender, it is male."""

    recipe: LexiconRecipe
    label: str
    words: Vocabulary
    of_second_class: np.ndarray
    threshold: float
    adjustable: ClassVar[tuple[str, ...]] = ("fit_threshold_to_test",)

    @property
    def feature_count(self) -> int:
        return len(self.words)

    def ratios(self, counted: Sequence[Counts]) -> np.ndarray:
        """With no female word the ratio is infinite, or 1 if there is no male word either."""
        uses = self.recipe.uses(self.words.matrix(counted))
        above = uses @ self.of_second_class.astype(float)
        below = uses @ (~self.of_second_class).astype(float)
        ratios = np.where(above > 0, np.inf, 1.0)
        np.divide(above, below, out=ratios, where=below > 0)
        return ratios

    def score(self, authors: Sequence[Documents]) -> Scores:
        # The arctangent keeps the order of the ratios, and makes an infinite one a number.
        margins = np.arctan(self.ratios([_count(authors)])) - np.arctan(self.threshold)
        return {self.label: both_sides(margins[:, None])}

    def adjusted(self, settings: Mapping[str, Any]) -> Self:
        return replace(self, recipe=with_settings(self.recipe, settings))

    def adapt_to_input(self, scores: Scores) -> Scores:
        """The paper's future work, if asked for: the threshold moves to the test set's median."""
        if not self.recipe.fit_threshold_to_test:
            return scores
        return {label: values - np.median(values, axis=0) for label, values in scores.items()}


def _count(authors: Sequence[Documents]) -> Counts:
    text = tokens.characters([cyrillic_only(documents) for documents in authors])
    return count_ngrams(tokens.words(text, shortest=1), (1,))
