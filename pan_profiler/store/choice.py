"""Which models a command uses."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pan_profiler.formats.languages import required_language
from pan_profiler.formats.options import ReadOptions
from pan_profiler.model.settings import Settings, expand, in_scope
from pan_profiler.model.trained import Model
from pan_profiler.store.cards import stand_in_notice
from pan_profiler.store.model_store import SHIPPED, ModelStore
from pan_profiler.systems import LANGUAGES

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelChoice:
    """`systems` are by language; the empty language stands for all others."""

    store: ModelStore
    systems: dict[str, list[str]]

    @classmethod
    def parse(cls, models: Path | None, flags: Sequence[str]) -> "ModelChoice":
        systems: dict[str, list[str]] = {}
        for flag in flags:
            lang, _, name = flag.rpartition("=")
            systems.setdefault(lang and required_language(lang), []).append(name)
        return cls(
            ModelStore(models or SHIPPED), {lang: expand(own) for lang, own in systems.items()}
        )

    def read_options(self, read_options: ReadOptions) -> ReadOptions:
        """Models that are all of one language settle that of authors who state none."""
        named = self.systems.get("")
        langs = {lang for system, lang in self.store.files if not named or system in named}
        if len(langs) == 1:
            return replace(read_options, default_lang=langs.pop())
        return for_systems(read_options, [name for own in self.systems.values() for name in own])

    def load(self, lang: str, settings: Settings) -> list[Model]:
        names = self.systems.get(lang) or self.systems.get("") or [self.store.default_system(lang)]
        models = [self.store.load(name, lang) for name in names]
        # A parameter of one member of a family is not an error for the others.
        adjustable = {name for model in models for name in model.predictor.adjustable}
        adjusted = []
        for model in models:
            others = adjustable - set(model.predictor.adjustable)
            scoped = in_scope(settings, model.system, lang)
            adjusted.append(model.adjusted({k: v for k, v in scoped.items() if k not in others}))
        return adjusted


def for_systems(read_options: ReadOptions, systems: Iterable[str]) -> ReadOptions:
    """Systems that read only one language settle the language of authors that state none."""
    langs = {LANGUAGES.get(system) for system in systems}
    return replace(read_options, default_lang=langs.pop()) if len(langs) == 1 else read_options


def announce(model: Model, store: ModelStore) -> None:
    origin = "shipped" if store.location == SHIPPED else store.files[model.system, model.lang]
    notice = stand_in_notice(model)
    _logger.info(f"{model.lang}: {model.system} ({origin})" + (f" is {notice}" if notice else ""))
