"""Running tasks on this machine's cores, or on a Dask cluster through joblib."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.interrupts import interrupts_deferred

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")
# Told how many steps of how many are done.
Progress = Callable[[int, int], None]
_MOST_WINDOWS_WORKERS = 61
_work: Callable[[Any], Any]  # Set in each local worker, so that shared data is sent only once.


def usable_cores() -> int:
    """The cores that this process may use, given its affinity and any container quota."""
    from joblib import cpu_count

    return int(cpu_count())


def thread_map(function: Callable[[T], R], items: Sequence[T], jobs: int) -> list[R]:
    """For work that numpy, scipy or liblinear do outside the interpreter's lock."""
    if jobs == 1 or len(items) < 2:
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs)
    try:
        results = list(pool.map(function, items))
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the others.
        raise
    pool.shutdown()  # No thread may be left when workers are forked.
    return results


@dataclass(frozen=True)
class Workers:
    """Where tasks run. With no `jobs`, on every usable core."""

    jobs: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"jobs is {self.jobs}: give 1 or more, or None for every core")

    @property
    def cores(self) -> int:
        return self.jobs or usable_cores()

    def map(self, function: Callable[[S, T], R], shared: S, tasks: Sequence[T]) -> Iterator[R]:
        """Yield `function(shared, task)` for each task, in order."""
        results: Iterator[R]
        if self.scheduler:
            results = _on_cluster(function, shared, tasks, self.scheduler)
        elif len(tasks) > 1 and self.cores > 1:
            results = _in_processes(function, shared, tasks, min(self.cores, len(tasks)))
        else:
            results = (function(shared, task) for task in tasks)
        report = self.progress or (lambda done, total: None)
        for done, result in enumerate(results, 1):
            report(done, len(tasks))
            yield result


def _in_processes(
    function: Callable[[S, T], R], shared: S, tasks: Sequence[T], jobs: int
) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forked workers start at once and inherit the models. joblib's would import everything again,
    # which takes a third as long as profiling a whole test set.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_WORKERS)
    other_children = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, _start_worker, (function, shared)) as pool:
        try:
            # Python discards a KeyboardInterrupt that is raised in the hooks around a fork.
            with interrupts_deferred():
                futures = deque(pool.submit(_run, task) for task in tasks)
            while futures:
                yield futures.popleft().result()
        except BrokenProcessPool:
            raise DataError("a worker was killed, perhaps for memory: try fewer --jobs") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - other_children:
                worker.kill()
            raise


def _start_worker(function: Callable[[Any, Any], Any], shared: Any) -> None:
    import multiprocessing
    import threading
    from functools import partial

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = partial(function, shared)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()


def _run(task: Any) -> Any:
    return _work(task)


class _Parcel:
    """Wraps shared data, since Dask would take a list or a dataclass apart."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _unpack(function: Callable[[Any, T], R], parcel: _Parcel, task: _Parcel) -> R:
    return function(parcel.content, task.content)


def _on_cluster(
    function: Callable[[S, T], R], shared: S, tasks: Sequence[T], address: str
) -> Iterator[R]:
    import joblib

    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask: install the extra named cluster") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise DataError(f"no Dask scheduler answers at {address}: {error}") from None
    parcel = _Parcel(shared)
    with client, joblib.parallel_config(backend="dask", scatter=[parcel]):
        calls = (joblib.delayed(_unpack)(function, parcel, _Parcel(task)) for task in tasks)
        yield from joblib.Parallel(n_jobs=-1, return_as="generator")(calls)
