"""The sets that people own."""

from dataclasses import dataclass
from enum import StrEnum

from referee.values.errors import InputError, did_you_mean
from referee.values.tiles import WILD, Tile


class Marking(StrEnum):
    """How a half shows its value."""

    PIPS = "pips"
    DOTS = "dots"
    NUMERALS = "numerals"


@dataclass(frozen=True)
class TileSet:
    name: str
    tiles: tuple[Tile, ...]
    marking: Marking = Marking.PIPS
    repeats: bool = False
    """Home-printed packs may hold a card twice; `tiles` then lists what may occur, not what does."""

    @property
    def has_wild(self) -> bool:
        return WILD in self.tiles


def _up_to(highest: int) -> tuple[Tile, ...]:
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))


_MATHABLE = """
    7-1   80-10 20-2  64-8  56-7  50-25 35-5  28-4  64-16 25-5  42-14 40-20 72-9  42-6  49-7
    72-24 40-8  90-18 56-28 70-14 81-9  70-10 49-1  72-12 81-27 90-45 80-20 45-15 48-16 36-4
    54-18 80-40 15-3  60-30 42-21 48-24 16-8  54-27 30-2  12-6  21-3  90-30 27-1  60-12 70-35
    45-5  56-14 48-6  60-15 32-4  36-18 28-2  54-9  63-3  50-10 63-21 64-32
"""

SETS = {
    each.name: each
    for each in (
        TileSet("double-six", _up_to(6)),
        TileSet("double-nine", _up_to(9)),
        TileSet("double-twelve", _up_to(12)),
        TileSet("double-fifteen", _up_to(15)),
        TileSet("wild", (*_up_to(9), WILD, WILD)),
        TileSet("gone-dotty", _up_to(12), Marking.DOTS, repeats=True),
        TileSet(
            "mathable",
            tuple(Tile(int(a), int(b)) for a, b in (name.split("-") for name in _MATHABLE.split())),
            Marking.NUMERALS,
        ),
    )
}


def tile_set(name: str) -> TileSet:
    try:
        return SETS[name.strip().casefold()]
    except KeyError:
        raise InputError(f"There is no set called '{name}': {did_you_mean(name, SETS)}") from None
