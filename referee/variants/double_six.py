from dataclasses import dataclass

from referee.messages import Message
from referee.rules import State, Variant

DEALS = {2: 7, 3: 6, 4: 5, 5: 4, 6: 4}


@dataclass(frozen=True, kw_only=True)
class DoubleSix(Variant):
    """The family game: draw until you can play, and the first out wins. If blocked, fewest tiles wins."""

    name = "double-six"
    listed_under = "family"
    players = range(2, 7)

    def usual_deal(self, players: int) -> int:
        return DEALS[players]

    def lead_rule(self, game: State) -> Message:
        return Message("lead.youngest")
