from collections.abc import Sequence
from dataclasses import dataclass

from referee.messages import Message
from referee.rules import Choice, End, Layout, Number, Placed, State, option
from referee.rules.matches import TARGET
from referee.rules.options import refused_option
from referee.variants.engine_series import EngineSeries

TOES = 3


@dataclass(frozen=True, kw_only=True)
class ChickenFoot(EngineSeries):
    """Every double is a foot, which takes three toes before anything else is played."""

    name = "chicken-foot"
    drawn_as = "feet"
    players = range(2, 9)

    centre_arms: int = option(Number(4, 6), 4)
    short_foot: str = option(Choice(("filled", "blocks")), "filled")
    target: int | None = option(TARGET, None, entry="ceiling")

    double_blank: int = 50

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.centre_arms % 2:
            raise refused_option("centre-arms", f"cannot be {self.centre_arms}: it must be 4 or 6.")

    def usual_deal(self, players: int) -> int:
        return min(7, self.pack() // players)

    def ends_of_lead(self, placed: Placed) -> Sequence[End]:
        return [End(1, placed.far, due=True)] * self.centre_arms

    def ends_opened(self, placed: Placed, covered: End | None) -> Sequence[End]:
        if placed.tile.is_double:
            return [End(placed.number, placed.far, due=True)] * TOES
        return [End(placed.number, placed.far)]

    def stays_due(self, value: int, laid: Sequence[Placed]) -> bool:
        return self.short_foot == "blocks" or super().stays_due(value, laid)

    def is_dead(self, game: State) -> bool:
        unfilled = {end.value for end in game.layout.open_ends if end.due}
        return not all(EngineSeries.stays_due(self, value, game.layout.tiles) for value in unfilled)

    def remark(self, game: State, after: Layout) -> Message | None:
        placed, due = after.tiles[-1], [end for end in after.open_ends if end.due]
        if not due:
            return None
        values = {"tiles": len(due), "value": due[0].value}
        return Message("foot.new" if placed.tile.is_double and placed.contact else "foot.needs", values)

    def is_last_round(self, game: State) -> bool:
        return super().is_last_round(game) or (self.target is not None and max(game.scores) >= self.target)
