from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.rules import Choice, End, Foul, Placed, Reason, foul, option
from referee.values import Tile
from referee.variants.draw import Draw

DEALS = {2: 7, 3: 6, 4: 5}


@dataclass(frozen=True, kw_only=True)
class Matador(Draw):
    """Touching halves add up to seven. The matadors, 0-0 and the tiles of seven pips, go on any end."""

    name = "matador"
    players = range(2, 5)

    matador: str = option(Choice(("inline", "crosswise")), "inline")

    def usual_deal(self, players: int) -> int:
        return DEALS[players]

    def half_wanted(self, value: int) -> int:
        return self._total - value

    def fits_any_end(self, tile: Tile) -> bool:
        return tile.pips in (0, self._total)

    def mismatch(self, half: int, end: End) -> Foul:
        if not any(end.values):
            return foul(Reason.NO_MATCH, "blank", total=self._total)
        wanted = [self.half_wanted(value) for value in end.values if value]
        return foul(
            Reason.NO_MATCH, "sum", value=half, end=list(end.values), total=self._total, wanted=wanted
        )

    def ends_of_lead(self, placed: Placed) -> Sequence[End]:
        return [self._as_it_lies(placed, end) for end in super().ends_of_lead(placed)]

    def ends_opened(self, placed: Placed, covered: End | None) -> Sequence[End]:
        return [self._as_it_lies(placed, end) for end in super().ends_opened(placed, covered)]

    def _as_it_lies(self, placed: Placed, end: End) -> End:
        tile = placed.tile
        shows_both = self.matador == "crosswise" and self.fits_any_end(tile) and not tile.is_double
        return replace(end, value=tile.high, also=tile.low) if shows_both else end

    @cached_property
    def _total(self) -> int:
        return max(self.tile_set.tiles).high + 1
