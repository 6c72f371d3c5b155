from dataclasses import dataclass

from referee.messages import Message
from referee.rules import Drawing, Foul, Layout, Reason, State, foul
from referee.values import Tile
from referee.variants.four_arms import FourArms

LEAD = Tile(6, 6)


@dataclass(frozen=True, kw_only=True)
class Sebastopol(FourArms):
    """Block for four, in which 6-6 leads every round and takes four tiles before any arm may grow."""

    name = "sebastopol"
    players = range(4, 5)
    drawing = Drawing.NEVER

    def usual_deal(self, players: int) -> int:
        return 7

    def lead_rule(self, game: State) -> Message:
        return Message("lead.base", {"tile": str(LEAD)}) if LEAD in self.supply else Message("lead.double")

    def objection(self, game: State, after: Layout) -> Foul | None:
        lead = after.tiles[0].tile
        if game.layout.tiles or lead == LEAD:
            return None
        if LEAD in self.supply:
            return foul(Reason.WRONG_LEAD, tile=str(LEAD))
        return None if lead.is_double else foul(Reason.WRONG_LEAD, "double")
