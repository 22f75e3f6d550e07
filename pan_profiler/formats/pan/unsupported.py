"""Telling the corpora of the PAN profiling tasks that are not supported, so as to say so."""

import re
from collections.abc import Iterable
from pathlib import Path

from pan_profiler.core.errors import DataError

# These tasks have no author files. Each is known by the names of the JSON files that it has.
_BY_FILE_NAME = {
    "PAN's celebrity profiling": re.compile(r"(celebrity-|follower-)?feeds\.ndjson"),
    "PAN 2023's profiling of cryptocurrency influencers": re.compile(r"(train|test)_text\.json"),
}
_STANCES = {"infavor", "against"}


def refuse_unsupported(folder: Path) -> None:
    """Raise if the folder, which has no author files, is a corpus of such a task."""
    for path in folder.rglob("*json"):
        for title, file_name in _BY_FILE_NAME.items():
            if file_name.fullmatch(path.name.lower()):
                raise DataError(
                    f"{folder}: looks like a corpus of {title}, a task that is not supported; "
                    "to use its texts, put them in a table with one text in each row"
                )


def refuse_stances(truth_path: Path, values: Iterable[str]) -> None:
    """Raise if these values of a truth file are those of PAN 2022's stance subtask."""
    if {value.lower() for value in values} == _STANCES:
        raise DataError(
            f"{truth_path}: looks like the truth of PAN 2022's stance subtask, which is not "
            "supported; to learn it as a label of your own, give --labels stance"
        )
