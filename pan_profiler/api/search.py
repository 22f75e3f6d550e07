"""Searching INSA's grid."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Unpack

from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.experiments.design import DEFAULT_FOLDS, Design, at_least
from pan_profiler.experiments.grid import PAPER_GRID, cells_with
from pan_profiler.experiments.search import RankedCell, Search, best_recipe
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.files import Location, read_toml, write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.formats.tables.writing import write_table
from pan_profiler.model.settings import Settings, single_system
from pan_profiler.systems.insa.system import InsaRecipe

_SCORE_FORMATS = {"micro_f": ".4f", "macro_f": ".4f", "seconds": ".1f"}


@dataclass(frozen=True, repr=False)
class Ranking(TabularResult):
    """Each unit's cells, the best first; and the files of the ranking and of the best recipe."""

    cells: Sequence[RankedCell]
    ranking_file: Path
    recipe_file: Path

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A cell's scores and parameters. A cell that is not applicable has no rank or scores."""
        names = dict.fromkeys(name for ranked in self.cells for name in ranked.cell)
        return [
            {name: value for name, value in asdict(ranked).items() if name != "cell"}
            | {name: ranked.cell.get(name) for name in names}
            for ranked in self.cells
        ]

    @property
    def text_rows(self) -> list[dict[str, str]]:
        """The rows as `ranking.csv` gives them."""
        return [{name: _text(name, value) for name, value in row.items()} for row in self.rows]

    def summary(self) -> str:
        units = {(ranked.lang, ranked.unit) for ranked in self.cells}
        return f"{len(self.cells)} cells in {len(units)} units; the best are in {self.recipe_file}"


def search(
    corpus: "Source | Sequence[Source]",
    output: Location,
    system: str = "insa",
    *,
    grid: Location | Mapping[str, Any] | None = None,
    folds: int = DEFAULT_FOLDS,
    sample: int | None = None,
    seed: int = 0,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> Ranking:
    """Find the best features and classifier for each unit of `insa`, by cross-validation.

    Parameters
    ----------
    corpus : path, DataFrame or Corpus, or a list of them
        The labelled authors.
    output : path
        A folder for `ranking.csv`, `recipe.toml` and the finished cells, from which a search with
        the same authors, code and libraries resumes.
    system : {"insa", "insa-successive"}
    grid : path or dict
        A list of values for each parameter. By default, the paper's grid.
    folds, sample, seed : int
        The number of folds, the authors to use of each language, and the seed of both.
    settings : dict
        Parameters that are fixed, whatever the grid says.
    jobs, scheduler, progress
        The cores to use, or a Dask scheduler's address; and a function of `(done, total)`.
    **read_keywords
        How to read the corpora: `lang`, `task`, `labels`, `encoding`, and a table's columns.

    Returns
    -------
    Ranking
        With `rows`, `recipe_file` and `to_pandas()`.

    Raises
    ------
    DataError
        If a corpus cannot be read or is too small, or an output would replace an input.
    UsageError
        If a parameter or the grid is wrong.
    """
    at_least(2, folds=[folds], sample=[sample])
    sources, settings = as_sources(corpus), {} if settings is None else settings
    if not isinstance(grid, Mapping):
        grid = read_toml(Path(grid)) if grid else PAPER_GRID
    fixed = {name: value for name, value in settings.items() if not isinstance(value, Mapping)}
    cells = cells_with(grid, fixed)
    ranking_file, recipe_file = Path(output, "ranking.csv"), Path(output, "recipe.toml")
    protect([*source_paths(sources), grid, settings], ranking_file, recipe_file)

    everyone = read_corpora(sources, ReadOptions.from_keywords(read_keywords))
    design, store = Design(folds, sample=sample, seed=seed), Path(output, "cells").absolute()
    recipes, ranked = {}, []
    for lang in everyone.languages:
        recipe = single_system(system, lang, settings).recipe
        if not isinstance(recipe, InsaRecipe):
            raise UsageError(f"{system} has no units to search; choose insa or insa-successive")
        recipes[lang] = recipe
        authors, splits = design.apply(everyone.of(lang), everyone.task)
        one_language = Search(authors, everyone.task, splits, recipe, cells, store)
        ranked += one_language.run(Workers(jobs, scheduler, progress))
    if not any(cell.rank for cell in ranked):
        raise UsageError("no cell of the grid is applicable: naive Bayes cannot take LSA")

    ranking = Ranking(ranked, ranking_file, recipe_file)
    write_table(ranking_file, ranking.text_rows)
    write_atomically(recipe_file, best_recipe(ranked, system, recipes))
    return ranking


def _text(column: str, value: object) -> str:
    if value is None:
        return "not applicable" if column == "micro_f" else ""
    if isinstance(value, bool):
        return str(value).lower()  # As a recipe writes it.
    return format(value, _SCORE_FORMATS.get(column, ""))
