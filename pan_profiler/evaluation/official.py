"""Scoring runs against truth, as PAN does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from pan_profiler.evaluation.measures import Answer, official_scores
from pan_profiler.evaluation.results import Result
from pan_profiler.formats.pan.prototext import in_pan_order
from pan_profiler.formats.pan.runs import Run
from pan_profiler.formats.pan.tasks import CUSTOM, Task, custom_task, label_named
from pan_profiler.formats.pan.truth import match_ids
from pan_profiler.formats.pan.truth_set import TruthSet

Probabilities = Mapping[tuple[str, str], Mapping[str, float]]


@dataclass(frozen=True)
class Evaluation:
    """`scores` are by language. `strangers` counts results whose id is not in the truth.

    There is no `ranking` with a number of the user's own, whose error may be on any scale.
    """

    name: str
    results: list[Result]
    scores: dict[str, dict[str, float]]
    ranking: float | None
    missing: int
    strangers: int


def evaluate(name: str, run: Run, truth: TruthSet, probabilities: Probabilities) -> Evaluation:
    """An author without a prediction is wrong, and a language without any scores 0."""
    results = []
    used: set[tuple[str, str]] = set()
    for lang in in_pan_order(truth.authors):
        own = {key[1]: key for key in sorted(run.results) if key[0] in (lang, "") or not lang}
        keys = {
            listed: own[author] for author, listed in match_ids(own, truth.authors[lang]).items()
        }
        used.update(keys.values())
        answers = [
            Answer(
                author,
                labels,
                _given(run.results[keys[author]], truth.task) if author in keys else {},
                probabilities.get(keys[author], {}) if author in keys else {},
            )
            for author, labels in truth.authors[lang].items()
        ]
        results.append(Result(name, lang, "", answers))
    scores = {result.lang: official_scores(result.answers, truth.task) for result in results}
    missing = sum(not answer.given for result in results for answer in result.answers)
    unscaled = truth.task.name == CUSTOM and any(label.numeric for label in truth.task.labels)
    ranking = None if unscaled else fmean(map(_ranking, scores.values()))
    return Evaluation(name, results, scores, ranking, missing, len(run.results) - len(used))


def task_of_runs(task: Task, runs: Iterable[Run]) -> Task:
    """A lone column of genders looks like PAN 2018's. It is not, if no result is in that form."""
    given = {name for run in runs for attributes in run.results.values() for name in attributes}
    if any(label.attribute in given for label in task.labels):
        return task
    return custom_task([label_named("gender")]) if task.names == ("gender",) else task


def _given(attributes: Mapping[str, str], task: Task) -> dict[str, str]:
    values = {label.name: label.spell(attributes.get(label.attribute, "")) for label in task.labels}
    return {name: value for name, value in values.items() if value}


def _ranking(scores: Mapping[str, float]) -> float:
    """PAN 2015's GLOBAL; otherwise the mean of the accuracies, the joint one included."""
    if "rmse" in scores:
        return scores.get("global", 1 - scores["rmse"])
    return fmean(scores.values())
