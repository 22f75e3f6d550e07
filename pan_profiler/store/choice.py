"""Which models a command uses."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.parallel import thread_map
from pan_profiler.formats.entries import UNKNOWN_LANGUAGE
from pan_profiler.formats.files import Location
from pan_profiler.formats.languages import required_language
from pan_profiler.formats.options import ReadOptions
from pan_profiler.model.settings import Settings, expand, in_scope
from pan_profiler.model.trained import Model
from pan_profiler.store.cards import stand_in_notice
from pan_profiler.store.model_store import SHIPPED, ModelStore
from pan_profiler.systems import LANGUAGES

# A folder of models, one model's file, or models in memory.
ModelSource = Location | Model | Iterable[Model]
_logger = logging.getLogger(__name__)


def open_store(models: ModelSource | None) -> ModelStore:
    """The models that a caller gave, or else the shipped ones."""
    if models is None or isinstance(models, str | os.PathLike):
        return ModelStore(SHIPPED if models is None else Path(models))
    given = list(models) if isinstance(models, Iterable) else [models]
    if not given or not all(isinstance(model, Model) for model in given):
        raise UsageError("models is a folder, a model's file, a Model, or a list of Models")
    if len({(model.system, model.lang) for model in given}) < len(given):
        raise UsageError("two of the models are of the same system and language")
    return ModelStore(given)


@dataclass(frozen=True)
class ModelChoice:
    """`systems` are by language; the empty language stands for all others."""

    store: ModelStore
    systems: dict[str, list[str]]

    @classmethod
    def parse(cls, models: ModelSource | None, system: str | Sequence[str] | None) -> Self:
        """Each `system` is `NAME` or `LANG=NAME`."""
        names: dict[str, list[str]] = {}
        for flag in [system] if isinstance(system, str) else system or ():
            lang, _, name = flag.rpartition("=")
            names.setdefault(lang and required_language(lang), []).append(name)
        return cls(open_store(models), {lang: expand(names[lang]) for lang in names})

    @property
    def paths(self) -> list[Path]:
        """The model files, which no output may replace."""
        return list(self.store.files.values())

    def read_options(self, read_options: ReadOptions) -> ReadOptions:
        """Models that are all of one language settle that of authors who state none."""
        named = self.systems.get("")
        langs = {lang for system, lang in self.store.available if not named or system in named}
        if len(langs) == 1:
            return replace(read_options, default_lang=langs.pop())
        return for_systems(
            read_options, [name for names in self.systems.values() for name in names]
        )

    def load(self, lang: str, settings: Settings) -> list[Model]:
        """The chosen models of one language, with the settings applied."""
        names = self.systems.get(lang) or self.systems.get("") or [self.store.default_system(lang)]
        models = [self.store.load(name, lang) for name in names]
        # A parameter of one member of a family is not an error for the others.
        adjustable = {name for model in models for name in model.predictor.adjustable}
        adjusted = []
        for model in models:
            of_others = adjustable - set(model.predictor.adjustable)
            scoped = in_scope(settings, model.system, lang)
            applicable = {name: value for name, value in scoped.items() if name not in of_others}
            adjusted.append(model.adjusted(applicable))
        return adjusted

    def load_all(
        self, langs: Iterable[str], settings: Settings, jobs: int | None = None
    ) -> tuple[dict[str, list[Model]], list[str]]:
        """The models of each language that has some, and the reason for each that has none."""

        def attempt(lang: str) -> list[Model] | str:
            try:
                return self.load(lang, settings)
            except DataError as error:
                return str(error)

        known = sorted(set(langs) - {UNKNOWN_LANGUAGE})
        # Loading is mostly decompressing and copying, which threads can do side by side.
        outcomes = dict(zip(known, thread_map(attempt, known, jobs or len(known)), strict=True))
        models = {lang: outcome for lang, outcome in outcomes.items() if isinstance(outcome, list)}
        return models, [outcome for outcome in outcomes.values() if isinstance(outcome, str)]

    def announce(self, model: Model) -> None:
        """Log which model answers a language."""
        line = f"{model.lang}: {model.system} ({self.store.origin(model)})"
        notice = stand_in_notice(model)
        _logger.info(f"{line} is {notice}" if notice else line)


def for_systems(read_options: ReadOptions, systems: Iterable[str]) -> ReadOptions:
    """Systems that read only one language settle the language of authors that state none."""
    langs = {LANGUAGES.get(system) for system in systems}
    return replace(read_options, default_lang=langs.pop()) if len(langs) == 1 else read_options
