"""From the ways in which users name what is to be compared, to contenders for each language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pan_profiler.core.errors import UsageError
from pan_profiler.experiments.contenders import Contender, EstimatorContender, SystemContender
from pan_profiler.model.settings import (
    Settings,
    configure,
    expand,
    in_scope,
    read_settings,
    system_names,
)
from pan_profiler.model.training import System
from pan_profiler.systems import DEFAULT

Systems = str | Sequence[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class _Variant:
    """A system, and the layers of parameters that it has on top of the common ones."""

    system: str
    layers: Sequence[Settings]


@dataclass(frozen=True)
class Lineup:
    """Variants of our systems and users' estimators, by the names that the tables give them."""

    entries: Mapping[str, _Variant | EstimatorContender]
    settings: Settings

    @classmethod
    def parse(cls, systems: Systems, settings: Settings) -> Self:
        if systems in (None, (), [], {}):
            systems = system_names([], settings)
        if not isinstance(systems, Mapping):
            names = systems if isinstance(systems, list | tuple) else [systems]
            if not all(isinstance(name, str) for name in names):
                raise UsageError('give each estimator or recipe a name, as in {"mine": estimator}')
            systems = {str(name): name for name in names}
        entries: dict[str, _Variant | EstimatorContender] = {}
        for name, given in systems.items():
            if isinstance(given, str | Mapping):
                entries |= _variants(name, {"system": given} if isinstance(given, str) else given)
            elif hasattr(given, "fit") and hasattr(given, "predict"):
                entries[name] = EstimatorContender(name, given)
            else:
                raise UsageError(f"{name} is no system's name, recipe or scikit-learn estimator")
        return cls(entries, settings)

    @property
    def systems(self) -> list[str]:
        """Our systems among the entries."""
        return [entry.system for entry in self.entries.values() if isinstance(entry, _Variant)]

    @property
    def recipes(self) -> list[Settings]:
        """Every mapping of parameters, any of which may have come from a file."""
        variants = (entry for entry in self.entries.values() if isinstance(entry, _Variant))
        return [self.settings, *(layer for variant in variants for layer in variant.layers)]

    def contenders(self, lang: str) -> list[Contender]:
        return [
            SystemContender(name, self._configured(entry, lang))
            if isinstance(entry, _Variant)
            else entry
            for name, entry in self.entries.items()
        ]

    def _configured(self, variant: _Variant, lang: str) -> System:
        """A common setting need only suit one of the systems, but a variant's must suit its own."""
        for layer in variant.layers:
            configure([variant.system], lang, layer)
        # A table named for the system outranks what stands around it, so later layers go deeper.
        nested: Settings = {}
        for layer in reversed([self.settings, *variant.layers]):
            nested = {**in_scope(layer, variant.system, lang), variant.system: nested}
        systems = configure(self.systems, lang, nested)
        return next(system for system in systems if system.name == variant.system)


def _variants(name: str, recipe: Settings) -> dict[str, _Variant]:
    """A recipe's `system` may be a family, and may go on with `:KEY=VALUE` pairs."""
    system, *pairs = str(recipe.get("system", DEFAULT)).split(":")
    layers, members = [recipe, read_settings(None, pairs)], expand([system])
    if len(members) == 1:
        return {name: _Variant(members[0], layers)}
    return {
        member if name == system else f"{name} ({member})": _Variant(member, layers)
        for member in members
    }
