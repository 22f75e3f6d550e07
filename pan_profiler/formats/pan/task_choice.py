"""Which task the truth belongs to, given its columns, the user's flags and a run's answers."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from pan_profiler.core.errors import DataError
from pan_profiler.formats.pan.labels import PAN_LABELS, Label, have_fractions, label_named
from pan_profiler.formats.pan.tasks import TASKS, Task, custom_task, task_for

_logger = logging.getLogger(__name__)


def choose_task(
    columns: Iterable[Label], langs: Collection[str], name: str | None, wanted: Sequence[str]
) -> Task:
    """The task of the truth columns of one corpus or several, cut down to the `wanted` labels.

    `name` overrides what the columns suggest. Each kind that had to be inferred is logged.
    """
    labels = _merged(columns)
    task = TASKS[name] if name else task_for(labels.values(), langs)
    kept = {label_named(name).name for name in wanted} or labels.keys()
    chosen = [label for label in task.labels if label.name in kept]
    # A task's row says how its labels are written; the truth as read says of what kind they are.
    for index, label in enumerate(chosen):
        as_read = labels.get(label.name, label)
        if as_read.numeric != label.numeric or as_read.kind_inferred:
            chosen[index] = replace(as_read, attribute=label.attribute)
        if as_read.kind_inferred:
            _logger.info(_inferred_kind(as_read))
    return replace(task, labels=tuple(chosen))


def as_answered(task: Task, results: Iterable[Mapping[str, str]]) -> Task:
    """The task, where the attributes of a run's results settle what the truth left open."""
    results = list(results)
    labels = tuple(_label_as_answered(label, results) for label in task.labels)
    return task if labels == task.labels else custom_task(labels)


def _merged(columns: Iterable[Label]) -> dict[str, Label]:
    """One label for each name. Numbers that are a quantity in one corpus are so in all."""
    labels: dict[str, Label] = {}
    for label in columns:
        earlier = labels.get(label.name, label)
        if earlier.numeric != label.numeric:
            label, classes = (label, earlier) if label.numeric else (earlier, label)
            if not classes.kind_inferred:
                raise DataError(
                    f"{label.name} is a number in one corpus and a class in another; "
                    f"make them agree, or give --labels {label.name}:class"
                )
        labels[label.name] = label
    if len(labels) == 1:
        return labels
    # A year's own attribute, as PAN 2018's for gender, does not go with another year's labels.
    return {name: _with_usual_attribute(label) for name, label in labels.items()}


def _inferred_kind(label: Label) -> str:
    if label.numeric:
        return f"{label.name} is read as a number; for classes, give --labels {label.name}:class"
    return f"{label.name} is read as classes; for a number, give --labels {label.name}:number"


def _label_as_answered(label: Label, results: Sequence[Mapping[str, str]]) -> Label:
    answers = {result[label.attribute] for result in results if label.attribute in result}
    if not answers:
        return _with_usual_attribute(label)
    # A small test set may have too few values to show that they are a quantity.
    as_number = label.as_kind("number")
    if label.kind_inferred and not label.numeric and all(map(as_number.matches, answers)):
        numbers = {as_number.spell(answer) for answer in answers} - {""}
        if have_fractions(numbers):
            _logger.info(
                f"the run answers {label.name} with fractions, so it is scored as a number"
            )
            return as_number
    return label


def _with_usual_attribute(label: Label) -> Label:
    return replace(label, attribute=PAN_LABELS.get(label.name, label).attribute)
