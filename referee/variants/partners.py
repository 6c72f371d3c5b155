from dataclasses import dataclass

from referee.rules import Drawing, YesNo, option
from referee.values import Tile
from referee.variants.club import Leads, Officiated, RoundWorth

DEALS = {2: 14, 3: 9, 4: 7}
DOUBLE_BLANK = Tile(0, 0)


@dataclass(frozen=True, kw_only=True)
class Partners(Leads, RoundWorth, Officiated):
    """Seats 1 and 3 against 2 and 4. The team that goes out, or is lighter in a block, takes all the pips."""

    name = "partners"
    listed_under = "club"
    players = range(4, 5)
    in_teams = True
    drawing = Drawing.NEVER

    teams: bool = option(YesNo(), True)

    target: int = 200
    count: str = "all"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.teams and self.block == "lighter-team":
            self.refuse_changed("block", because="with teams=no there is no lighter team")

    def has_teams(self) -> bool:
        return self.teams

    def seats_allowed(self) -> range:
        return self.players if self.teams else range(2, 5)

    def usual_deal(self, players: int) -> int:
        return DEALS[players]

    def left_out(self) -> tuple[Tile, ...]:
        """Three share out a double-six set without its 0-0."""
        is_whole = self.tile_set.name == "double-six" and not (self.missing or self.tiles)
        return (DOUBLE_BLANK,) if self.seat_count == 3 and is_whole else ()
