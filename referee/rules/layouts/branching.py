"""A layout in which a card joins any matching half that has a free side."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from referee.rules.layouts.layout import End
from referee.rules.layouts.matching import Join, Matching
from referee.rules.outcomes import Placed

SIDES_OF_A_HALF = 3


@dataclass(frozen=True)
class Branching(Matching):
    kind: ClassVar[str] = "branching"
    free_sides: tuple[tuple[End, int], ...] = ()
    """Each half that has any, with how many. A double's halves are alike, so they are counted together."""

    @cached_property
    def open_ends(self) -> tuple[End, ...]:
        return tuple(end for end, _ in self.free_sides)

    @property
    def prospects(self) -> Hashable:
        # A card brings more free sides of a value than it covers, so a value never closes.
        return self._halves_wanted

    def _worth_trying(self, joins: Sequence[Join]) -> Sequence[Join]:
        """Every choice has the same prospects, so take the half with most room, and of those the newest."""
        room = dict(self.free_sides)
        return [max(joins, key=lambda join: (room[join[1]], join[1].tile))] if joins else []

    @property
    def _values_shown(self) -> Sequence[int]:
        return sorted(self._halves_wanted)

    def _with(self, placed: Placed, end: End | None) -> Self:
        free = dict(self.free_sides)
        if end:
            free[end] -= 1
        for index, value in enumerate(placed.faces or ()):
            half = End(placed.number, value)
            touching = index == 0 and placed.contact is not None
            free[half] = free.get(half, 0) + SIDES_OF_A_HALF - touching
        free_sides = tuple((half, sides) for half, sides in free.items() if sides)
        return replace(self, tiles=(*self.tiles, placed), free_sides=free_sides)
