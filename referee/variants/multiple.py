from dataclasses import dataclass
from random import Random

from referee.messages import Message
from referee.rules import (
    AnyPipSet,
    CalledCounts,
    Drawing,
    Foul,
    Layout,
    Match,
    Number,
    Reason,
    State,
    foul,
    option,
)
from referee.rules.matches import TARGET, count_working
from referee.rules.options import refused_option
from referee.values import Tile, tile_set


@dataclass(frozen=True, kw_only=True)
class Multiple(AnyPipSet, Match, CalledCounts):
    """Tally marks for each multiple of the base that the open ends add up to."""

    name = "multiple"
    listed_under = "classroom"
    players = range(2, 9)
    drawing = Drawing.NEVER
    spinner = scores_the_count = wins_at_once = True
    score_unit = "marks"

    base: int = option(Number(1, 12))
    target: int = option(TARGET, 20)
    max_count: int | None = option(Number(1, 1000), None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.base > (highest := max(self.tile_set.tiles).high):
            raise refused_option("base", f"cannot be {self.base}: the set goes up to {highest}.")

    def usual_deal(self, players: int) -> int:
        return self.pack() // players

    def points_for(self, game: State, after: Layout) -> int:
        marks, remainder = divmod(after.count, self.base)
        too_high = self.max_count is not None and after.count > self.max_count
        return 0 if remainder or too_high else marks

    def working(self, game: State, after: Layout) -> Message:
        marks = self.points_for(game, after)
        return count_working(after.count_terms, Message("score.marks", {"marks": marks}) if marks else None)

    def lead_rule(self, game: State) -> Message:
        return Message("lead.base" if self._all_dealt(game) else "lead.base-or", {"tile": str(self._double)})

    def objection(self, game: State, after: Layout) -> Foul | None:
        lead = after.tiles[0].tile
        if game.layout.tiles or lead == self._double:
            return None
        if self._all_dealt(game):
            return foul(Reason.WRONG_LEAD, tile=str(self._double))
        if lead.is_double or self.points_for(game, after):
            return None
        return foul(Reason.WRONG_LEAD, "double-or-scoring", tile=str(self._double))

    @property
    def _double(self) -> Tile:
        return Tile(self.base, self.base)

    def _all_dealt(self, game: State) -> bool:
        return self.surely_dealt(self._double, len(game.names))


def roll_base(set_name: str, chance: Random) -> tuple[int, ...]:
    """The dice that add up to the base: one for double-six, else two, rolled again if too high."""
    highest = max(tile_set(set_name).tiles).high
    while True:
        dice = tuple(chance.randint(1, 6) for _ in range(1 if highest <= 6 else 2))
        if sum(dice) <= highest:
            return dice
