from dataclasses import dataclass

from referee.messages import Message
from referee.rules import Branching, Drawing, Layout, Line, Number, PipMatch, State, YesNo, option
from referee.rules.layouts import MAX_LAID_TILES
from referee.rules.matches import TARGET
from referee.values import SETS, TileSet


@dataclass(frozen=True, kw_only=True)
class GoneDotty(PipMatch):
    """Cards with irregular dot patterns join any matching half. Going out scores the dots left in hands."""

    name = "gone-dotty"
    listed_under = "classroom"
    players = range(2, 9)
    drawing = Drawing.ONE
    starts_from_stock = cuts_for_first = True

    target: int = option(TARGET, 50)
    pack_size: int = option(Number(3, MAX_LAID_TILES), 28)
    branches: bool = option(YesNo(), True)
    play_drawn: bool = option(YesNo(), False)
    end_when_used: bool = option(YesNo(), False)

    def standard_set(self) -> TileSet:
        return SETS["gone-dotty"]

    def pack(self) -> int:
        return (len(self.tiles) or self.pack_size) - len(self.missing)

    def empty_layout(self) -> Layout:
        return Branching() if self.branches else Line()

    def lead_rule(self, game: State) -> Message:
        return Message("lead.highest-card")

    def may_play_drawn(self) -> bool:
        return self.play_drawn

    def is_last_round(self, game: State) -> bool:
        # Where draws go untold, only the cards that were laid or shown prove that the pile was used up.
        seen = len(game.layout.tiles) + sum(len(hand or ()) for hand in game.hands)
        used_up = not game.stock or seen >= self.pack()
        return (self.end_when_used and used_up) or super().is_last_round(game)
