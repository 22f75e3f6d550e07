"""Training the shipped models again."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import UsageError
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.core.result import TabularResult
from pan_profiler.experiments.manifest import ListedModel, Manifest, read_manifest
from pan_profiler.experiments.regeneration import Regeneration
from pan_profiler.formats.files import Location
from pan_profiler.formats.protection import protect
from pan_profiler.model.provenance import Provenance
from pan_profiler.model.settings import single_system
from pan_profiler.store.model_store import SHIPPED, store_model

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RegeneratedModel:
    system: str
    lang: str
    path: Path
    provenance: Provenance


@dataclass(frozen=True, repr=False)
class RegeneratedModels(TabularResult):
    """The models that `regenerate` wrote into `folder`. Each has a row with its scores."""

    folder: Path
    models: Sequence[RegeneratedModel]

    @property
    def rows(self) -> Sequence[Mapping[str, Any]]:
        return [
            {
                "system": model.system,
                "lang": model.lang,
                "path": str(model.path),
                "corpora": ", ".join(source.name for source in model.provenance.sources),
                "authors": sum(source.authors for source in model.provenance.sources),
                **model.provenance.scores,
            }
            for model in self.models
        ]

    def summary(self) -> str:
        return f"{len(self.models)} model{'' if len(self.models) == 1 else 's'} in {self.folder}"


def regenerate(
    corpora: Location,
    output: Location,
    *,
    only: str | Sequence[str] = (),
    official: bool = False,
    allow_changed: bool = False,
    manifest: Location | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> RegeneratedModels:
    """Train the models of a manifest, and write each with its card.

    Parameters
    ----------
    corpora : path
        The folder that holds each corpus as `NAME/LANG`. An official corpus may keep the name that
        its archive unpacks to, and may be this folder itself.
    output : path
        The folder of models. Only the models that are trained are replaced.
    only : str or list of str, optional
        Train just these, each named as `SYSTEM` or `SYSTEM/LANG`.
    official : bool, default=False
        Train just the stand-ins whose official corpus is in `corpora`, and on that corpus alone.
    allow_changed : bool, default=False
        Do not compare the corpora with the digests in the models that lie beside the manifest.
    manifest : path, optional
        By default, that of the shipped models.
    jobs : int, optional
        The number of cores to use. By default, all of them.
    progress : callable, optional
        Called with the number of models done and their total.

    Returns
    -------
    RegeneratedModels
        Each model's file, corpora and cross-validated scores.

    Raises
    ------
    DataError
        Before any training, if a corpus is missing or has changed, or `output` cannot be written.
    UsageError
        If `only` names no model of the manifest, or a recipe has a wrong parameter.
    """
    listed = read_manifest(Path(manifest or SHIPPED / "manifest.toml"))
    regeneration, folder = Regeneration(listed, Path(corpora)), Path(output)
    models = _chosen(listed, [only] if isinstance(only, str) else only)
    if official and not (models := regeneration.on_official_corpora(models)):
        raise UsageError("--official replaces stand-ins, and none of these models is one")
    for model in models:
        single_system(model.system, model.lang, model.recipe)  # A bad recipe shows before any work.
    regeneration.check_present(models)
    protect([Path(corpora), listed.path], folder)
    if not allow_changed:
        regeneration.check_unchanged(models)
    written = []
    for done, model in enumerate(models):
        if progress:
            progress(done, len(models))
        _logger.info(f"model {done + 1} of {len(models)}: {model.name}")
        trained = regeneration.train(model, Workers(jobs))
        path = store_model(trained, folder, with_card=True)
        written.append(RegeneratedModel(model.system, model.lang, path, trained.provenance))
    if progress:
        progress(len(models), len(models))
    return RegeneratedModels(folder, written)


def _chosen(manifest: Manifest, only: Sequence[str]) -> list[ListedModel]:
    for name in only:
        if not any(name in (model.system, model.name) for model in manifest.models):
            names = ", ".join(model.name for model in manifest.models)
            raise UsageError(f"the manifest has no model {name}; it has {names}")
    return [model for model in manifest.models if not only or {model.system, model.name} & {*only}]
