"""What the results of all API functions share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas


class TabularResult(ABC):
    """A result that can be seen as a table. A dataclass that extends it needs `repr=False`."""

    @property
    @abstractmethod
    def rows(self) -> Sequence[Mapping[str, Any]]:
        """The table, as one mapping from column name to value for each row."""

    @abstractmethod
    def summary(self) -> str:
        """One short line that says what the result holds."""

    def to_pandas(self) -> "pandas.DataFrame":
        """The table as a DataFrame. This needs pandas, which nothing else here does."""
        import pandas

        return pandas.DataFrame(self.rows)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"
