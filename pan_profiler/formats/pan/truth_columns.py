"""Telling which label each column of a truth file holds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from pan_profiler.core.errors import DataError
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.labels import PAN_LABELS, SELF_EVIDENT, Label, label_named
from pan_profiler.formats.pan.tasks import TASKS, Task
from pan_profiler.formats.pan.truth_rows import Row
from pan_profiler.formats.pan.unsupported import refuse_stances

Layout = tuple[Label, ...]  # A label for each column after the id.


class Misfit(NamedTuple):
    """A value that its column's label does not allow."""

    line: int
    label: str
    value: str


@dataclass(frozen=True)
class TruthColumns:
    """A truth file's rows, each an id and values, and the names above the values if it has any."""

    path: Path
    header: Sequence[str]
    rows: Sequence[Row]

    @cached_property
    def values(self) -> list[set[str]]:
        """The distinct values of each column."""
        columns = zip(*(fields[1:] for _, fields in self.rows), strict=True)
        return [set(column) for column in columns]

    def labels(self, read_options: ReadOptions) -> Layout:
        """The first of PAN's layouts that fits, else labels named by the user or the header."""
        task, names = TASKS.get(read_options.task or ""), read_options.labels
        wanted = {label_named(name).name for name in names}
        layouts = self._pan_layouts(task)
        misfits = [self._misfits(layout) for layout in layouts]
        fitting = [layout for layout, wrong in zip(layouts, misfits, strict=True) if not wrong]
        for layout in fitting:
            if wanted <= {label.name for label in layout}:
                return with_stated_kinds(layout, read_options)

        # A layout that fits most rows is meant, and the other rows have slips of the pen.
        fewest_misfits = min(misfits, key=len, default=[])
        has_slips = 0 < len(fewest_misfits) <= len(self.rows) / 2
        column_names = self.header if self.header and set(names) <= set(self.header) else names
        names_each_column = len(set(column_names)) == len(column_names) == len(self.values)
        # Genders do not become varieties by being asked for under that name.
        evident = {label.name for label in SELF_EVIDENT}
        misnamed = bool(wanted) and any(
            wanted | {label.name for label in layout} <= evident for layout in fitting
        )
        if names_each_column and not task and not misnamed and (names or not has_slips):
            return tuple(
                label_named(name, values, read_options.label_kinds.get(name))
                for name, values in zip(column_names, self.values, strict=True)
            )

        refuse_stances(self.path, self.values[0])
        if fewest_misfits and (task or has_slips):
            raise unknown_value(self.path, *fewest_misfits[0])
        if fitting:
            present = ", ".join(label.name for label in fitting[0])
            problem = f"has the labels {present}, not {', '.join(names)}"
        elif task:
            problem = f"has {len(self.values)} labels, but {task.name} has {', '.join(task.names)}"
        else:
            problem = "its labels are those of no PAN task; name each of them with --labels"
        raise DataError(f"{self.path}: {problem}")

    def _pan_layouts(self, task: Task | None) -> list[Layout]:
        """The layouts of PAN's labels that the columns might have, the likeliest first."""
        tasks = [task] if task else TASKS.values()
        layouts = [row.labels for row in tasks if len(row.labels) == len(self.values)]

        # Gender, variety and age are told by their values, in any order and alone.
        candidates = task.labels if task else SELF_EVIDENT
        by_values = tuple(_best_match(candidates, values) for values in self.values)
        if len({label.name for label in by_values}) == len(by_values):
            layouts.append(by_values)

        # A header that names a label outranks whatever its values look like.
        known = PAN_LABELS | {label.name: label for label in (task.labels if task else ())}
        headed = {column: known[name] for column, name in enumerate(self.header) if name in known}
        if len(headed) == len(self.values):
            layouts.append(tuple(headed.values()))
        return [
            layout
            for layout in layouts
            if all(layout[column].name == label.name for column, label in headed.items())
        ]

    def _misfits(self, layout: Layout) -> list[Misfit]:
        checks = [(label.name, cache(label.matches)) for label in layout]
        return [
            Misfit(line, name, value)
            for line, fields in self.rows
            for (name, matches), value in zip(checks, fields[1:], strict=True)
            if not matches(value)
        ]


def with_stated_kinds(layout: Layout, read_options: ReadOptions) -> Layout:
    kinds = {label_named(name).name: kind for name, kind in read_options.label_kinds.items()}
    return tuple(label.as_kind(kinds.get(label.name)) for label in layout)


def unknown_value(
    path: Path | str, line: int, label: str, value: str, unit: str = "line"
) -> DataError:
    return DataError(
        f"{path}, {unit} {line}: {value!r} is not a known {label}; "
        "mend it, or name the label columns with --labels to allow any value"
    )


def _best_match(labels: Sequence[Label], values: Collection[str]) -> Label:
    return max(labels, key=lambda label: sum(map(label.matches, values)))
