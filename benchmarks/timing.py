"""Timing whole processes, and making their inputs. Linux only: it pins cores and reads memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float


def timed(
    name: str, command: Sequence[object], repeats: int = 1, cores: int = 2, code: Path = HERE.parent
) -> Timing:
    """Print the median time and the largest process's memory.

    RUN in the command stands for a fresh folder. `code` is the checkout whose package runs.
    """
    allowed, times, cpu_times, peak = sorted(os.sched_getaffinity(0))[:cores], [], [], 0
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as run, tempfile.TemporaryFile() as log:
            words = [run if word == "RUN" else str(word) for word in command]
            start = time.perf_counter()
            child = subprocess.Popen(
                words,
                stdout=log,
                stderr=log,
                cwd=code,
                preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            )
            _, status, usage = os.wait4(child.pid, 0)
            times.append(time.perf_counter() - start)
            cpu_times.append(usage.ru_utime + usage.ru_stime)
            peak = max(peak, usage.ru_maxrss)
            if status:
                log.seek(0)
                raise SystemExit(f"{name} failed:\n{log.read().decode()}")
    timing = Timing(statistics.median(times), statistics.median(cpu_times))
    print(f"{name:<60}{timing.seconds:8.2f} s{peak / 1024:7.0f} MB", flush=True)
    return timing


def recombined(source: Path, target: Path, authors: int, documents: int = 100) -> Path:
    """A child starts with its parent's peak memory, so another process makes the inputs."""
    if not target.exists():
        script = [sys.executable, HERE / "recombine.py"]
        subprocess.run([*script, source, target, str(authors), str(documents)], check=True)
    return target


def checkout(commit: str, folder: Path) -> Path:
    """This repository as it was at a commit, compiled as an installed package would be."""
    if not folder.exists():
        subprocess.run(["git", "clone", "-q", "-n", HERE.parent, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return folder
