"""Bases for variants that keep a score over several rounds."""

from dataclasses import dataclass, replace
from typing import ClassVar

from referee.messages import Message
from referee.rules.options import Choice, Number, YesNo, option
from referee.rules.round import Award
from referee.rules.state import State
from referee.rules.variant import Variant
from referee.values import SETS, TileSet

TARGET = Number(1, 1_000_000)
PIP_SET = Choice(("double-six", "double-nine", "double-twelve"))
COUNT = Choice(("opponents", "all", "difference"))


@dataclass(frozen=True, kw_only=True)
class Match(Variant):
    """Rounds follow one another until somebody reaches the target. A round's end scores nothing."""

    score_unit: ClassVar[str] = "points"
    wins_at_once: ClassVar[bool] = False
    """Whether reaching the target ends the game in mid-round."""

    target: int = option(TARGET, 100)
    rounds: int | None = option(Number(1, 10_000), None)

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        return ()

    def award(self, game: State, out: int | None) -> Award:
        return Award((out,) if out else ())

    def rounds_planned(self) -> int | None:
        return self.rounds

    def is_last_round(self, game: State) -> bool:
        return self.rounds is not None and game.rounds_finished + 1 >= self.rounds

    def stops_on_time(self) -> bool:
        """Whether the time limit ends the game on the spot. Otherwise the round is played out."""
        return False

    def winners(self, game: State) -> tuple[int, ...] | None:
        stopped = game.time_is_up and self.stops_on_time() and not game.round.ending
        if not (game.result or self.wins_at_once or stopped):
            return None
        leaders = self.seats_ahead(game)
        out_of_time = stopped or (game.time_is_up and game.result is not None)
        if (max(game.scores) >= self.target or out_of_time) and leaders == game.team_of(leaders[0]):
            return leaders
        if game.result and game.round.ending and self.is_last_round(game):
            return leaders if any(game.scores) else game.result.winners
        return None


@dataclass(frozen=True, kw_only=True)
class PipMatch(Match):
    """Whoever goes out, or holds the lightest hand in a block, takes the pips left in the other hands."""

    count: str = option(COUNT, "opponents")
    round_to: int = option(Number(1, 100), 1)

    def rivals_in_block(self, game: State) -> dict[int, int]:
        """The seats that could win a block, each with the pips that it is judged by."""
        return {seat: game.round.pips(seat) for seat in game.seats}

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        if out is None:
            return game.seats
        spared = game.team_of(out) if self.count == "opponents" else (out,)
        return tuple(seat for seat in game.seats if seat not in spared)

    def tie_winner(self, game: State) -> int | None:
        """Who takes a block in which the lightest hands tie."""
        return None

    def block_winner(self, game: State) -> tuple[int | None, Message]:
        rivals = self.rivals_in_block(game)
        fewest = min(rivals.values())
        lightest = [seat for seat, pips in rivals.items() if pips == fewest]
        if len({game.team_of(seat) for seat in lightest}) > 1:
            return self.tie_winner(game), Message("working.tie", {"pips": fewest})
        return min(lightest, key=game.round.pips), Message("working.lightest", {"pips": fewest})

    def award(self, game: State, out: int | None) -> Award:
        if out:
            return self.takings(game, out)
        winner, why = self.block_winner(game)
        takings = self.takings(game, winner) if winner else Award()
        return replace(takings, working=Message.joined(why, takings.working))

    def takings(self, game: State, winner: int) -> Award:
        team = game.team_of(winner)
        counted = [seat for seat in game.seats if self.count == "all" or seat not in team]
        terms = [game.round.pips(seat) for seat in counted if game.hands[seat - 1]]
        total = sum(terms)
        steps = [
            Message("working.pips-sum" if terms[1:] else "working.pips", {"terms": terms, "total": total})
        ]
        if self.count == "difference" and (own := sum(map(game.round.pips, team))):
            total = max(total - own, 0)
            steps.append(Message("working.less-own", {"own": own, "total": total}))
        points = (total + self.round_to // 2) // self.round_to * self.round_to
        if points != total:
            steps.append(Message("working.rounded", {"step": self.round_to, "total": points}))
        return Award((winner,), points, Message.joined(*steps))


@dataclass(frozen=True, kw_only=True)
class AnyPipSet(Variant):
    """Adds the option `set`, for games that are played with larger sets too."""

    set: str = option(PIP_SET, "double-six")

    def standard_set(self) -> TileSet:
        return SETS[self.set]


@dataclass(frozen=True, kw_only=True)
class CalledCounts(Variant):
    """Adds the option `claims`, for games that score during play."""

    claims: bool = option(YesNo(), False)

    def counts_must_be_called(self) -> bool:
        return self.claims


def count_working(terms: tuple[int, ...], score: Message | None) -> Message:
    """The count with its sum, and what it scores: "2 + 4 + 10 = 16: 4 marks."."""
    count = Message("count.sum" if terms[1:] else "count.lone", {"terms": terms, "count": sum(terms)})
    return Message("count.scoring" if score else "count.plain", {"count": count, "score": score})
