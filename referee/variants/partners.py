from dataclasses import dataclass

from referee.rules import Drawing
from referee.variants.club import Leads, Officiated, RoundWorth


@dataclass(frozen=True, kw_only=True)
class Partners(Leads, RoundWorth, Officiated):
    """Seats 1 and 3 against 2 and 4. The team that goes out, or is lighter in a block, takes all the pips."""

    name = "partners"
    listed_under = "club"
    players = range(4, 5)
    in_teams = True
    drawing = Drawing.NEVER

    target: int = 200
    count: str = "all"

    def usual_deal(self, players: int) -> int:
        return 7
