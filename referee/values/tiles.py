"""A tile, whichever way round it lies."""

from dataclasses import dataclass
from typing import Any

from referee.values.stored import stored_as

Faces = tuple[int, int] | None
"""A tile's two values in the order that they lie or were named. None is the wild."""


@dataclass(frozen=True, order=True, slots=True)
class Tile:
    """`Tile(4, 6)` and `Tile(6, 4)` are the same tile, written 6-4."""

    high: int
    low: int
    wild: bool = False

    def __post_init__(self) -> None:
        if self.high < self.low:
            high, low = self.low, self.high
            object.__setattr__(self, "high", high)
            object.__setattr__(self, "low", low)

    @staticmethod
    def of(faces: Faces) -> "Tile":
        return WILD if faces is None else Tile(*faces)

    @property
    def faces(self) -> Faces:
        return None if self.wild else (self.high, self.low)

    @property
    def is_double(self) -> bool:
        return self.high == self.low and not self.wild

    @property
    def pips(self) -> int:
        return self.high + self.low

    def __contains__(self, value: int) -> bool:
        return not self.wild and value in (self.high, self.low)

    def __str__(self) -> str:
        return "wild" if self.wild else f"{self.high}-{self.low}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        return stored_as(str, _stored_tile)


WILD = Tile(0, 0, wild=True)


def _stored_tile(name: str) -> Tile:
    if name == str(WILD):
        return WILD
    high, low = name.split("-")
    return Tile(int(high), int(low))
