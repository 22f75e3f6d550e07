"""The manifest of the shipped models, and training them from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.core.plain import from_plain
from pan_profiler.experiments.comparison import cross_validated
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.options import ReadOptions
from pan_profiler.model.settings import read_toml, single_system
from pan_profiler.model.trained import Model
from pan_profiler.model.training import fit_model


@dataclass(frozen=True)
class Entry:
    """`recipe` holds the parameters that differ from the system's defaults."""

    system: str
    lang: str
    corpora: tuple[str, ...]
    recipe: dict[str, Any]
    stands_in_for: str


@dataclass(frozen=True)
class Credit:
    credit: str
    terms: str


@dataclass(frozen=True)
class Manifest:
    folds: int
    corpora: dict[str, Credit]
    models: tuple[Entry, ...]

    def check(self, entries: Sequence[Entry], root: Path) -> None:
        needed = dict.fromkeys(f"{name}/{e.lang}" for e in entries for name in e.corpora)
        if missing := [name for name in needed if not (root / name).is_dir()]:
            raise DataError(f"{root}: lacks {', '.join(missing)}; or choose models with --only")

    def build(self, entry: Entry, root: Path, workers: Workers) -> Model:
        corpus = read_corpora([root / name / entry.lang for name in entry.corpora], ReadOptions())
        if corpus.warnings:
            raise DataError("\n".join(corpus.warnings))
        system = single_system(entry.system, entry.lang, entry.recipe)
        model = fit_model(system, corpus.authors, corpus.task, workers.cores)
        model = cross_validated(model, system, corpus.authors, corpus.task, self.folds, workers)
        sources = tuple(
            replace(source, **vars(self.corpora.get(name, Credit("", ""))))
            for name, source in zip(entry.corpora, model.provenance.sources, strict=True)
        )
        provenance = replace(model.provenance, sources=sources, stands_in_for=entry.stands_in_for)
        return replace(model, provenance=provenance)


def read_manifest(path: Path) -> Manifest:
    data = read_toml(path)
    try:
        data["models"] = [{"recipe": {}, "stands_in_for": "", **own} for own in data["models"]]
        manifest: Manifest = from_plain(Manifest, data)
    except (KeyError, TypeError, ValueError) as error:
        raise DataError(
            f"{path}: not a manifest of models ({type(error).__name__}: {error})"
        ) from None
    return manifest
