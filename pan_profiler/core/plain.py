"""Dataclasses to built-in types and back, checked against their annotations."""

import dataclasses
import math
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from pan_profiler.core.errors import UsageError

T = TypeVar("T")
_KIND = "kind"
_CLASSES: dict[str, type] = {}
_LAYOUTS: dict[type, tuple[str, dict[str, str]]] = {}
type_hints = cache(get_type_hints)


def stored(kind: str, *names: str, **renamed: str) -> Callable[[type[T]], type[T]]:
    """Fix the names under which a dataclass and its fields stand in model files.

    They never change. A field that is renamed in the code is listed as `new_name="stored_name"`,
    and a field that is added needs a default, which older files then get.
    """

    def register(cls: Any) -> Any:
        stored_names = dict(zip(names, names, strict=True)) | renamed
        if stored_names.keys() != {field.name for field in dataclasses.fields(cls)}:
            raise TypeError(f"{cls.__name__} must list a stored name for each of its fields")
        _CLASSES[kind], _LAYOUTS[cls] = cls, (kind, stored_names)
        return cls

    return register


def to_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.str, "shape": list(value.shape), "bytes": value.tobytes()}
    if dataclasses.is_dataclass(value):
        kind, names = _layout(type(value))
        fields = {stored: to_plain(getattr(value, name)) for name, stored in names.items()}
        return {_KIND: kind, **fields} if kind else fields
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def from_plain(hint: Any, value: Any) -> Any:
    """Raises `ValueError`, `TypeError` or `KeyError` unless `value` fits `hint`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Any:
        return value
    if origin is UnionType and NoneType in arguments:
        return None if value is None else from_plain(arguments[0], value)
    if origin is Literal:
        if value not in arguments:
            raise ValueError(f"must be one of {', '.join(arguments)}")
        return value
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise ValueError("must be a list, such as [1, 2]")
        return tuple(from_plain(arguments[0], item) for item in value)
    if origin is dict:
        items = from_plain(dict, value).items()
        return {from_plain(str, key): from_plain(arguments[1], item) for key, item in items}
    if hint is np.ndarray:
        return _array(value)
    if hint not in (bool, int, float, str, dict):
        return _instance(hint, from_plain(dict, value))
    if type(value) is not hint and not (hint is float and type(value) is int):
        raise ValueError(f"must be of type {hint.__name__}")
    if hint is float and math.isnan(value):
        raise ValueError("must be a number")
    return float(value) if hint is float else value


def _layout(cls: Any) -> tuple[str, dict[str, str]]:
    """Recipes have no layout of their own: users set their fields by name, so those are fixed."""
    return _LAYOUTS.get(cls) or ("", {field.name: field.name for field in dataclasses.fields(cls)})


def _array(value: Any) -> np.ndarray:
    array = np.frombuffer(value["bytes"], value["dtype"]).reshape(value["shape"])
    if array.dtype.kind not in "biuf" or (array.dtype.kind == "f" and not np.isfinite(array).all()):
        raise ValueError("its weights are not all finite numbers")
    return array


def _instance(hint: Any, value: dict[str, Any]) -> Any:
    """An instance of `hint` or, where that is a base class or a union, of the kind stored."""
    cls: Any = hint if dataclasses.is_dataclass(hint) else _CLASSES[value[_KIND]]
    if not issubclass(cls, hint):
        raise ValueError(f"a {value[_KIND]} cannot stand here")
    names = {stored: name for name, stored in _layout(cls)[1].items()}
    if unknown := value.keys() - names.keys() - {_KIND}:
        raise ValueError(f"{cls.__name__} has no {min(unknown)}")
    present = {names[stored]: item for stored, item in value.items() if stored != _KIND}
    return cls(**{name: from_plain(type_hints(cls)[name], item) for name, item in present.items()})


def parameters(recipe: Any) -> dict[str, Any]:
    return dict(to_plain(recipe))


def with_settings(recipe: T, settings: Mapping[str, Any], prefix: str = "") -> T:
    """A copy of a recipe with some parameters changed. A table changes just what it names."""
    hints = type_hints(type(recipe))  # type: ignore[arg-type]
    changes: dict[str, Any] = {}
    known = parameters(recipe)
    for name, value in settings.items():
        if name not in known:
            raise UsageError(f"there is no parameter {prefix}{name}; there are {', '.join(known)}")
        current = getattr(recipe, name)
        if dataclasses.is_dataclass(current):
            table = value if isinstance(value, dict) else {"enabled": value}
            changes[name] = with_settings(current, table, f"{prefix}{name}.")
            continue
        if isinstance(current, dict) and isinstance(value, dict):
            value = current | value
        elif isinstance(current, tuple) and isinstance(value, int | float):
            value = [value]
        try:
            changes[name] = from_plain(hints[name], to_plain(value))
        except ValueError as error:
            raise UsageError(f"{prefix}{name} {error}, not {settings[name]!r}") from None
    if not 0 <= changes.get("seed", 0) < 2**32:
        raise UsageError("seed must be from 0 to 4294967295")
    return dataclasses.replace(recipe, **changes)  # type: ignore[type-var]
