"""What `predict` returns, and how that is written and reported."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pan_profiler.core.authors import Profile
from pan_profiler.core.errors import listing
from pan_profiler.core.result import TabularResult
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.tables.answers import AuthorAnswer, answer_rows
from pan_profiler.model.prediction import Amount, Prediction

NO_MODEL = "no model"
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Answers(TabularResult):
    """The answers for an input. Iterate for each `AuthorAnswer`, or use `rows` or `to_pandas()`.

    Attributes
    ----------
    parts
        The same answers by model, each with its `model`, `entries` and `profiles`.
    without_model
        The authors whose language is unknown or has no model, with their amounts of text.
    errors
        A message for each file that could not be read, and each language that has no model.
    """

    parts: Sequence[Prediction]
    without_model: Sequence[tuple[Entry, Amount]]
    errors: Sequence[str]

    def __iter__(self) -> Iterator[AuthorAnswer]:
        return iter(self._answers)

    def __len__(self) -> int:
        return len(self._answers)

    def __getitem__(self, index: int) -> AuthorAnswer:
        return self._answers[index]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return answer_rows(self._answers)

    def summary(self) -> str:
        answered = {(answer.lang, answer.id) for answer in self if answer.system}
        noted = {(answer.lang, answer.id) for answer in self if answer.profile.note} & answered
        text = f"answered {len(answered):,} author{'' if len(answered) == 1 else 's'}"
        if self.without_model:
            text += f" of {len(answered) + len(self.without_model):,}"
        return f"{text}, {len(noted):,} of them with a note" if noted else text

    @cached_property
    def _answers(self) -> list[AuthorAnswer]:
        answers = []
        for part in self.parts:
            model = part.model
            numeric = [label for label, prior in model.priors.items() if not prior.classes]
            answers += [
                AuthorAnswer(entry.id, entry.lang, model.system, profile, *amount, numeric)
                for entry, profile, amount in zip(
                    part.entries, part.profiles, part.amounts, strict=True
                )
            ]
        return answers + [
            AuthorAnswer(
                entry.id, entry.lang, "", Profile({}, note=entry.note or NO_MODEL), *amount
            )
            for entry, amount in self.without_model
        ]


def log_caveats(answers: Answers) -> None:
    """Say what was left out, and warn once for each note. Several systems count an author once."""
    retweets: dict[tuple[str, str], int] = {}
    noted: dict[tuple[str, bool], dict[tuple[str, str], None]] = {}
    for answer in answers:
        author, profile = (answer.lang, answer.id), answer.profile
        if profile.retweets_left_out:
            retweets[author] = profile.retweets_left_out
        if profile.note:
            noted.setdefault((profile.note, bool(answer.system)), {})[author] = None
    if retweets:
        total = sum(retweets.values())
        _logger.info(
            f"left out {total:,} retweet{'' if total == 1 else 's'}, which are others' words, "
            f"from {len(retweets):,} of the authors"
        )
    for (note, guessed), authors in noted.items():
        who = listing([author_id for _, author_id in authors], "author")
        outcome = "no labels in a table, and only a guess in a run" if guessed else "no answer"
        _logger.warning(f"{note}: {who} got {outcome}")
    for error in answers.errors:
        _logger.error(error)
