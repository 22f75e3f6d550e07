"""Scoring predictions."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from pan_profiler.api.scores import ScoreFiles, Scores, warn_of_notes
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.evaluation.answers import SystemAnswers, class_labels, label_outcomes
from pan_profiler.evaluation.official import RunScores, lacks, score_submission
from pan_profiler.formats.entries import UNKNOWN_LANGUAGE
from pan_profiler.formats.files import Location, write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.prototext import prototext
from pan_profiler.formats.pan.task_choice import as_answered
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.formats.pan.truth_set import read_truth_set
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.formats.submissions import Submission, read_submissions
from pan_profiler.systems import SYSTEMS

_logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Evaluation(Scores):
    """`runs` has each run's official scores, and `errors` names the unreadable result files."""

    runs: Sequence[RunScores]
    errors: Sequence[str]

    @property
    def ranking(self) -> float | None:
        """The first run's ranking score."""
        return self.runs[0].ranking

    @property
    def facts(self) -> dict[str, str]:
        return {"task": self.task.name} | {run.name: run.summary() for run in self.runs}

    def summary(self) -> str:
        others = f"; and {len(self.runs) - 1} more" if len(self.runs) > 1 else ""
        return f"{self.task.name}, {self.runs[0].summary()}{others}"

    def to_dict(self) -> dict[str, Any]:
        return {"task": self.task.name, "runs": list(map(asdict, self.runs)), **super().to_dict()}


def evaluate(
    predictions: Any,
    truth: Source,
    *,
    tables: Location | Sequence[Location] = (),
    output: Location | None = None,
    html: Location | None = None,
    mistakes: Location | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> Evaluation:
    """Score predictions against the truth, as PAN does.

    Parameters
    ----------
    predictions : path, DataFrame or the result of `predict`; or a list or a dict of them
        A path is a PAN run, a table, or a file in the form of a truth file. A dict's keys name its
        values. Each later one is tested against the first.
    truth : path, DataFrame or Corpus
        A corpus folder, a truth file, or a table of texts with labels.
    tables : path or list of paths
        For each PAN run, the table that `predict` wrote with it, for probabilities and notes.
    output : path
        A folder for the first run's `evaluation.prototext`.
    html : path
        A file for the report.
    mistakes : path
        A file for the table of wrong answers, the surest first.
    **read_keywords
        How to read the truth: `lang`, `task`, `labels`, `encoding`, and a table's columns.

    Returns
    -------
    Evaluation
        With `ranking`, `rows`, `classes`, `mistakes`, `notes`, `table()` and `to_pandas()`.
        A result file that cannot be read counts as a missing prediction, and is named in `errors`.

    Raises
    ------
    DataError
        If the predictions or the truth cannot be read, or an output would replace one of them.
    UsageError
        If a parameter is wrong.
    """
    read_options = ReadOptions.from_keywords(read_keywords)
    named, named_tables = _by_name(predictions), _by_name(tables)
    if not named:
        raise UsageError("there are no predictions to evaluate")
    truth, *others = as_sources(truth)
    if others:
        raise UsageError("give one truth: a folder may hold several languages")
    prototext_files = [Path(output, "evaluation.prototext")] if output else []
    inputs = source_paths([truth, *named.values(), *named_tables.values()])
    files = ScoreFiles.checked(html, mistakes, inputs, prototext_files)

    submissions = _with_tables(_read(named, read_options), _read(named_tables, read_options))
    answered = [key for submission in submissions for key in submission.predictions]
    truth_set = read_truth_set(truth, read_options, answered)
    if not read_options.task:
        given = (
            prediction.values
            for submission in submissions
            for prediction in submission.predictions.values()
        )
        truth_set = replace(truth_set, task=as_answered(truth_set.task, given))
    task, runs, results = truth_set.task, [], []
    for submission in submissions:
        if not submission.is_run and not any(submission.labels(task).values()):
            raise DataError(
                f"{submission.name}: gives no {' or '.join(task.names)} for anybody; "
                "head each column of answers with its label's name"
            )
        run_scores, by_language = score_submission(submission, truth_set)
        runs.append(run_scores)
        results += by_language
        _warn_of_unanswered_labels(submission, by_language, task)
        _warn_of_other_classes(by_language, task)
        if not read_options.labels:
            _warn_of_unscored_labels(submission, task)
    errors = [error for submission in submissions for error in submission.errors]
    evaluation = Evaluation(task, results, runs, errors)

    for error in errors:
        _logger.error(error)
    warn_of_notes(evaluation)
    if len(truth_set.authors) < len(task.languages):
        _logger.info(
            f"note: the ranking score is over {len(truth_set.authors)} of {task.title}'s "
            f"{len(task.languages)} languages"
        )
    for path in prototext_files:
        if UNKNOWN_LANGUAGE in truth_set.authors:
            raise DataError(
                f"{path}: needs the language, which no input gives; name it with --lang"
            )
        write_atomically(path, prototext(task, runs[0].scores))
    files.write(evaluation, official=True)
    return evaluation


def _by_name(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    several = given if isinstance(given, list | tuple) else [given]
    return {
        str(source) if isinstance(source, str | os.PathLike) else f"predictions {number}": source
        for number, source in enumerate(several, 1)
    }


def _read(named: Mapping[str, Any], read_options: ReadOptions) -> list[Submission]:
    return [
        submission
        for name, source in named.items()
        for submission in read_submissions(name, source, read_options, SYSTEMS)
    ]


def _with_tables(runs: Sequence[Submission], tables: Sequence[Submission]) -> list[Submission]:
    if len(tables) > len(runs):
        raise UsageError("give one --table for each run, in the same order")
    return [*map(Submission.with_table, runs, tables), *runs[len(tables) :]]


def _warn_of_unanswered_labels(
    submission: Submission, results: Sequence[SystemAnswers], task: Task
) -> None:
    for result in results:
        given = {name for answer in result.answers for name in answer.given}
        answered = [name for name in task.names if name in given]
        lacking = [
            name
            for name in task.names
            if name not in answered and any(lacks(answer, name) for answer in result.answers)
        ]
        if answered and lacking:
            _logger.warning(
                f"{submission.name}: the {result.lang} truth has {', '.join(lacking)}, which no "
                f"prediction gives; to score the rest alone, give --labels {','.join(answered)}"
            )


def _warn_of_other_classes(results: Sequence[SystemAnswers], task: Task) -> None:
    """Answers that are coded otherwise than the truth, as 0 and 1 for genders, all score 0."""
    for result in results:
        for label in class_labels(result.answers, task):
            outcomes = label_outcomes(result.answers, label)
            true = {truth for truth, _ in outcomes}
            given = {answer for _, answer in outcomes if answer}
            if given and given.isdisjoint(true):
                _logger.warning(
                    f"{result.system}: every {result.lang} {label} is wrong, since it answers with "
                    f"{listing(sorted(given), 'value')} and the truth has "
                    f"{listing(sorted(true), 'value')}"
                )


def _warn_of_unscored_labels(submission: Submission, task: Task) -> None:
    scored = {*task.names, *(label.attribute for label in task.labels), *dict(task.measures)}
    if unscored := sorted(submission.attributes - scored):
        _logger.warning(
            f"{submission.name}: answers {', '.join(unscored)}, but the truth was read with only "
            f"{', '.join(task.names)}; name its labels with --labels"
        )
