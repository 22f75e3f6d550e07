"""Dataclasses to built-in types and back, checked against their annotations."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from pan_profiler.core.errors import UsageError

T = TypeVar("T")
_KIND = "kind"
_hints = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.str, "shape": list(value.shape), "bytes": value.tobytes()}
    if dataclasses.is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {_KIND: type(value).__name__, **to_plain(parts)}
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
    if origin is UnionType:
        name = NoneType.__name__ if value is None else value[_KIND]
        return from_plain({option.__name__: option for option in arguments}[name], value)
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
        array = np.frombuffer(value["bytes"], value["dtype"]).reshape(value["shape"])
        if array.dtype.kind not in "biuf":
            raise ValueError("an array must hold numbers")
        return array
    if dataclasses.is_dataclass(hint) and isinstance(hint, type):
        names = [field.name for field in dataclasses.fields(hint)]
        return hint(**{name: from_plain(_hints(hint)[name], value[name]) for name in names})
    if type(value) is not hint and not (hint is float and type(value) is int):
        raise ValueError(f"must be of type {hint.__name__}")
    return float(value) if hint is float else value


def parameters(recipe: Any) -> dict[str, Any]:
    return {name: value for name, value in to_plain(recipe).items() if name != _KIND}


def with_settings(recipe: T, settings: Mapping[str, Any]) -> T:
    """A copy of a recipe with some parameters changed."""
    known, changes = parameters(recipe), {}
    for name, value in settings.items():
        if name not in known:
            raise UsageError(f"there is no parameter {name}; there are {', '.join(known)}")
        try:
            changes[name] = from_plain(_hints(type(recipe))[name], to_plain(value))  # type: ignore[arg-type]
        except ValueError as error:
            raise UsageError(f"{name} {error}, not {value!r}") from None
    if not 0 <= changes.get("seed", 0) < 2**32:
        raise UsageError("seed must be from 0 to 4294967295")
    return dataclasses.replace(recipe, **changes)  # type: ignore[type-var]
