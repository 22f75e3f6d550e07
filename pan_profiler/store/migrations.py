"""From the plain data of any released format to that of the current one."""

from collections.abc import Callable
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.core.plain import from_plain
from pan_profiler.store import format_1

Plain = dict[str, Any]
FORMAT = 2
# For each earlier format, the step to the next.
_UPGRADES: dict[int, Callable[[Plain], Plain]] = {1: format_1.upgraded}


def migrated(data: Plain) -> Plain:
    """A model's data in the current format, without the format's number."""
    number = from_plain(int, data["format"])
    if number > FORMAT:
        raise DataError(f"its format, {number}, is newer than {FORMAT}: upgrade pan-profiler")
    if number < 1:
        raise ValueError(f"no format has the number {number}")
    model = {name: value for name, value in data.items() if name != "format"}
    for earlier in range(number, FORMAT):
        model = _UPGRADES[earlier](model)
    return model
