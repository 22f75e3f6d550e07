"""The one way to set parameters: a TOML recipe, and `KEY=VALUE` pairs on top of it.

A table named for a system or a language applies to that alone. Any other table is a unit of `insa`.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import parameters, with_settings
from pan_profiler.formats.files import read_toml as read_toml
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.model.training import System
from pan_profiler.systems import DEFAULT, FAMILIES, SYSTEMS

Settings = Mapping[str, Any]


def read_settings(recipe: Path | None, pairs: Sequence[str]) -> dict[str, Any]:
    settings = read_toml(recipe) if recipe else {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise UsageError(f"--set takes KEY=VALUE, not {pair!r}")
        *scopes, name = key.strip().split(".")
        table = settings
        for scope in scopes:
            table = table.setdefault(scope, {})
            if not isinstance(table, dict):
                raise UsageError(f"{scope} is a parameter, so {key} means nothing")
        _forget(table, name)
        table[name] = _value(text.strip())
    return settings


def expand(names: Sequence[str]) -> list[str]:
    """System names, with each family replaced by its members."""
    for name in names:
        if name not in SYSTEMS and name not in FAMILIES:
            raise UsageError(
                f"there is no system {name}; there are {', '.join([*SYSTEMS, *FAMILIES])}"
            )
    return list(dict.fromkeys(member for name in names for member in FAMILIES.get(name, [name])))


def system_names(flags: Sequence[str], settings: Settings) -> list[str]:
    """The systems named by flags, else the recipe's, else the default."""
    return expand(flags or [str(settings.get("system", DEFAULT))])


def configure(names: Sequence[str], lang: str, settings: Settings) -> list[System]:
    """The named systems for a language. Each setting must be a parameter of one of them."""
    scoped = {name: in_scope(settings, name, lang) for name in expand(names)}
    known = {key for name in scoped for key in parameters(SYSTEMS[name])}
    systems = []
    for name, given in scoped.items():
        own = parameters(SYSTEMS[name])
        kept = {key: value for key, value in given.items() if key in own or key not in known}
        systems.append(System(name, with_settings(SYSTEMS[name], kept)))
    return systems


def single_system(name: str, lang: str, settings: Settings) -> System:
    first, *others = configure([name], lang, settings)
    if others:
        raise UsageError(f"{name} is several systems: choose one, such as {first.name}")
    return first


def in_scope(settings: Settings, system: str, lang: str) -> dict[str, Any]:
    flat = {key: value for key, value in settings.items() if not isinstance(value, dict)}
    flat.pop("system", None)
    units: dict[str, Any] = {}
    for key, table in settings.items():
        if not isinstance(table, dict):
            continue
        if key in (system, lang):
            inner = in_scope(table, system, lang)
            for unit, own in inner.pop("units", {}).items():
                units[unit] = units.get(unit, {}) | own
            flat |= inner
        elif key == "units":
            units |= table
        elif key not in SYSTEMS and key not in LANGUAGE_CODES:
            units[key] = table | units.get(key, {})
    return flat | ({"units": units} if units else {})


def _forget(table: dict[str, Any], name: str) -> None:
    """A pair on the command line outranks the same parameter deeper in the recipe."""
    for inner in table.values():
        if isinstance(inner, dict):
            inner.pop(name, None)
            _forget(inner, name)


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        # A shell strips quotes, so words and lists are also taken without them.
        if "," in text or text.startswith("["):
            return [_value(part) for part in re.findall(r"[^\s,\[\]]+", text)]
        return {"true": True, "false": False}.get(text.lower(), text)
