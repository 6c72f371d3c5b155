"""Frozen dataclasses to JSON values and back, by their type hints.

A field at its default is left out and an unknown key is ignored, so a field may be added, with a default,
without a new format version. The members of a union of dataclasses are told apart by their `kind`.
"""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from referee.messages import Message
from referee.values import WILD, Tile

_Decoder = Callable[[Any], Any]


json_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, Tile):
        return str(value)
    if isinstance(value, (tuple, list)):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    of_value: Any = type(value)
    kind, defaults = _shape(of_value)
    given = ((name, default, getattr(value, name)) for name, default in defaults)
    return kind | {
        name: encode(item) for name, default, item in given if item is not default and item != default
    }


@cache
def _shape(kind: Any) -> tuple[dict[str, str], tuple[tuple[str, Any], ...]]:
    """A dataclass's `kind`, if it has one, and its fields with their defaults."""
    named = {"kind": kind.kind} if isinstance(getattr(kind, "kind", None), str) else {}
    return named, tuple((field.name, field.default) for field in fields(kind))


def decode(hint: Any, stored: Any) -> Any:
    """Raises ValueError if what was stored does not have the shape of `hint`."""
    try:
        return _decoder(hint)(stored)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"not the stored form of {hint}") from error


@cache
def _decoder(hint: Any) -> _Decoder:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Message:
        return Message.from_json
    if hint is Tile:
        return _tile_named
    if origin in (Union, UnionType):
        return _union_decoder([member for member in arguments if member is not NoneType])
    if origin is tuple and arguments[-1] is ...:
        each = _decoder(arguments[0])
        return lambda items: tuple(map(each, items))
    if origin is tuple:
        parts = [_decoder(argument) for argument in arguments]
        return lambda items: tuple(part(item) for part, item in zip(parts, items, strict=True))
    if isinstance(hint, type) and is_dataclass(hint):
        hints = get_type_hints(hint)
        known = {field.name: _decoder(hints[field.name]) for field in fields(hint)}
        return lambda stored: hint(**{key: known[key](item) for key, item in stored.items() if key in known})
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint
    return lambda stored: stored


def _tile_named(name: str) -> Tile:
    if name == str(WILD):
        return WILD
    high, low = name.split("-")
    return Tile(int(high), int(low))


def _union_decoder(members: list[Any]) -> _Decoder:
    by_kind = {member.kind: _decoder(member) for member in members if hasattr(member, "kind")}
    (other,) = [_decoder(each) for each in members if each is not int and not hasattr(each, "kind")] or [int]

    def decode_member(stored: Any) -> Any:
        if stored is None or isinstance(stored, int):
            return stored
        return by_kind[stored["kind"]](stored) if by_kind else other(stored)

    return decode_member
