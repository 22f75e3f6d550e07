"""CIC-1, 2, 4 and 5 (Markov, Gómez-Adorno, Sidorov and Gelbukh, RusProfiling 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass

from pan_profiler.core.authors import Documents
from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import Counts, count_ngrams
from pan_profiler.features.weighting import Scheme
from pan_profiler.systems.base import TrainingSet, require_sizes
from pan_profiler.systems.svm import BlockSvm, SvmRecipe
from pan_profiler.text import tokens
from pan_profiler.text.cleaning import cyrillic_only
from pan_profiler.text.endings import ending_features


@dataclass(frozen=True)
class CicRecipe(SvmRecipe):
    """With `endings`, each word gives its last three letters, and the grammar features join in."""

    weighting: Scheme = "tfidf"
    endings: bool = False
    window_after: int = 6
    window_before: int = 3
    word_sizes: tuple[int, ...] = ()
    character_sizes: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        require_sizes(self, *(n for n in ("word_sizes", "character_sizes") if getattr(self, n)))
        if not (self.endings or self.word_sizes or self.character_sizes):
            raise UsageError("a CIC run needs endings, word_sizes or character_sizes")
        if min(self.window_after, self.window_before) < 0:
            raise UsageError("a window cannot be negative")

    def count(self, authors: Sequence[Documents]) -> list[Counts]:
        texts = [cyrillic_only(documents) for documents in authors]
        characters, blocks = tokens.characters(texts), []
        if self.endings:
            endings = tokens.characters([self._endings(text.split()) for text in texts])
            blocks.append(count_ngrams(tokens.words(endings, shortest=1), (1,)))
        if self.word_sizes:
            blocks.append(count_ngrams(tokens.words(characters, shortest=1), self.word_sizes))
        if self.character_sizes:
            blocks.append(count_ngrams(characters, self.character_sizes))
        return blocks

    def fit(self, training: TrainingSet) -> "Cic":
        return Cic(self, *self.fit_blocks(training.balanced(self.seed)))

    def _endings(self, words: list[str]) -> str:
        grammar = ending_features(words, self.window_after, self.window_before)
        return " ".join([*grammar, *(word[-3:] for word in words)])


@stored("Cic", "recipe", "blocks", "svms")
@dataclass(frozen=True)
class Cic(BlockSvm):
    recipe: CicRecipe
