from dataclasses import dataclass

from referee.messages import Message
from referee.rules import Foul, Layout, Reason, State, foul
from referee.variants.draw import Draw
from referee.variants.four_arms import FourArms

DEALS = {2: 7, 3: 6, 4: 5}


@dataclass(frozen=True, kw_only=True)
class Cross(Draw, FourArms):
    """Draw, in which any double leads and takes four tiles before any arm may grow."""

    name = "cross"
    players = range(2, 5)

    reserve: int = 2

    def usual_deal(self, players: int) -> int:
        return DEALS[players]

    def lead_rule(self, game: State) -> Message:
        return Message("lead.double")

    def objection(self, game: State, after: Layout) -> Foul | None:
        return (
            None if game.layout.tiles or after.tiles[0].tile.is_double else foul(Reason.WRONG_LEAD, "double")
        )
