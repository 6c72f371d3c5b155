from dataclasses import dataclass

from referee.rules import YesNo, option
from referee.values import Tile
from referee.variants.partners import Partners

DEALS = {2: 14, 3: 9, 4: 7}
DOUBLE_BLANK = Tile(0, 0)


@dataclass(frozen=True, kw_only=True)
class Jamaican(Partners):
    """Six-love: win six rounds before the other side wins one. Without teams it is cut-throat."""

    name = "jamaican"

    teams: bool = option(YesNo(), True)

    direction: str = "anticlockwise"
    target: int = 6
    scoring: str = "six-love"
    next_lead: str = "winning-team"
    tie_lead: str = "double-six"
    block: str = "lightest-hand"
    tie: str = "carry"
    opening_pass_void: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.teams and self.block == "lighter-team":
            self.refuse_changed("block", because="with teams=no there is no lighter team")

    def has_teams(self) -> bool:
        return self.teams

    def seats_allowed(self) -> range:
        return self.players if self.teams else range(2, 5)

    def left_out(self) -> tuple[Tile, ...]:
        has_it = DOUBLE_BLANK in self.tile_set.tiles and DOUBLE_BLANK not in self.missing
        return (DOUBLE_BLANK,) if self.seat_count == 3 and has_it else ()

    def usual_deal(self, players: int) -> int:
        return DEALS[players]
