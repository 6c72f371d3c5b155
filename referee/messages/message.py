"""A sentence before it is put into a language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from referee.values.stored import stored_as

Value: TypeAlias = "str | int | float | Message | Sequence[Value] | None"


@dataclass(frozen=True, slots=True)
class Message:
    code: str
    values: Mapping[str, Value] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        # Lists become tuples, so that a message equals itself after a trip through JSON.
        values = {name: tuple(v) if isinstance(v, list) else v for name, v in self.values.items()}
        object.__setattr__(self, "values", values)

    @staticmethod
    def literal(text: str) -> "Message":
        """Text that is the same in every language."""
        return Message("literal", {"text": text})

    @staticmethod
    def joined(*parts: "Message | None") -> "Message":
        """Several sentences, one after another."""
        present = [part for part in parts if part]
        return present[0] if len(present) == 1 else Message("sentences", {"parts": present})

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {name: _encode(value) for name, value in self.values.items()}}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Message":
        return Message(stored["code"], {name: _decode(v) for name, v in stored.get("values", {}).items()})

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        return stored_as(cls.to_json, cls.from_json)


def _encode(value: Value) -> object:
    if isinstance(value, Message):
        return value.to_json()
    return [_encode(item) for item in value] if isinstance(value, list | tuple) else value


def _decode(stored: Any) -> Value:
    if isinstance(stored, dict):
        return Message.from_json(stored)
    return tuple(_decode(item) for item in stored) if isinstance(stored, list) else stored
