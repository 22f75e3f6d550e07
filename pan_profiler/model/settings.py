"""The one way to set parameters: a TOML recipe, and `KEY=VALUE` pairs on top of it.

A table named for a system or a language applies to that alone.
"""

import difflib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from functools import reduce
from pathlib import Path
from typing import Any

from pan_profiler.core.errors import UsageError
from pan_profiler.core.plain import parameters, with_settings
from pan_profiler.formats.files import read_toml
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.model.training import System
from pan_profiler.systems import DEFAULT, FAMILIES, SYSTEMS

Settings = Mapping[str, Any]
_SCOPES = LANGUAGE_CODES | SYSTEMS.keys() | FAMILIES.keys()
# The tables that are parts of a recipe. All others are scopes.
_PARTS = {
    name
    for recipe in SYSTEMS.values()
    for name, value in vars(recipe).items()
    if is_dataclass(value)
}


def read_settings(recipe: Path | None, pairs: Sequence[str]) -> dict[str, Any]:
    settings = read_toml(recipe) if recipe else {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise UsageError(f"--set takes KEY=VALUE, not {pair!r}")
        value = _value(text.strip())
        for name in reversed(key.strip().split(".")):
            value = {name: value}
        # In place, since a recipe's table knows its file, which no output may replace.
        settings.update(overridden(settings, value))
    return settings


def overridden(settings: Settings, overrides: Settings) -> dict[str, Any]:
    """The settings with others on top, which also outrank the same ones in narrower scopes."""
    result = dict(settings)
    for key, value in overrides.items():
        if isinstance(value, dict) and key not in _PARTS:
            scope = result.get(key, {})
            if not isinstance(scope, dict):
                raise UsageError(f"{key} is a parameter, so it has none of its own")
            result[key] = overridden(scope, value)
            continue
        for name, scope in result.items():
            if isinstance(scope, dict) and name not in _PARTS:
                result[name] = _without(scope, key, value)
        result = merged(result, {key: value})
    return result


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
    recipes = {name: SYSTEMS[name] for name in expand(names)}
    known = {key for recipe in recipes.values() for key in parameters(recipe)}
    takes_labels = any(recipe.label_tables for recipe in recipes.values())
    systems = []
    for name, recipe in recipes.items():
        accepted, chosen = parameters(recipe), dict[str, Any]()
        for key, value in in_scope(settings, name, lang).items():
            if key in known:
                chosen = merged(chosen, {key: value} if key in accepted else {})
            elif not isinstance(value, dict):
                chosen[key] = value  # No system has it, which `with_settings` reports.
            elif recipe.label_tables:
                chosen = merged(chosen, {recipe.label_tables: {key: value}})
            elif not takes_labels:
                raise UsageError(
                    f"{key} is no system, language or part of {name}{_hint(key, known)}"
                )
        systems.append(System(name, with_settings(recipe, chosen)))
    return systems


def single_system(name: str, lang: str, settings: Settings) -> System:
    first, *others = configure([name], lang, settings)
    if others:
        raise UsageError(f"{name} is several systems: choose one, such as {first.name}")
    return first


def in_scope(settings: Settings, system: str, lang: str) -> dict[str, Any]:
    """The settings for one system and language. Those in their tables outrank the general ones."""
    general, tables = {}, []
    for key, value in settings.items():
        if isinstance(value, dict) and (key in (system, lang) or system in FAMILIES.get(key, ())):
            tables.append(in_scope(value, system, lang))
        elif key != "system" and not (isinstance(value, dict) and key in _SCOPES):
            general[key] = value
    return reduce(merged, tables, general)


def merged(general: Settings, specific: Settings) -> dict[str, Any]:
    result = dict(general)
    for key, value in specific.items():
        if key in _PARTS and key in result:
            result[key] = _merged_part(result[key], value)
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            result[key] = merged(result[key], value)
        else:
            result[key] = value
    return result


def _hint(name: str, parameter_names: set[str]) -> str:
    close = difflib.get_close_matches(name, [*SYSTEMS, *sorted(parameter_names)], n=1)
    return f": did you mean {close[0]}?" if close else ""


def _merged_part(general: Any, specific: Any) -> Any:
    """Tuning a part does not switch it on again, nor does switching it undo its tuning."""
    if not isinstance(general, dict) and not isinstance(specific, dict):
        return specific
    return merged(
        *(part if isinstance(part, dict) else {"enabled": part} for part in (general, specific))
    )


def _without(scope: Settings, key: str, override: Any) -> dict[str, Any]:
    """A scope, and those within it, less what an override of this parameter sets."""
    result = {}
    for name, value in scope.items():
        if name == key and key in _PARTS:
            result[name] = _merged_part(value, override)
        elif isinstance(value, dict) and name not in _PARTS:
            result[name] = _without(value, key, override)
        elif name != key:
            result[name] = value
    return result


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        # A shell strips quotes, so words and lists are also taken without them.
        if "," in text or text.startswith("["):
            return [_value(part) for part in re.findall(r"[^\s,\[\]]+", text)]
        return {"true": True, "false": False}.get(text.lower(), text)
