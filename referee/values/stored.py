"""How pydantic stores the values that are not plain dataclasses. It is imported only once it asks."""

from collections.abc import Callable
from typing import Any, get_args


def stored_as(write: Callable[[Any], object], read: Callable[[Any], object]) -> Any:
    """A schema for a value that has a JSON form of its own."""
    from pydantic_core import core_schema

    writing = core_schema.plain_serializer_function_ser_schema(write)
    return core_schema.no_info_plain_validator_function(read, serialization=writing)


class ByKind:
    """Annotates a union of dataclasses, which are told apart by a class attribute `kind`."""

    @classmethod
    def __get_pydantic_core_schema__(cls, union: Any, handler: Any) -> Any:
        from pydantic import TypeAdapter

        members = {each.kind: TypeAdapter(each) for each in get_args(union)}

        def write(value: Any) -> object:
            return {"kind": value.kind} | members[value.kind].dump_python(value, exclude_defaults=True)

        return stored_as(write, lambda stored: members[stored["kind"]].validate_python(stored))
