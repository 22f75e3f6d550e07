"""A folder of models, laid out as `SYSTEM/LANG.joblib`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.model.trained import Model
from pan_profiler.store.model_file import load_model
from pan_profiler.systems import DEFAULT, SYSTEMS

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the models inside the package, a checkout beside it.
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


def model_path(folder: Path, system: str, lang: str) -> Path:
    return folder / system / f"{lang}.joblib"


@dataclass(frozen=True)
class ModelStore:
    """The models of a training run's folder, of one system's folder, or a single file."""

    location: Path = SHIPPED

    @cached_property
    def files(self) -> dict[tuple[str, str], Path]:
        """Each model's file, by system and language."""
        if self.location.is_file():
            model = load_model(self.location)
            return {(model.system, model.lang): self.location}
        if not self.location.is_dir():
            raise DataError(f"{self.location}: no such folder of models")
        paths = sorted([*self.location.glob("*/*.joblib"), *self.location.glob("*.joblib")])
        files = {(path.absolute().parent.name, path.stem): path for path in paths}
        files = {key: path for key, path in files.items() if key[0] in SYSTEMS and key[1][0] != "."}
        if not files:
            raise DataError(
                f"{self.location}: holds no model (SYSTEM/LANG.joblib, as train writes)"
            )
        return files

    def default_system(self, lang: str | None = None) -> str:
        """The one system here, or the one for this language, else `stack`."""
        systems = {system for system, own in self.files if own == lang}
        systems = systems or {system for system, _ in self.files}
        if len(systems) > 1 and DEFAULT not in systems:
            raise DataError(f"choose a system with --system; {self.contents()}")
        return DEFAULT if DEFAULT in systems else systems.pop()

    def load(self, system: str | None, lang: str) -> Model:
        system = system or self.default_system(lang)
        if (system, lang) not in self.files:
            raise DataError(f"no {system} model for {lang}; {self.contents()}")
        model = load_model(self.files[system, lang])
        if (model.system, model.lang) != (system, lang):
            raise DataError(f"{self.files[system, lang]}: holds {model.system} for {model.lang}")
        return model

    def contents(self) -> str:
        systems = dict.fromkeys(system for system, _ in self.files)
        listed = (
            f"{s} ({', '.join(lang for own, lang in self.files if own == s)})" for s in systems
        )
        where = "the shipped models are" if self.location == SHIPPED else f"{self.location} holds"
        return f"{where} {', '.join(listed)}"
