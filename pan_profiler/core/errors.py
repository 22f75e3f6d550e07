"""The errors that users can mend."""

from collections.abc import Sequence


class DataError(ValueError):
    """A file or corpus cannot be used. The message names it and the cause."""


class UsageError(ValueError):
    """An option or parameter is wrong. The message says what would be right."""


def listing(names: Sequence[str], noun: str, most: int = 5) -> str:
    """A count with the first few names: `7 authors (a, b, c, d, e, ...)`."""
    shown = [*names[:most], *(["..."] if len(names) > most else [])]
    return f"{len(names)} {noun}{'' if len(names) == 1 else 's'} ({', '.join(shown)})"
