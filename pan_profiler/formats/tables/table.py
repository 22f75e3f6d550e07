"""A table of any format, as text columns that DuckDB can select."""

import glob
import os
import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pan_profiler.core.errors import DataError
from pan_profiler.formats.tables.columns import column_name

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Beyond this DuckDB works on disk. Each thread needs buffers of its own within the limit.
    "memory_limit": "400MB",
    "threads": 2,
}


@dataclass(frozen=True)
class Workspace:
    """A database and a private folder in which to read the input called `name`."""

    name: str
    database: "DuckDBPyConnection"
    folder: Path

    def fetch(self, query: str) -> list[tuple[Any, ...]]:
        return self.database.execute(query).fetchall()

    def stream(self, query: str) -> Iterator[tuple[Any, ...]]:
        result = self.database.execute(query)
        while rows := result.fetchmany(10_000):
            yield from rows

    def attempt(self, query: str) -> list[tuple[Any, ...]] | None:
        """The rows, or None if DuckDB finds fault with a file that the query reads."""
        import duckdb

        try:
            return self.fetch(query)
        except (duckdb.InvalidInputException, duckdb.NotImplementedException):
            return None


@contextmanager
def open_workspace(name: str) -> Iterator[Workspace]:
    """No thread of DuckDB's outlives the block, so that the process may be forked after it."""
    import duckdb

    with (
        tempfile.TemporaryDirectory(prefix="pan-profiler-") as folder,
        duckdb.connect(config={**_SETTINGS, "temp_directory": f"{folder}/spill"}) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        try:
            yield Workspace(name, database, Path(folder))
        except duckdb.OutOfMemoryException:
            raise MemoryError from None
        except RuntimeError as error:
            if str(error) != "Query interrupted":  # What DuckDB makes of Ctrl-C.
                raise
            database.interrupt()  # Or closing would wait for the query's other threads.
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise DataError(f"{name}: cannot be read: {cause}") from None


@dataclass(frozen=True)
class Table(ABC):
    """`relation` is SQL for the rows, of which the first has the number `first_row`.

    `columns` gives each column's sources: there are several if its name is spelt in several ways.
    """

    workspace: Workspace
    relation: str
    columns: Mapping[str, Sequence[str]]
    first_row: int = 1

    @abstractmethod
    def select(self, names: Sequence[str]) -> str:
        """SQL for these columns as `c0`, `c1`... A cell is text, or NULL if its row lacks it."""

    def is_ambiguous(self, name: str) -> bool:
        """Whether a row has two cells of this name."""
        return False

    def sample(self, names: Sequence[str]) -> dict[str, list[str]]:
        """The cells of the first rows, by column."""
        rows = self.workspace.fetch(f"{self.select(names)} LIMIT 1000") if names else []
        return {name: [row[index] or "" for row in rows] for index, name in enumerate(names)}

    def missing(self, name: str, advice: str) -> DataError:
        parents = {column.rpartition(".")[0] for column in self.columns}
        listed = [column[:100] for column in self.columns if column not in parents]
        shown = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", ", ".join(listed[:40]))
        return DataError(f"{self.workspace.name}: has no {name} column, only {shown}; {advice}")


class FlatTable(Table):
    """A column's source is an SQL expression."""

    def is_ambiguous(self, name: str) -> bool:
        return len(self.columns[name]) > 1

    def select(self, names: Sequence[str]) -> str:
        cells = []
        for index, name in enumerate(names):
            if self.is_ambiguous(name):
                raise DataError(f"{self.workspace.name}: has two columns named {name}")
            cells.append(f"coalesce({self.columns[name][0]}, '') AS c{index}")
        return f"SELECT {', '.join(cells)} FROM {self.relation}"


def by_name(sources: Collection[tuple[str, str]]) -> dict[str, list[str]]:
    """`Table.columns`, from pairs of a name as the file spells it and a source."""
    columns: dict[str, list[str]] = {}
    for spelling, source in sources:
        if name := column_name(spelling):
            columns.setdefault(name, []).append(source)
    return columns


def literal(text: str) -> str:
    """SQL for a string."""
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def file_literal(path: Path) -> str:
    """SQL for a file to read, which DuckDB must take for neither a pattern nor an address."""
    return literal(glob.escape(os.path.abspath(path)))
