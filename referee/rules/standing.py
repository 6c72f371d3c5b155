"""A state together with what its variant makes of it: whose turn it is, where they may play, who has won."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from referee.messages import Message
from referee.rules.actions import Blocked, Out, Skip
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.layouts import End, Layout
from referee.rules.settings import Drawing
from referee.rules.state import State
from referee.rules.variant import Variant


class Phase(StrEnum):
    PLAYING = "playing"
    COUNTING = "counting"
    """The round has ended, and is scored once `awaited_hands` are shown."""
    ROUND_OVER = "round-over"
    GAME_OVER = "game-over"


@dataclass(frozen=True)
class Standing(State):
    variant: Variant

    # Turns

    @property
    def turn(self) -> int | None:
        """None when anybody may move, or nobody."""
        return self.round.turn if self.phase is Phase.PLAYING else None

    @property
    def presumed_seat(self) -> int:
        """Whom a move belongs to when nobody says."""
        return self.turn or self.leader or 1

    def skips_before(self, seat: int, *, unsure: bool = False) -> tuple[Skip, ...]:
        """The skips that would bring the turn to this seat. Nobody can be skipped before the lead."""
        if self.turn is None or self.may_act(seat) or not self.layout.tiles:
            return ()
        first = self.seat_after(self.turn) if self.round.extra_turn else self.turn
        count = len(self.names)
        skipped = ((first + step - 1) % count + 1 for step in range((seat - first) % count))
        return tuple(Skip(each, unsure=unsure) for each in skipped)

    @property
    def lead_rule(self) -> Message:
        return self.variant.lead_rule(self)

    # Open ends

    def due_ends(self, seat: int | None = None) -> tuple[End, ...]:
        """The ends of a double that a seat has to play on first. The seat defaults to the one to move."""
        seat = seat or self.presumed_seat
        return self.variant.due_ends(self.handed_to(seat), seat)

    def ends_for(self, seat: int) -> tuple[End, ...]:
        """The open ends that this seat may play on, in its turn."""
        game = self.handed_to(seat)
        due = game.due_ends(seat)
        return tuple(end for end in self.layout.open_ends if game._barred(seat, end, due) is None)

    def layout_for(self, seat: int) -> Layout:
        """The layout with only those ends."""
        return self.layout.with_only(self.ends_for(seat))

    def end_objection(self, seat: int, end: End) -> Foul | None:
        """Why this seat may lay no tile at all on this end."""
        return self.handed_to(seat)._barred(seat, end, self.due_ends(seat))

    def _barred(self, seat: int, end: End, due: tuple[End, ...]) -> Foul | None:
        if own := self.variant.end_objection(self, seat, end):
            return own
        if due:
            return None if end.tile == due[0].tile else self.double_open(due)
        if not end.open and end.owner and end.owner != seat:
            return foul(Reason.TRAIN_CLOSED, player=self.who(end.owner))
        return None

    def double_open(self, due: tuple[End, ...]) -> Foul:
        double = str(self.layout.tiles[due[0].tile - 1].tile)
        return foul(Reason.DOUBLE_OPEN, tile=double, tiles=len(due), value=due[0].value)

    @cached_property
    def nobody_can_play(self) -> bool:
        """Whether every tile that would fit is already on the table."""
        if not self.layout.tiles:
            return False
        layout = self.layout.with_only(self.due_ends() or self.layout.open_ends)
        return not any(tile.wild or layout.fits(tile) for tile in self.unplayed)

    # How the round and the game stand

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        """None until the game is over."""
        if self.forfeited_by is None:
            return None if self.win_deferred else self.variant.winners(self)
        others = [seat for seat in self.seats if seat not in self.team_of(self.forfeited_by)]
        best = max(self.scores[seat - 1] for seat in others)
        return tuple(seat for seat in others if self.scores[seat - 1] == best)

    @property
    def phase(self) -> Phase:
        if self.winners is not None:
            return Phase.GAME_OVER
        if self.round.result:
            return Phase.ROUND_OVER
        return Phase.COUNTING if self.round.ending else Phase.PLAYING

    @property
    def turns_are_owed(self) -> bool:
        """Whether somebody would still get a turn, other than an optional one, if a seat were out."""
        return self.variant.owes_turns(self.handed_to(None))

    @property
    def proposal(self) -> Out | Blocked | None:
        """The round seems to be over, and this action would confirm it. Another tile withdraws it."""
        if self.phase is not Phase.PLAYING:
            return None
        if out := self.round.first_out or self.round.emptied:
            return None if self.turns_are_owed else Out(out)
        if len(self.round.passed) == len(self.names):
            return Blocked()
        must_draw_on = self.counts_known and self.stock and self.variant.drawing is not Drawing.NEVER
        return Blocked() if not must_draw_on and self.nobody_can_play else None

    @property
    def awaited_hands(self) -> tuple[int, ...]:
        """The seats that have to show their hands before the round can be scored."""
        ending = self.round.ending
        if self.phase is not Phase.COUNTING or ending is None or ending.penalised:
            return ()
        needed = self.variant.hands_that_count(self, ending.out)
        return tuple(seat for seat in needed if self.hands[seat - 1] is None)
