"""Training a manifest's models, once their corpora are found and known to be the right ones."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.core.parallel import Workers
from pan_profiler.experiments.comparison import cross_validated
from pan_profiler.experiments.manifest import ListedModel, Manifest
from pan_profiler.formats.corpus import read_corpora
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.folders import folder_language
from pan_profiler.formats.sources import corpus_names
from pan_profiler.model.provenance import digest
from pan_profiler.model.settings import single_system
from pan_profiler.model.trained import Model
from pan_profiler.model.training import fit_model
from pan_profiler.store.model_file import load_model
from pan_profiler.store.model_store import SHIPPED, model_path

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Regeneration:
    """A manifest, and the folder that should hold its corpora."""

    manifest: Manifest
    root: Path

    def folder(self, name: str, lang: str) -> Path | None:
        """Where a corpus is: in `root` or `root` itself, under its own name or its archive's."""
        names = list(filter(None, (name, self.manifest.corpus(name).archive)))
        root = self.root.absolute()
        candidates = [folder for folder in (root, root.parent) if folder.name in names]
        for outer in names:
            # Unpacking into a new folder leaves the archive's own folder inside it.
            candidates += [*(root / outer / inner for inner in names), root / outer]
        for candidate in candidates:
            if (candidate / lang).is_dir():
                return candidate / lang
            if candidate.is_dir() and folder_language(candidate) == lang:
                return candidate
        return None

    def on_official_corpora(self, models: Sequence[ListedModel]) -> list[ListedModel]:
        """The stand-ins whose official corpus is at hand, each to be trained on that alone."""
        official = {
            model.lang: self.manifest.official[model.lang].corpus
            for model in models
            if self.manifest.stands_in_for(model)
        }
        at_hand = {lang: name for lang, name in official.items() if self.folder(name, lang)}
        if official and not at_hand:
            raise DataError("\n".join(self._missing(official[lang], lang) for lang in official))
        return [
            replace(model, corpora=(at_hand[model.lang],))
            for model in models
            if model.lang in at_hand and self.manifest.stands_in_for(model)
        ]

    def check_present(self, models: Sequence[ListedModel]) -> None:
        needed = dict.fromkeys((name, model.lang) for model in models for name in model.corpora)
        if missing := [self._missing(*corpus) for corpus in needed if not self.folder(*corpus)]:
            raise DataError("\n".join([*missing, "--only trains just the models that you name"]))

    def check_unchanged(self, models: Sequence[ListedModel]) -> None:
        """Compare each corpus with the digest in the model beside the manifest, if it has one."""

        @cache
        def fingerprint(name: str, lang: str) -> tuple[str, int]:
            _logger.info(f"checking {name}/{lang}")
            authors = self._read([name], lang).authors
            return digest(authors), len(authors)

        changed = {}
        for model in models:
            path = model_path(self.manifest.path.parent, model.system, model.lang)
            sources = load_model(path).provenance.sources if path.exists() else ()
            recorded = {source.name: source for source in sources}
            for name in model.corpora:
                corpus_digest, authors = fingerprint(name, model.lang)
                source = recorded.get(f"{name}/{model.lang}")
                if source is None:
                    _logger.info(f"{model.name}: has no digest of {name} to check it against")
                elif source.digest != corpus_digest:
                    changed[source.name] = (
                        f"{self.folder(name, model.lang)}: its ids, labels or texts are not those "
                        f"that {model.name} was trained on ({authors:,} authors here, "
                        f"{source.authors:,} then); {self._advice(name)}"
                    )
        if changed:
            way_out = "to train on the corpora as they are, give --allow-changed"
            raise DataError("\n".join([*changed.values(), way_out]))

    def train(self, listed: ListedModel, workers: Workers) -> Model:
        """The model, with its cross-validated scores and its corpora's credit and terms."""
        corpus = self._read(listed.corpora, listed.lang)
        system = single_system(listed.system, listed.lang, listed.recipe)
        _logger.info(f"{listed.name}: training on {len(corpus.authors):,} authors")
        model = fit_model(system, corpus.authors, corpus.task, workers.cores)
        folds = self.manifest.folds
        _logger.info(f"{listed.name}: cross-validating in {folds} folds")
        model = cross_validated(model, system, corpus.authors, corpus.task, folds, workers)
        sources = tuple(
            replace(source, credit=self.manifest.credit(name), terms=self.manifest.terms(name))
            for name, source in zip(listed.corpora, model.provenance.sources, strict=True)
        )
        provenance = replace(
            model.provenance, sources=sources, stands_in_for=self.manifest.stands_in_for(listed)
        )
        return replace(model, provenance=provenance)

    def _read(self, names: Sequence[str], lang: str) -> Corpus:
        folders = [folder for name in names if (folder := self.folder(name, lang))]
        corpus = read_corpora(folders, ReadOptions(lang=lang))
        # A model must not depend on what its corpora's folders are called.
        listed_names = dict(zip(corpus_names(folders), names, strict=True))
        authors = [
            replace(author, corpus=f"{listed_names[author.corpus]}/{lang}")
            for author in corpus.authors
        ]
        return replace(corpus, authors=authors)

    def _missing(self, name: str, lang: str) -> str:
        return f"{self.root}: lacks {name}/{lang}; {self._advice(name)}"

    def _advice(self, name: str) -> str:
        corpus = self.manifest.corpus(name)
        if corpus.sources:
            return f"make it with: python {SHIPPED / 'build_corpora.py'} {self.root} --only {name}"
        if corpus.url:
            return f"get it from {corpus.url} and unpack it there, as {corpus.archive or name}"
        return "the manifest does not say where it comes from"
