"""The hooks that a variant overrides. Left alone, they make a plain game: first out wins."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from referee.messages import Message
from referee.rules.fouls import Foul
from referee.rules.layouts import End, Joining, Layout, Line
from referee.rules.outcomes import Bonus, Placed
from referee.rules.round import Award, Opening
from referee.rules.settings import Settings
from referee.rules.state import State
from referee.values import Tile

Penalty = int | Literal["game"]
"""Points for the opponents, or a forfeit."""


class Turn(Enum):
    """What becomes of a seat's turn once it has laid a tile."""

    ENDS = auto()
    MAY_GO_ON = auto()
    """The next seat's action ends it."""
    GOES_ON = auto()


@dataclass(frozen=True, kw_only=True)
class Variant(Settings, Joining):
    # The layout

    def empty_layout(self) -> Layout:
        return Line(spurs=2 if self.spinner else 0, joining=self)

    def stays_due(self, value: int, laid: Sequence[Placed]) -> bool:
        """A double binds nobody once every tile of its number is down."""
        down = sum(value in placed.tile for placed in laid)
        return down < sum(copies for tile, copies in self.supply.items() if value in tile)

    def outlook(self, layout: Layout) -> Hashable:
        """Equal for layouts in which the rest of the round would go the same way."""
        return layout.prospects, tuple(sorted(layout.count_terms)) if self.scores_the_count else ()

    def layout_after_play(self, after: Layout) -> Layout:
        return after

    def layout_after_pass(self, layout: Layout, seat: int) -> Layout:
        return layout

    # Leading

    def lead_rule(self, game: State) -> Message:
        return Message("lead.stock" if self.starts_from_stock else "lead.any")

    def next_leader(self, game: State) -> int | None:
        """Who should lead the round after this one. It is advice, since any seat may."""
        return None

    def next_opening(self, game: State) -> Opening:
        """All that this round hands on to the next."""
        return Opening(self.next_leader(game))

    # Playing

    def due_ends(self, game: State, seat: int) -> tuple[End, ...]:
        """The ends that this seat has to play on: those of the oldest double that is due."""
        due = [end for end in game.layout.open_ends if end.due]
        oldest = min((end.tile for end in due), default=None)
        return tuple(end for end in due if end.tile == oldest)

    def end_objection(self, game: State, seat: int, end: End) -> Foul | None:
        """A reason of this variant's own why the seat may not play on an end, whatever the tile."""
        return None

    def objection(self, game: State, after: Layout) -> Foul | None:
        """A foul of this variant's own, in a placement that the layout allows."""
        return None

    def points_for(self, game: State, after: Layout) -> int:
        return 0

    def working(self, game: State, after: Layout) -> Message | None:
        """The arithmetic of a placement."""
        return None

    def remark(self, game: State, after: Layout) -> Message | None:
        """Anything else that is worth saying about it."""
        return None

    def counts_must_be_called(self) -> bool:
        """Whether an opponent may take a count that its player overlooked."""
        return False

    def plays_again(self, after: Layout) -> bool:
        return False

    def turn_after(self, game: State, after: Layout) -> Turn:
        return Turn.MAY_GO_ON if self.plays_again(after) else Turn.ENDS

    def may_play_drawn(self) -> bool:
        """Where a draw ends the turn, whether the tile drawn may be played first."""
        return False

    def obliged_to_play(self, tile: Tile, layout: Layout, stock: int) -> bool:
        """Whether holding this tile rules out a pass or a draw."""
        return layout.fits(tile)

    # Bonuses, penalties and the clock

    def bonus_for_pass(self, game: State, seat: int) -> Bonus | None:
        """`game` is as it stood before this seat passed."""
        return None

    def bonus_for_play(self, game: State, after: Layout) -> Bonus | None:
        """Points that a tile earns from the passes before it."""
        return None

    def penalty_for(self, offence: str) -> Penalty:
        """What a foul with this code costs, or a `false-pass`."""
        return 0

    def has_penalties(self) -> bool:
        return False

    def round_ends_on_penalty(self) -> bool:
        return False

    def minutes_allowed(self) -> int | None:
        return None

    # The end of a round, and of the game

    def goes_out(self, game: State, after: Layout) -> bool:
        """Whether a seat is out with this, its last tile."""
        return True

    def owes_turns(self, game: State) -> bool:
        """Whether the round would have to go on though a seat were out."""
        return False

    def is_dead(self, game: State) -> bool:
        """Whether the tile just laid has blocked the round outright."""
        return False

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        return () if out or game.counts_known else game.seats

    def award(self, game: State, out: int | None) -> Award:
        if out:
            return Award((out,))
        fewest = min(game.held)
        winners = tuple(seat for seat in game.seats if game.held[seat - 1] == fewest)
        return Award(winners, working=Message("working.fewest-tiles", {"tiles": fewest}))

    def rounds_planned(self) -> int | None:
        """How many rounds the game has at most."""
        return None

    def seats_ahead(self, game: State) -> tuple[int, ...]:
        """By the score or, in a game that keeps none, by the fewest tiles."""
        by_tiles = self.score_unit == "none" and not any(game.scores)
        standings = game.held if by_tiles else game.scores
        best = min(standings) if by_tiles or self.lowest_wins else max(standings)
        return tuple(seat for seat in game.seats if standings[seat - 1] == best)

    def winners(self, game: State) -> tuple[int, ...] | None:
        """None while the game goes on."""
        return game.result.winners if game.result and game.round.ending else None
