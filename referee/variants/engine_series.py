"""What Mexican Train and Chicken Foot share: a round for each double, own pips, and the lowest total wins."""

from dataclasses import dataclass
from functools import cached_property

from referee.messages import Message
from referee.rules import Award, Choice, Drawing, Foul, Layout, Number, Reason, State, Variant, foul, option
from referee.rules.options import Double, refused_option
from referee.rules.settings import HIGHEST_HALF
from referee.values import SETS, Marking, Tile, TileSet

COST = Number(0, 1000)


@dataclass(frozen=True, kw_only=True)
class EngineSeries(Variant):
    listed_under = "trains"
    drawing = Drawing.ONE_THEN_PASS
    may_start_from_stock = lowest_wins = True
    score_unit = "points"

    set: str = option(Choice(("double-six", "double-nine", "double-twelve", "double-fifteen")), "double-nine")
    engine: str = option(Choice(("descending", "ascending", "any")), "descending")
    first_engine: int | None = option(Double(0, HIGHEST_HALF[Marking.PIPS]), None)
    rounds: int | None = option(Number(1, 10_000), None, entry="engine-rounds")
    double_blank: int = option(COST, 0)
    blank: int = option(COST, 0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self._doubles:
            raise refused_option("tiles" if self.tiles else "missing", "leaves no double to start a round.")
        if self.engine == "any":
            self.refuse_changed("first-engine", because="with engine=any, any double starts a round")
        elif (first := self.first_engine) is not None and Tile(first, first) not in self._doubles:
            raise refused_option("first-engine", f"cannot be {first}: the set has no {first}-{first}.")
        elif self.rounds and self.rounds > len(self._engines):
            span = f"from {self._engines[0]} to {self._engines[-1]} there are {len(self._engines)} doubles"
            raise refused_option("rounds", f"cannot be {self.rounds}: {span}.")

    def standard_set(self) -> TileSet:
        return SETS[self.set]

    def rounds_planned(self) -> int:
        return self.rounds or len(self._engines)

    # The engine

    def lead_rule(self, game: State) -> Message:
        if self.engine == "any":
            return Message("lead.any-engine")
        return Message("lead.engine", {"tile": str(self._engines_allowed(game)[-1])})

    def objection(self, game: State, after: Layout) -> Foul | None:
        if game.layout.tiles or after.tiles[0].tile in self._engines_allowed(game):
            return None
        if self.engine == "any":
            return foul(Reason.WRONG_LEAD, "double")
        return foul(Reason.WRONG_LEAD, tile=str(self._engines_allowed(game)[-1]))

    def _engines_allowed(self, game: State) -> tuple[Tile, ...]:
        """A round that was given up may be played again or left out, so there can be a choice."""
        if self.engine == "any":
            return self._doubles
        in_game = self._engines[: self.rounds]
        return in_game[min(game.rounds_finished, len(in_game) - 1) : game.round_number]

    @cached_property
    def _doubles(self) -> tuple[Tile, ...]:
        return tuple(
            sorted((tile for tile in self.supply if tile.is_double), reverse=self.engine != "ascending")
        )

    @cached_property
    def _engines(self) -> tuple[Tile, ...]:
        first = self.first_engine
        return self._doubles if first is None else self._doubles[self._doubles.index(Tile(first, first)) :]

    # Scoring

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        return tuple(seat for seat in game.seats if seat != out and seat not in game.round.gone_out)

    def award(self, game: State, out: int | None) -> Award:
        costs = tuple(sum(map(self._cost, hand or ())) for hand in game.hands)
        lightest = (seat for seat in game.seats if costs[seat - 1] == min(costs))
        added = [
            Message("working.adds", {"player": game.who(seat), "points": costs[seat - 1]})
            for seat in game.seats
            if game.hands[seat - 1]
        ]
        winners = tuple(sorted({out, *game.round.gone_out} if out else lightest))
        return Award(winners, 0, Message.joined(*added) if added else None, costs)

    def _cost(self, tile: Tile) -> int:
        if tile.pips == 0:
            return self.double_blank
        return tile.pips + (self.blank if 0 in tile else 0)

    def is_last_round(self, game: State) -> bool:
        last_engine = None if self.engine == "any" else self._engines[self.rounds_planned() - 1]
        had_last_engine = any(placed.tile == last_engine for placed in game.layout.tiles[:1])
        is_late_enough = game.round_number >= self.rounds_planned()
        return game.rounds_finished + 1 >= self.rounds_planned() or (had_last_engine and is_late_enough)

    def winners(self, game: State) -> tuple[int, ...] | None:
        if not (game.result and game.round.ending and (self.is_last_round(game) or game.time_is_up)):
            return None
        # A total that lacks a hand can only go up, so it cannot be known to be the lowest.
        lowest = self.seats_ahead(game)
        return () if any(seat in lowest for _, seat in game.missing_hands) else lowest
