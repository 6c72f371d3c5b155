from dataclasses import dataclass

from referee.rules import Choice, Foul, Layout, Reason, State, foul, option
from referee.values import SETS, WILD, Tile, TileSet
from referee.variants import double_nine, double_six

DEALS = {"double-nine": double_nine.DEALS, "double-six": double_six.DEALS}


@dataclass(frozen=True, kw_only=True)
class Wild(double_six.DoubleSix):
    """The family game with two wild tiles, which go on any open end and leave its value as it was."""

    name = "wild"

    set: str = option(Choice(tuple(DEALS)), "double-nine")

    def standard_set(self) -> TileSet:
        return TileSet("wild", (*SETS[self.set].tiles, WILD, WILD))

    def usual_deal(self, players: int) -> int:
        return DEALS[self.set][players]

    def objection(self, game: State, after: Layout) -> Foul | None:
        placed = after.tiles[-1]
        if not placed.tile.wild or placed.seat is None:
            return None
        touched = after.touched_by(placed)
        if touched is None:
            return foul(Reason.WILD_LEAD)
        if touched.tile.wild:
            return foul(Reason.WILD_ON_WILD)
        if game.counts_known and game.held[placed.seat - 1] == 1 and game.stock:
            return foul(Reason.WILD_LAST)
        return None

    def obliged_to_play(self, tile: Tile, layout: Layout, stock: int) -> bool:
        return not stock if tile.wild else layout.fits(tile)
