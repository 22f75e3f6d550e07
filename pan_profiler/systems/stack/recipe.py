"""The parameters of `stack`. Each block and each kind of base learner is a named part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pan_profiler.core.authors import Documents
from pan_profiler.core.errors import UsageError
from pan_profiler.systems.base import (
    ClassPrior,
    Part,
    Recipe,
    TrainingSet,
    require_positive,
    require_sizes,
)
from pan_profiler.systems.stack.calibration import MetaRecipe
from pan_profiler.systems.stack.features import NGRAM_BLOCKS, FeatureExtractor
from pan_profiler.systems.stack.learners import (
    BaseLearner,
    CorpusRidge,
    Cues,
    Habits,
    NaiveBayesRidge,
    Purity,
    Ridge,
)
from pan_profiler.systems.stack.predictor import Stack
from pan_profiler.systems.stack.training import StackTrainer
from pan_profiler.systems.stack.views import ViewMaker
from pan_profiler.text.cleaning import Cleaning, is_retweet
from pan_profiler.text.cues import FINDERS, has_cues

# With this share of retweets or more, a corpus is taken to be whole timelines.
_TIMELINE_RETWEETS = 0.15


@dataclass(frozen=True)
class Block(Part):
    """One kind of n-gram. The least document frequency rises until `max_terms` are left."""

    max_terms: int = 100_000

    def __post_init__(self) -> None:
        require_positive(self, "max_terms")


@dataclass(frozen=True)
class StackRecipe(Recipe):
    retweets: Literal["auto", "drop", "keep"] = "auto"
    links: Literal["auto", "drop", "mark"] = "auto"
    quoted_lines: Literal["drop", "keep"] = "drop"
    partner_words: Literal["fold", "keep"] = "fold"
    emoji: Literal["keep", "drop"] = "keep"
    class_prior: ClassPrior = "auto"
    character_sizes: tuple[int, ...] = (4,)
    min_df: int = 2
    folds: int = 5
    families: int = 50
    seed: int = 0

    characters: Block = field(default=Block(max_terms=130_000))
    tokens: Block = field(default=Block(max_terms=80_000))
    pairs: Block = field(default=Block(max_terms=200_000))

    ridge: Ridge = field(default_factory=Ridge)
    corpus_ridge: CorpusRidge = field(default_factory=CorpusRidge)
    purity: Purity = field(default_factory=Purity)
    nb_ridge: NaiveBayesRidge = field(default_factory=NaiveBayesRidge)
    cues: Cues = field(default_factory=Cues)
    habits: Habits = field(default_factory=Habits)

    meta: MetaRecipe = field(default_factory=MetaRecipe)

    def __post_init__(self) -> None:
        require_sizes(self, "character_sizes")
        require_positive(self, "min_df")
        if self.folds < 2:
            raise UsageError("folds must be 2 or more")
        if self.families < 0:
            raise UsageError("families cannot be negative")

    def fit(self, training: TrainingSet) -> Stack:
        cue_labels = [
            label
            for label, target in training.targets.items()
            if has_cues(training.lang, label, target.classes)
        ]
        blocks = {name: getattr(self, name) for name in NGRAM_BLOCKS}
        parts = vars(self).values()
        view_maker = self._view_maker(training.authors, training.lang, cue_labels)
        return StackTrainer(
            view_maker=view_maker,
            max_terms={name: block.max_terms for name, block in blocks.items() if block.enabled},
            min_df=self.min_df,
            learners=[part for part in parts if isinstance(part, BaseLearner) and part.enabled],
            meta=self.meta,
            folds=self.folds,
            families=0 if view_maker.extractor.cleaning.drop_retweets else self.families,
        ).fit(training)

    def prepare(self, authors: Sequence[Documents], lang: str, jobs: int) -> Sequence[Documents]:
        cue_labels = [label for finder_lang, label in FINDERS if finder_lang == lang]
        return self._view_maker(authors, lang, cue_labels).prepare(authors, jobs)

    def cleaning_summary(self, authors: Sequence[Documents]) -> str:
        return "" if self._cleaning(authors).drop_retweets else "retweets count as text"

    def _view_maker(
        self, authors: Sequence[Documents], lang: str, cue_labels: list[str]
    ) -> ViewMaker:
        labels = tuple(cue_labels) if self.cues.enabled else ()
        cleaning = self._cleaning(authors)
        habits = self.habits.enabled and cleaning.mark_links
        extractor = FeatureExtractor(lang, cleaning, self.character_sizes, labels, habits)
        return ViewMaker(extractor, self.meta.excerpt_lengths, self.seed)

    def _cleaning(self, authors: Sequence[Documents]) -> Cleaning:
        """In whole timelines, what an author passes on and links to is part of the evidence."""
        spaced_authors = authors[:: len(authors) // 500 + 1]
        documents = [document for author in spaced_authors for document in author[:20]]
        timelines = sum(map(is_retweet, documents)) > _TIMELINE_RETWEETS * len(documents)
        keep_retweets = timelines if self.retweets == "auto" else self.retweets == "keep"
        return Cleaning(
            drop_retweets=not keep_retweets,
            drop_quoted_lines=self.quoted_lines == "drop",
            fold_partners=self.partner_words == "fold",
            drop_emoji=self.emoji == "drop",
            mark_links=keep_retweets if self.links == "auto" else self.links == "mark",
        )
