"""Keeping outputs from replacing inputs."""

from collections.abc import Iterable
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.pan.folders import is_corpus_file


def protect(inputs: Iterable[Path], *outputs: Path | None) -> None:
    """Refuse, before any work, an output that would replace an input or a file of its corpus."""
    existing = [output.resolve() for output in outputs if output and output.exists()]
    for path in (path.resolve() for path in inputs if path.exists()):
        for output in existing:
            # Truth may lie beside the input, and not only within it.
            near = output.is_relative_to(path) or output.parent == path.parent
            if output.samefile(path) or (near and is_corpus_file(output.name) and output.is_file()):
                raise DataError(f"{output}: is the input, or part of it; write elsewhere")
