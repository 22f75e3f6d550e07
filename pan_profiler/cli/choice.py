"""Which models a command uses: `-m` and `--system`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pan_profiler.cli.console import say
from pan_profiler.cli.options import for_systems
from pan_profiler.errors import UsageError
from pan_profiler.formats.corpus import Reading
from pan_profiler.formats.languages import required_language
from pan_profiler.model import ADJUSTABLE, Model
from pan_profiler.settings import Settings, expand, in_scope
from pan_profiler.store.cards import stand_in_notice
from pan_profiler.store.shelf import SHIPPED, Shelf


@dataclass(frozen=True)
class Choice:
    """`systems` are by language; the empty language stands for all others."""

    shelf: Shelf
    systems: dict[str, list[str]]

    @classmethod
    def parse(cls, models: Path | None, flags: Sequence[str]) -> "Choice":
        systems: dict[str, list[str]] = {}
        for flag in flags:
            lang, _, name = flag.rpartition("=")
            systems.setdefault(lang and required_language(lang), []).append(name)
        return cls(Shelf(models or SHIPPED), {lang: expand(own) for lang, own in systems.items()})

    def reading(self, reading: Reading) -> Reading:
        """Models that are all of one language settle that of authors who state none."""
        named = self.systems.get("")
        langs = {lang for system, lang in self.shelf.files if not named or system in named}
        if len(langs) == 1:
            return replace(reading, default_lang=langs.pop())
        return for_systems(reading, [name for own in self.systems.values() for name in own])

    def load(self, lang: str, settings: Settings) -> list[Model]:
        names = self.systems.get(lang) or self.systems.get("") or [self.shelf.default_system(lang)]
        models = [self.shelf.load(name, lang) for name in names]
        wanted = [in_scope(settings, model.system, lang) for model in models]
        if fixed := {key for own in wanted for key in own} - set(ADJUSTABLE):
            raise UsageError(f"{', '.join(sorted(fixed))} can only be set in training")
        return [model.adjusted(own) for model, own in zip(models, wanted, strict=True)]


def announce(model: Model, shelf: Shelf) -> None:
    origin = "shipped" if shelf.location == SHIPPED else shelf.files[model.system, model.lang]
    notice = stand_in_notice(model)
    say(f"{model.lang}: {model.system} ({origin})" + (f" is {notice}" if notice else ""))
