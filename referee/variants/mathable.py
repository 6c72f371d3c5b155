from dataclasses import dataclass
from itertools import combinations

from referee.messages import Message
from referee.rules import Drawing, Grid, Layout, State, Variant, YesNo, option
from referee.values import SETS, TileSet

DEALS = {2: 12, 3: 10, 4: 8}


@dataclass(frozen=True, kw_only=True)
class Mathable(Variant):
    """A half must be the sum, difference, product or quotient of the next two cells. First out wins."""

    name = "mathable"
    listed_under = "classroom"
    drawing = Drawing.ONE
    starts_from_stock = True

    repeat_operator: bool = option(YesNo(), True)
    false_pass: bool = option(YesNo(), False)

    def standard_set(self) -> TileSet:
        return SETS["mathable"]

    def usual_deal(self, players: int) -> int:
        return DEALS[players]

    def empty_layout(self) -> Layout:
        return Grid()

    def working(self, game: State, after: Layout) -> Message | None:
        equations = [str(each) for each in after.equations]
        return Message("working.equations", {"equations": equations}) if equations else None

    def plays_again(self, after: Layout) -> bool:
        return any(
            one.cells[0] != other.cells[0] and (self.repeat_operator or one.operator != other.operator)
            for one, other in combinations(after.equations, 2)
        )
