"""Frozen dataclasses to JSON values and back, by their type hints.

A field at its default is left out and an unknown key is ignored, so a field may be added, with a default,
without a new format version.
"""

import json
from functools import cache
from typing import Any

json_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(value: Any) -> Any:
    hint: Any = type(value)
    return _adapter(hint).dump_python(value, exclude_defaults=True)


def decode(hint: Any, stored: Any) -> Any:
    """Raises ValueError if what was stored does not have the shape of `hint`."""
    try:
        return _adapter(hint).validate_python(stored)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"not the stored form of {hint}") from error


@cache
def _adapter(hint: Any) -> Any:
    from pydantic import TypeAdapter  # Slow to import, and most commands store nothing.

    return TypeAdapter(hint)
