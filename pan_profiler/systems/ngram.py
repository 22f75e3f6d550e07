"""N-GrAM (Basile et al., 2017), the winner of PAN 2017, as reconstructed from its descriptions."""

from collections.abc import Sequence
from dataclasses import dataclass

from pan_profiler.core.authors import Documents
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts, count_ngrams
from pan_profiler.systems.base import ClassPrior, TrainingSet, require_sizes
from pan_profiler.systems.svm import BlockSvm, SvmRecipe
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import joined_lower


@dataclass(frozen=True)
class NgramRecipe(SvmRecipe):
    word_sizes: tuple[int, ...] = (1, 2)
    character_sizes: tuple[int, ...] = (3, 4, 5)
    class_prior: ClassPrior = "auto"

    def __post_init__(self) -> None:
        super().__post_init__()
        require_sizes(self, "word_sizes", "character_sizes")

    def count(self, authors: Sequence[Documents]) -> list[Counts]:
        text = tokens.characters([joined_lower(documents) for documents in authors])
        words = count_ngrams(tokens.words(text), self.word_sizes)
        return [words, count_ngrams(text, self.character_sizes)]

    def fit(self, training: TrainingSet) -> "Ngram":
        return Ngram(self, *self.fit_blocks(training))


@stored("Ngram", "recipe", "blocks", "svms")
@dataclass(frozen=True)
class Ngram(BlockSvm):
    recipe: NgramRecipe
