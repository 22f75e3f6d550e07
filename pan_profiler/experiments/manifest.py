"""The manifest of the shipped models: their recipes, their corpora, and where those come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pan_profiler.core.errors import DataError
from pan_profiler.core.plain import from_plain
from pan_profiler.formats.files import read_toml

T = TypeVar("T")


@dataclass(frozen=True)
class SourceRepository:
    """A repository on GitHub, from which `build_corpora.py` makes a corpus."""

    repository: str
    commit: str
    credit: str
    terms: str


@dataclass(frozen=True)
class ListedCorpus:
    """Either made from `sources`, or fetched from `url` and unpacked to the folder `archive`."""

    sources: tuple[str, ...] = ()
    note: str = ""
    credit: str = ""
    terms: str = ""
    url: str = ""
    archive: str = ""


@dataclass(frozen=True)
class OfficialCorpus:
    """The corpus that a language's models stand in for, unless they are trained on it."""

    corpus: str
    title: str


@dataclass(frozen=True)
class ListedModel:
    """`recipe` holds the parameters that differ from the system's defaults."""

    system: str
    lang: str
    corpora: tuple[str, ...]
    recipe: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.system}/{self.lang}"


@dataclass(frozen=True)
class Manifest:
    """`official` is by language. The models that it lists lie beside its file, at `path`."""

    path: Path
    folds: int
    sources: Mapping[str, SourceRepository]
    corpora: Mapping[str, ListedCorpus]
    official: Mapping[str, OfficialCorpus]
    models: tuple[ListedModel, ...]

    def corpus(self, name: str) -> ListedCorpus:
        """A model may name a corpus of which nothing more is said."""
        return self.corpora.get(name, ListedCorpus())

    def credit(self, name: str) -> str:
        corpus = self.corpus(name)
        sources = [self.sources[key] for key in corpus.sources]
        credits = [f"{source.credit} (GitHub: {source.repository})" for source in sources]
        return "; ".join(filter(None, [corpus.credit, *credits, corpus.note]))

    def terms(self, name: str) -> str:
        corpus = self.corpus(name)
        terms = [corpus.terms, *(self.sources[key].terms for key in corpus.sources)]
        return " ".join(filter(None, dict.fromkeys(terms)))

    def stands_in_for(self, model: ListedModel) -> str:
        official = self.official.get(model.lang)
        return official.title if official and official.corpus not in model.corpora else ""


def read_manifest(path: Path) -> Manifest:
    content = read_toml(path)

    def tables(kind: type[T], key: str) -> dict[str, T]:
        return {name: _checked(kind, table) for name, table in content.get(key, {}).items()}

    try:
        manifest = Manifest(
            path=path,
            folds=from_plain(int, content["folds"]),
            sources=tables(SourceRepository, "sources"),
            corpora=tables(ListedCorpus, "corpora"),
            official=tables(OfficialCorpus, "official"),
            models=tuple(_checked(ListedModel, table) for table in content["models"]),
        )
        for name in manifest.corpora:
            manifest.credit(name)  # A source that is not listed shows now, not after training.
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        reason = f"{type(error).__name__}: {error}"
        raise DataError(f"{path}: not a manifest of models ({reason})") from None
    return manifest


def _checked(kind: type[T], table: Mapping[str, Any]) -> T:
    """The constructor refuses unknown keys and fills in defaults; `from_plain` checks types."""
    record: T = from_plain(kind, vars(kind(**table)))
    return record
