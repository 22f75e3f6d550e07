"""The cells that `search` tries."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from pan_profiler.core.errors import UsageError

Cell = dict[str, Any]

# The paper names the choices, but not the values of the classifiers' parameters.
PAPER_GRID: dict[str, Any] = {
    "stop_words": [False, True],
    "features": ["counts", "tfidf-1", "tfidf-2", "tfidf-3", "lsa", "lsa+tfidf"],
    "classifier": {"bayes": {"alpha": [0.1, 1.0]}, "svm": {"c": [0.1, 1.0]}, "forest": {}},
}


def cells(grid: Mapping[str, Any]) -> list[Cell]:
    """Every combination. A list gives values; a table gives values with their own sub-grids."""
    axes = [_axis(name, values) for name, values in grid.items()]
    return [
        {name: value for part in parts for name, value in part.items()} for parts in product(*axes)
    ]


def cells_with(grid: Mapping[str, Any], fixed: Mapping[str, Any]) -> list[Cell]:
    """The distinct cells that are left when some of the grid's parameters are fixed."""
    whole = cells(grid)
    changed = ({name: fixed.get(name, value) for name, value in cell.items()} for cell in whole)
    distinct = list({repr(cell): cell for cell in changed}.values())
    # Cells that had the fixed values all along carry the right sub-grids, so they are preferred.
    return [cell for cell in whole if cell in distinct] or distinct


def _axis(name: str, values: Any) -> list[Cell]:
    if isinstance(values, Mapping):
        if not all(isinstance(sub_grid, Mapping) for sub_grid in values.values()):
            raise UsageError(f"in the grid, write a table for each {name}, as [classifier.svm]")
        axis = [
            {name: value} | cell for value, sub_grid in values.items() for cell in cells(sub_grid)
        ]
    else:
        listed = values if isinstance(values, list | tuple) else [values]
        axis = [{name: value} for value in listed]
    if not axis:
        raise UsageError(f"the grid has no value for {name}")
    return axis
