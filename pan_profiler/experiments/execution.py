"""Running one fold, for `compare` and `search` alike."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from pan_profiler.core.authors import Author
from pan_profiler.core.errors import DataError
from pan_profiler.experiments.splits import Split
from pan_profiler.formats.pan.tasks import Task

T = TypeVar("T")


def run_fold(
    name: str,
    steps: Callable[[list[Author], list[Author], Task], Iterator[T]],
    authors: Sequence[Author],
    task: Task,
    split: Split,
) -> Iterator[tuple[T, float]]:
    """Each outcome of `steps(train, test, task)`, with the seconds that it took on one core.

    Training authors who have none of the task's labels are left out.
    """
    from threadpoolctl import threadpool_limits

    train = [authors[row] for row in split.train if authors[row].labels.keys() & set(task.names)]
    test = [authors[row] for row in split.test]
    try:
        with threadpool_limits(1):
            start = time.perf_counter()
            for outcome in steps(train, test, task):
                yield outcome, time.perf_counter() - start
                start = time.perf_counter()
    except DataError as error:
        raise DataError(f"{name} on {split.name}: {error}") from None


def with_labels(task: Task, names: set[str]) -> Task:
    """The task, cut down to some of its labels."""
    return replace(task, labels=tuple(label for label in task.labels if label.name in names))
