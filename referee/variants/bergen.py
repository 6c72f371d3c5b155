from collections.abc import Hashable
from dataclasses import dataclass

from referee.messages import Message
from referee.rules import AnyPipSet, Award, CalledCounts, Layout, Match, Number, State, option


@dataclass(frozen=True, kw_only=True)
class Bergen(Match, AnyPipSet, CalledCounts):
    """Score 2 for leaving both ends alike, or 3 with a double at one of them. First to 15."""

    name = "bergen"
    listed_under = "points"
    wins_at_once = True

    going_out: int = option(Number(0, 100), 1, entry="winning-round")
    reserve: int = option(Number(0, 20), 0)

    target: int = 15

    def usual_deal(self, players: int) -> int:
        return 5 if players == 4 else 6

    def never_drawn(self) -> int:
        return self.reserve

    def outlook(self, layout: Layout) -> Hashable:
        return tuple(
            sorted((end.value, layout.tiles[end.tile - 1].tile.is_double) for end in layout.open_ends)
        )

    def points_for(self, game: State, after: Layout) -> int:
        if len({end.value for end in after.open_ends}) > 1:
            return 0
        has_double = any(after.tiles[end.tile - 1].tile.is_double for end in after.open_ends)
        return 3 if has_double and len(after.tiles) > 1 else 2

    def working(self, game: State, after: Layout) -> Message | None:
        points = self.points_for(game, after)
        code = "working.triple-header" if points == 3 else "working.double-header"
        return Message(code, {"value": after.open_ends[0].value, "points": points}) if points else None

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        return () if out else game.seats

    def award(self, game: State, out: int | None) -> Award:
        if out:
            return Award((out,), self.going_out)
        fewest = min(map(game.round.pips, game.seats))
        lightest = tuple(seat for seat in game.seats if game.round.pips(seat) == fewest)
        if lightest[1:]:
            return Award(working=Message("working.tie", {"pips": fewest}))
        return Award(lightest, self.going_out, Message("working.lightest", {"pips": fewest}))
