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
    axes = []
    for name, values in grid.items():
        if isinstance(values, dict):
            if not all(isinstance(inner, dict) for inner in values.values()):
                raise UsageError(f"in the grid, write a table for each {name}, as [classifier.svm]")
            axis = [{name: value} | own for value, inner in values.items() for own in cells(inner)]
        else:
            axis = [{name: value} for value in (values if isinstance(values, list) else [values])]
        if not axis:
            raise UsageError(f"the grid has no value for {name}")
        axes.append(axis)
    return [{k: v for part in parts for k, v in part.items()} for parts in product(*axes)]


def cells_with(grid: Mapping[str, Any], fixed: Mapping[str, Any]) -> list[Cell]:
    """The distinct cells that are left when some of the grid's parameters are fixed."""
    whole = cells(grid)
    changed = ({name: fixed.get(name, value) for name, value in c.items()} for c in whole)
    every = list({repr(cell): cell for cell in changed}.values())
    # Cells that had the fixed values all along carry the right sub-grids, so they are preferred.
    return [cell for cell in whole if cell in every] or every
