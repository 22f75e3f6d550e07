"""A folder of models, laid out as `SYSTEM/LANG.joblib`, each perhaps with a card, `LANG.md`."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.core.interrupts import interrupts_deferred
from pan_profiler.formats.files import write_atomically
from pan_profiler.model.trained import Model
from pan_profiler.store.cards import card
from pan_profiler.store.model_file import load_model, save_model
from pan_profiler.systems import DEFAULT, SYSTEMS

_logger = logging.getLogger(__name__)
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the models inside the package, a checkout beside it.
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


def model_path(folder: Path, system: str, lang: str) -> Path:
    return folder / system / f"{lang}.joblib"


def card_path(model_file: Path) -> Path:
    return model_file.with_suffix(".md")


def store_model(model: Model, folder: Path, with_card: bool = False) -> Path:
    """Save a model, say what it replaces, and renew its card if it had one. Returns its file."""
    path = model_path(folder, model.system, model.lang)
    replaced = _description(path) if path.exists() else ""
    with interrupts_deferred():
        save_model(model, path)
        if with_card or card_path(path).exists():
            # If the disk is now full, no card is better than a false one.
            card_path(path).unlink(missing_ok=True)
            write_atomically(card_path(path), card(model))
        if replaced:
            _logger.warning(f"{path}: replaced {replaced}")
    return path


def _description(path: Path) -> str:
    try:
        corpora = load_model(path).provenance.sources
    except DataError:
        return "a file that was no readable model"
    names = ", ".join(corpus.name for corpus in corpora)
    return f"the model trained on {sum(corpus.authors for corpus in corpora):,} authors of {names}"


@dataclass(frozen=True)
class ModelStore:
    """The models of a folder that `train` wrote, of one system's folder, or of a single file.

    `location` may instead be models that are in memory already.
    """

    location: Path | Sequence[Model] = SHIPPED

    @cached_property
    def files(self) -> dict[tuple[str, str], Path]:
        """Each model's file, by system and language."""
        if not isinstance(self.location, Path):
            return {}
        if self.location.is_file():
            return dict.fromkeys(self._loaded, self.location)
        if not self.location.is_dir():
            raise DataError(f"{self.location}: no such folder of models")
        files = {}
        for path in sorted([*self.location.glob("*/*.joblib"), *self.location.glob("*.joblib")]):
            system, lang = path.absolute().parent.name, path.stem
            if system in SYSTEMS and not lang.startswith("."):
                files[system, lang] = path
        if not files:
            raise DataError(
                f"{self.location}: holds no model (SYSTEM/LANG.joblib, as train writes)"
            )
        return files

    @cached_property
    def _loaded(self) -> dict[tuple[str, str], Model]:
        """The models in memory. Those of a folder are added as they are asked for."""
        if isinstance(self.location, Path):
            models = [load_model(self.location)] if self.location.is_file() else []
        else:
            models = list(self.location)
        return {(model.system, model.lang): model for model in models}

    @property
    def available(self) -> list[tuple[str, str]]:
        """The system and language of each model."""
        return list(self.files or self._loaded)

    def default_system(self, lang: str) -> str:
        """The one system here for this language, else `stack`."""
        systems = {system for system, model_lang in self.available if model_lang == lang}
        systems = systems or {system for system, _ in self.available}
        if len(systems) > 1 and DEFAULT not in systems:
            raise DataError(f"choose a system for {lang} with --system; {self._contents()}")
        return DEFAULT if DEFAULT in systems else systems.pop()

    def load(self, system: str | None, lang: str) -> Model:
        system = system or self.default_system(lang)
        if (system, lang) not in self.available:
            raise DataError(f"no {system} model for {lang}; {self._contents()}")
        if (system, lang) not in self._loaded:
            path = self.files[system, lang]
            model = load_model(path)
            if (model.system, model.lang) != (system, lang):
                raise DataError(f"{path}: holds {model.system} for {model.lang}")
            self._loaded[system, lang] = model
        return self._loaded[system, lang]

    def origin(self, model: Model) -> str:
        """Where a model came from, for messages."""
        if self.location == SHIPPED:
            return "shipped"
        return str(self.files.get((model.system, model.lang), "given"))

    def _contents(self) -> str:
        languages: dict[str, list[str]] = {}
        for system, lang in self.available:
            languages.setdefault(system, []).append(lang)
        listed = ", ".join(f"{system} ({', '.join(langs)})" for system, langs in languages.items())
        if self.location == SHIPPED:
            return f"the shipped models are {listed}"
        return f"{self.location} holds {listed}" if self.files else f"the models given are {listed}"
