"""The design of a comparison: which authors train, and which are tested."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import UsageError, listing
from pan_profiler.core.folds import persons
from pan_profiler.experiments import splits
from pan_profiler.experiments.splits import Split
from pan_profiler.formats.pan.tasks import Task

_logger = logging.getLogger(__name__)
DEFAULT_FOLDS = 10


@dataclass(frozen=True)
class Design:
    """Each corpus in `tested` is tested after training on the others in `trained`.

    With none to test, the authors are cross-validated, or split 80/20 for `holdout`.
    """

    folds: int | None = None
    holdout: bool = False
    trained: Collection[str] = ()
    tested: Sequence[str] = ()
    sample: int | None = None
    train_sizes: Sequence[int] = ()
    seed: int = 0

    def apply(self, authors: Sequence[Author], task: Task) -> tuple[Sequence[Author], list[Split]]:
        """The authors of one language that take part, and their splits."""
        if self.tested:
            full_size = self._across_corpora(authors, task)
        else:
            authors = splits.sample(authors, task, self.sample, self.seed)
            full_size = self._within(authors, task)
        if doubles := duplicates(authors):
            _logger.warning(
                f"{authors[0].lang}: the texts of {listing(doubles, 'author')} are also another "
                "author's; such authors count as one person, and share a fold"
            )
        return authors, [*self._learning_curve(full_size, authors, task), *full_size]

    def _within(self, authors: Sequence[Author], task: Task) -> list[Split]:
        chosen = []
        if self.folds or not self.holdout:
            chosen += splits.cross_validation(authors, task, self.folds or DEFAULT_FOLDS, self.seed)
        if self.holdout:
            chosen += splits.holdout(authors, task, self.seed)
        return chosen

    def _across_corpora(self, authors: Sequence[Author], task: Task) -> list[Split]:
        folds, chosen = self.folds or DEFAULT_FOLDS, []
        for name in self.tested:
            others = set(self.trained) - {name}
            for split in splits.across_corpora(authors, task, others, name, folds, self.seed):
                chosen.append(self._sampled(split, authors, task, self.sample))
        return chosen

    def _learning_curve(
        self, full_size: Sequence[Split], authors: Sequence[Author], task: Task
    ) -> list[Split]:
        points = []
        for name in dict.fromkeys(split.name for split in full_size):
            folds = [split for split in full_size if split.name == name]
            available = min(len(split.train) for split in folds)
            for size in sorted(set(self.train_sizes)):
                if size < available:
                    smaller = (self._sampled(split, authors, task, size) for split in folds)
                    points += [replace(split, train_size=size) for split in smaller]
                else:
                    _logger.warning(
                        f"{authors[0].lang}, {name}: the training size {size} is left out, "
                        f"since the full test trains on only {available} authors"
                    )
        return points

    def _sampled(
        self, split: Split, authors: Sequence[Author], task: Task, size: int | None
    ) -> Split:
        return splits.with_sampled_training(split, authors, task, size, self.seed)


def duplicates(authors: Sequence[Author]) -> list[str]:
    """The ids that are one person with another id, because they have the same texts."""
    pairs = zip(authors, persons(authors), strict=True)
    return sorted({author.id for author, person in pairs if person != author.id})


def at_least(least: int, **parameters: Sequence[int | None]) -> None:
    """Refuse a count that is too small. `None` stands for a parameter that is not given."""
    for name, counts in parameters.items():
        if any(count is not None and count < least for count in counts):
            raise UsageError(f"{name} must be {least} or more")
