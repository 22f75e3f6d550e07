"""Scoring predictions against truth, as PAN does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from pan_profiler.core.authors import Labels
from pan_profiler.evaluation.answers import JOINT, Answer, SystemAnswers, outcomes_by_label
from pan_profiler.evaluation.measures import rmse_by_label
from pan_profiler.formats.pan.prototext import four_places, in_pan_order
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.formats.pan.truth import match_ids
from pan_profiler.formats.pan.truth_set import TruthSet
from pan_profiler.formats.submissions import Key, Prediction, Submission


@dataclass(frozen=True)
class RunScores:
    """One run's official scores.

    Attributes
    ----------
    scores
        By language, under the names that the task table uses.
    ranking
        The task's ranking score, if it has one.
    missing, incomplete
        The authors with no answer at all, and those who lack only some of their labels.
    strangers
        The predictions for ids that are not in the truth.
    """

    name: str
    scores: dict[str, dict[str, float]]
    ranking: float | None
    missing: int
    incomplete: int
    strangers: int

    def summary(self) -> str:
        parts = [] if self.ranking is None else [f"ranking score {four_places(self.ranking)}"]
        if self.missing or not self.incomplete:
            parts.append(f"{self.missing} predictions missing")
        if self.incomplete:
            parts.append(f"{self.incomplete} predictions lack a label")
        if self.strangers:
            parts.append(f"{self.strangers} not in the truth")
        return ", ".join(parts)


def score_submission(
    submission: Submission, truth: TruthSet
) -> tuple[RunScores, list[SystemAnswers]]:
    """An author without a prediction is wrong, and a language without any scores 0."""
    task, results = truth.task, []
    given = submission.labels(task)
    matched: set[Key] = set()
    for lang in in_pan_order(truth.authors):
        keys = _matching_keys(submission, lang, truth)
        matched.update(keys.values())
        answers = [
            _answer(author, labels, given[keys[author]], submission.predictions[keys[author]])
            if author in keys
            else Answer(author, labels, {}, {})
            for author, labels in truth.authors[lang].items()
        ]
        results.append(SystemAnswers(submission.name, lang, "", answers))
    scores = {result.lang: official_scores(result.answers, task) for result in results}
    rankings = [_ranking(by_name, task) for by_name in scores.values()]
    answers = [answer for result in results for answer in result.answers]
    answered = [answer for answer in answers if answer.given]
    run_scores = RunScores(
        submission.name,
        scores,
        ranking=fmean(rankings) if task.has_ranking else None,
        missing=len(answers) - len(answered),
        incomplete=sum(any(lacks(answer, name) for name in task.names) for answer in answered),
        strangers=len(submission.predictions) - len(matched),
    )
    return run_scores, results


def lacks(answer: Answer, label: str) -> bool:
    return label in answer.truth and label not in answer.given


def official_scores(answers: Sequence[Answer], task: Task) -> dict[str, float]:
    """One language's scores, under the names that the task table uses."""
    accuracies = {
        label: fmean(truth == given for truth, given in outcomes)
        for label, outcomes in outcomes_by_label(answers, task).items()
    }
    if not (errors := rmse_by_label(answers, task)):
        return accuracies
    scores = accuracies | errors | {"rmse": fmean(errors.values())}
    if accuracies and "global" in task.ranked_by:
        # Where only one label with classes is known, its accuracy stands for the joint one.
        joint = accuracies.get(JOINT, next(iter(accuracies.values())))
        scores["global"] = (joint + 1 - scores["rmse"]) / 2
    return scores


def _answer(author: str, truth: Labels, given: Labels, prediction: Prediction) -> Answer:
    stated = prediction.probabilities
    confidence = {label: stated[label] for label in given if label in stated}
    return Answer(author, truth, given, confidence, prediction.note)


def _matching_keys(submission: Submission, lang: str, truth: TruthSet) -> dict[str, Key]:
    """The key of each true author's prediction. One that states the language wins."""
    key_of = {key[1]: key for key in sorted(submission.predictions) if key[0] in ("", lang)}
    matches = match_ids(key_of, truth.authors[lang])
    return {listed: key_of[author] for author, listed in matches.items()}


def _ranking(scores: Mapping[str, float], task: Task) -> float:
    """By the task's rule, or by what there is if the labels of that rule are not scored."""
    if ranked := [scores[name] for name in task.ranked_by if name in scores]:
        return fmean(ranked)
    return 1 - scores["rmse"] if "rmse" in scores else fmean(scores.values())
