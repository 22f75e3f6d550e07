"""A trained model: a system's predictor, with the labels it answers and where it came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from pan_profiler.core.authors import Documents, Profile, as_authors, workload
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.model.provenance import Provenance
from pan_profiler.systems.base import Assessment, Predictor, Scores
from pan_profiler.text.language import Doubt, Language

ONLY_RETWEETS = "only retweets"


@stored("LabelPrior", "classes", "prior")
@dataclass(frozen=True)
class LabelPrior:
    """A label's classes and their prior shares; for a number, no classes and its mean."""

    classes: tuple[str, ...]
    prior: np.ndarray

    def __post_init__(self) -> None:
        if self.prior.shape != (max(len(self.classes), 1),):
            raise ValueError("a prior must have a share for each class")


@stored("LabelConstraint", "leader", "follower", "value")
@dataclass(frozen=True)
class LabelConstraint:
    """A class that two labels always share, as PAN 2019's `bot`. The follower must agree."""

    leader: str
    follower: str
    value: str


@dataclass(frozen=True)
class Scored:
    """A batch of authors as the predictor saw them, and any doubt about each one's language."""

    assessment: Assessment
    doubts: list[Doubt]


@stored(
    "Model",
    *("system", "lang", "task", "recipe", "priors", "constraints"),
    *("language", "predictor", "provenance"),
)
@dataclass(frozen=True, repr=False)
class Model:
    """A system trained for one language. `recipe` holds the parameters that it was trained with."""

    system: str
    lang: str
    task: str
    recipe: dict[str, Any]
    priors: dict[str, LabelPrior]
    constraints: tuple[LabelConstraint, ...]
    language: Language
    predictor: Predictor
    provenance: Provenance

    def __repr__(self) -> str:
        authors = sum(source.authors for source in self.provenance.sources)
        labels = ", ".join(self.priors)
        return f"<Model: {self.system} for {self.lang}, {labels}, from {authors:,} authors>"

    def profile(self, authors: Iterable[Iterable[str]]) -> list[Profile]:
        """Profile many authors at once, which is faster than a call for each.

        Parameters
        ----------
        authors
            For each author, a list of texts. For a table or a DataFrame, use `predict`.

        Returns
        -------
        A `Profile` for each author, in order.
        """
        return self.decide(self.score_all(authors))

    def adjusted(self, settings: Mapping[str, Any]) -> Self:
        """The model with other values for parameters that can be set after training."""
        if fixed := sorted(settings.keys() - set(self.predictor.adjustable)):
            raise UsageError(
                f"a trained {self.system} model has no parameter {', '.join(fixed)} to change; "
                "parameters are set in training"
            )
        return replace(self, predictor=self.predictor.adjusted(settings))

    def score_all(self, authors: Iterable[Iterable[str]]) -> list[Scored]:
        """The costly half of `profile`, batch by batch, which can run anywhere."""
        checked = as_authors(authors)
        return [self._score(batch) for batch in batches(checked, workload, SCORING_BATCH)]

    def final_scores(self, scored: Sequence[Scored]) -> Scores:
        """The scores of all batches, with the prior for authors whom the model cannot read."""
        readable = np.array([doubt.readable for batch in scored for doubt in batch.doubts])
        # Rounding hides the last bits, which may depend on a row's place in its batch.
        read = {
            label: np.vstack([batch.assessment.scores[label] for batch in scored])[readable].round(
                10
            )
            for label in self.priors
        }
        if readable.any():
            read = self.predictor.adapt_to_input(read)
        scores = {}
        for label, prior in self.priors.items():
            scores[label] = np.tile(prior.prior, (len(readable), 1))
            scores[label][readable] = read[label]
        return scores

    def decide(self, scored: Sequence[Scored]) -> list[Profile]:
        """The cheap half of `profile`, which needs the scores of all authors."""
        if not scored:
            return []
        scores = self.final_scores(scored)
        answers = self._answers(scores)
        classes = {label: prior.classes for label, prior in self.priors.items() if prior.classes}
        shares = {
            label: scores[label].tolist() for label in classes if self.predictor.probabilistic
        }
        profiles: list[Profile] = []
        for batch in scored:
            assessment = batch.assessment
            for index, doubt in enumerate(batch.doubts):
                row = len(profiles)
                probabilities = {
                    label: dict(zip(classes[label], shares[label][row], strict=True))
                    for label in shares
                }
                profiles.append(
                    Profile(
                        {label: values[row] for label, values in answers.items()},
                        probabilities,
                        doubt.note or (ONLY_RETWEETS if assessment.only_retweets[index] else ""),
                        assessment.retweets_left_out[index],
                        assessment.lengths[index],
                    )
                )
        return profiles

    def _score(self, authors: Sequence[Documents]) -> Scored:
        assessment = self.predictor.assess(authors)
        for label, prior in self.priors.items():
            scores = assessment.scores[label]
            if scores.shape[1:] != prior.prior.shape or not np.isfinite(scores).all():
                raise DataError(f"the {self.system} model for {self.lang} gives no valid {label}")
        return Scored(assessment, self.language.doubts(authors))

    def _answers(self, scores: Scores) -> dict[str, list[str]]:
        answers: dict[str, list[str]] = {}
        for label, prior in self.priors.items():
            if not prior.classes:
                answers[label] = list(map(_number, scores[label][:, 0]))
                continue
            ranks = scores[label].copy()
            for constraint in self.constraints:
                if constraint.follower == label:
                    led = np.array(answers[constraint.leader]) == constraint.value
                    ranks[:, prior.classes.index(constraint.value)] = np.where(led, np.inf, -np.inf)
            answers[label] = [prior.classes[index] for index in ranks.argmax(axis=1)]
        return answers


def _number(value: float) -> str:
    """To four places, unless that would leave nothing of it."""
    return f"{value:.4f}" if abs(value) >= 1e-3 else f"{value:.4g}"
