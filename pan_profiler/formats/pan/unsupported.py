"""Telling the corpora of the PAN profiling tasks that are not supported, so as to say so."""

import re
from collections.abc import Iterable
from pathlib import Path

from pan_profiler.core.errors import DataError

# These tasks have no author files. Each is known by the name of a JSON file or of its folder.
_BY_NAME = {
    "PAN's celebrity profiling": re.compile(r"feeds\.ndjson$|celebrity-profiling"),
    "PAN 2023's profiling of cryptocurrency influencers": re.compile(
        r"/(train|test)_text\.json$|pan23.*profiling|profiling.cryptocurrency"
    ),
}
_STANCES = {"infavor", "against"}


def refuse_unsupported(folder: Path) -> None:
    """Raise if the folder, which has no author files, is a corpus of such a task."""
    folder = folder.absolute()
    for path in folder.rglob("*.*json*"):
        for title, pattern in _BY_NAME.items():
            if pattern.search(path.relative_to(folder.parent).as_posix().lower()):
                raise DataError(
                    f"{folder}: looks like a corpus of {title}, a task that is not supported; "
                    "to use its texts, put them in a table with one text in each row"
                )


def refuse_stances(truth_path: Path, values: Iterable[str]) -> None:
    """Raise if these values of a truth file are those of PAN 2022's stance subtask."""
    if {re.sub("[ _-]", "", value.lower()) for value in values} == _STANCES:
        raise DataError(
            f"{truth_path}: looks like the truth of PAN 2022's stance subtask, which is not "
            "supported; to learn it as a label of your own, give --labels stance"
        )
