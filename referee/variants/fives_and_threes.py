from dataclasses import dataclass

from referee.messages import Message, Value
from referee.rules import Award, CalledCounts, Drawing, Layout, Match, Number, State, option
from referee.rules.matches import TARGET, count_working


@dataclass(frozen=True, kw_only=True)
class FivesAndThrees(Match, CalledCounts):
    """A point for each five and each three that divides the count exactly, to exactly 61."""

    name = "fives-and-threes"
    listed_under = "points"
    drawing = Drawing.NEVER
    scores_the_count = wins_at_once = True

    target: int = option(TARGET, 61)
    going_out: int = option(Number(0, 100), 1)

    def usual_deal(self, players: int) -> int:
        return 9 if players == 2 else 6

    def points_for(self, game: State, after: Layout) -> int:
        points = sum(_divisions(after.count).values())
        return points if self._has_room(game, after.tiles[-1].seat, points) else 0

    def working(self, game: State, after: Layout) -> Message:
        divisions = _divisions(after.count)
        if not divisions:
            return count_working(after.count_terms, None)
        sums = [f"{after.count} ÷ {divisor} = {times}" for divisor, times in divisions.items()]
        values: dict[str, Value] = {"sums": sums, "points": sum(divisions.values()), "target": self.target}
        code = "score.divisions" if self.points_for(game, after) else "score.past-target"
        return count_working(after.count_terms, Message(code, values))

    def award(self, game: State, out: int | None) -> Award:
        if out is None:
            return Award()
        return Award((out,), self.going_out if self._has_room(game, out, self.going_out) else 0)

    def _has_room(self, game: State, seat: int | None, points: int) -> bool:
        return seat is not None and game.scores[seat - 1] + points <= self.target


def _divisions(count: int) -> dict[int, int]:
    return {divisor: count // divisor for divisor in (5, 3) if count and count % divisor == 0}
