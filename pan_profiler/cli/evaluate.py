from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import say, show, show_json
from pan_profiler.cli.scores import show_scores
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.evaluation.official import Evaluation, evaluate, task_of_runs
from pan_profiler.evaluation.results import score_rows
from pan_profiler.formats.files import write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.prototext import four_places, prototext
from pan_profiler.formats.pan.runs import read_run
from pan_profiler.formats.pan.truth_set import read_truth_set
from pan_profiler.formats.protection import protect
from pan_profiler.formats.tables.answers import read_probabilities
from pan_profiler.systems import SYSTEMS


@click.command()
@click.option(
    *("-i", "-r", "--input", "inputs"),
    type=options.PATH,
    multiple=True,
    required=True,
    envvar="inputRun",
    help="A run. Further runs are tested against the first.",
)
@click.option(
    *("-t", "--truth", "truth_path"),
    type=options.PATH,
    required=True,
    envvar=options.TIRA_INPUT,
    help="A corpus folder, a truth file or a labelled table.",
)
@click.option(
    *options.OUTPUT_FLAGS,
    "folder",
    type=options.PATH,
    envvar=options.TIRA_OUTPUT,
    help="Write the first run's evaluation.prototext here.",
)
@click.option(
    "--table", "tables", type=options.FILE, multiple=True, help="A run's table, for calibration."
)
@options.as_json
@options.html
@options.read_keywords()
def command(
    inputs: Sequence[Path],
    truth_path: Path,
    folder: Path | None,
    tables: Sequence[Path],
    as_json: bool,
    html: Path | None,
    read_keywords: ReadKeywords,
) -> None:
    """Score runs against the truth, as PAN does."""
    read_options = ReadOptions.from_keywords(read_keywords)
    protect([truth_path, *inputs, *tables], html)
    runs = {str(path): read_run(path) for given in inputs for path in _members(given)}
    if len(tables) > len(runs):
        raise UsageError("give one --table for each run, in the same order")
    truth = read_truth_set(
        truth_path, read_options, [key for run in runs.values() for key in run.results]
    )
    if not read_options.task:
        truth = replace(truth, task=task_of_runs(truth.task, runs.values()))
    probabilities = [
        *map(read_probabilities, tables, runs.values()),
        *[{}] * (len(runs) - len(tables)),
    ]
    evaluations = [
        evaluate(name, run, truth, own)
        for (name, run), own in zip(runs.items(), probabilities, strict=True)
    ]
    results = [result for evaluation in evaluations for result in evaluation.results]
    rows = score_rows(results, truth.task)
    if folder:
        write_atomically(
            folder / "evaluation.prototext", prototext(truth.task, evaluations[0].scores)
        )
    if html:
        from pan_profiler.evaluation.report import report

        facts = {"task": truth.task.name} | {own.name: _summary(own) for own in evaluations}
        write_atomically(html, report(results, truth.task, facts, official=True))
    if as_json:
        fields = ("name", "scores", "ranking", "missing", "strangers")
        summaries = [{name: getattr(own, name) for name in fields} for own in evaluations]
        show_json({"task": truth.task.name, "runs": summaries, "scores": rows})
    else:
        show_scores(rows)
        show()
        for own in evaluations:
            show(f"{own.name}: {_summary(own)}")
    if truth.task.name == "pan17" and len(truth.authors) < 4:
        say(f"note: the ranking score is over {len(truth.authors)} of PAN 2017's four languages")
    if errors := [error for run in runs.values() for error in run.errors]:
        raise DataError("\n".join(errors))


def _members(run: Path) -> list[Path]:
    """The runs that `predict --system cic` puts into one folder, or else the run itself."""
    return [run / name for name in SYSTEMS if (run / name).is_dir()] or [run]


def _summary(own: Evaluation) -> str:
    ignored = f", {own.strangers} not in the truth" if own.strangers else ""
    ranking = "" if own.ranking is None else f"ranking score {four_places(own.ranking)}, "
    return f"{ranking}{own.missing} predictions missing{ignored}"
