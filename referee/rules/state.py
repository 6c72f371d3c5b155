"""The state of a game: plain facts, which a variant reads and the engine steps."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import sub
from typing import Any, Self

from referee.messages import Message
from referee.rules.actions import MEXICAN, Train
from referee.rules.fouls import InvalidActionError
from referee.rules.layouts import Layout
from referee.rules.outcomes import RoundResult
from referee.rules.round import Hand, Round, RoundGains
from referee.rules.settings import Settings
from referee.values import Tile


@dataclass(frozen=True)
class State:
    variant: Settings
    names: tuple[str, ...]
    """By seat. A player with no name has ""."""
    scores: tuple[int, ...]
    """By seat. Partners both show the team's."""
    round: Round
    rounds_finished: int = 0
    """Before this one, leaving out any that were given up."""
    incomplete_rounds: tuple[Round, ...] = ()
    """Earlier rounds whose scores still lack a hand."""
    earlier_gains: tuple[RoundGains, ...] = ()
    """The score sheet's lines for the latest rounds before this one."""
    scores_at_deal: tuple[int, ...] = ()
    win_deferred: bool = False
    """Nobody wins, whatever the scores, so that play can go on while they are in doubt."""
    time_is_up: bool = False
    forfeited_by: int | None = None

    def with_round(self, **changes: Any) -> Self:
        return replace(self, round=self.round._replace(**changes))

    def with_points(self, seat: int, points: int) -> Self:
        if not points:
            return self
        team = self.team_of(seat)
        scores = tuple(score + points * (each in team) for each, score in enumerate(self.scores, 1))
        return replace(self, scores=scores)

    def with_turn_ended(self, seat: int) -> Self:
        if not self.layout.tiles:
            return self  # The order of turns follows from the lead.
        had_turn = self.round.had_turn | {seat}
        return self.with_round(
            turn=self.seat_after(seat), extra_turn=False, drew=False, laid_in_turn=0, had_turn=had_turn
        )

    def handed_to(self, seat: int | None) -> Self:
        """The state in which this seat acts. Its action ends another's turn, if that one was optional."""
        turn = self.round.turn
        return self.with_turn_ended(turn) if self.round.extra_turn and turn and turn != seat else self

    # Seats

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.names) + 1))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """Without partners, each seat is a team of its own."""
        return tuple(dict.fromkeys(self.team_of(seat) for seat in self.seats))

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.seats[(seat - 1) % 2 :: 2] if self.variant.has_teams() else (seat,)

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        """One seat of each other team, in the order of play."""
        following = self.seats[seat:] + self.seats[: seat - 1]
        return following[: len(self.teams) - 1]

    def who(self, seat: int) -> str | Message:
        """A seat's name, as a value for a message."""
        return self.names[seat - 1] or Message("seat", {"number": seat})

    def train_name(self, train: Train) -> Message:
        if train == MEXICAN:
            return Message("train.mexican")
        return Message("train.own", {"player": self.who(int(train))})

    def seat_after(self, seat: int) -> int:
        return seat % len(self.names) + 1

    def check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise InvalidActionError(f"There is no seat {seat} in a game of {len(self.names)} players.")

    def may_act(self, seat: int) -> bool:
        turn = self.round.turn
        return turn in (None, seat) or (self.round.extra_turn and self.seat_after(turn or 0) == seat)

    @property
    def leader(self) -> int | None:
        return self.round.opening.leader

    @property
    def leads_from_stock(self) -> bool:
        """Whether the next tile is turned up from the stock, and is no seat's."""
        return self.variant.starts_from_stock and not self.layout.tiles

    @property
    def may_lead_from_stock(self) -> bool:
        return self.leads_from_stock or (self.variant.may_start_from_stock and not self.layout.tiles)

    # The table

    @property
    def layout(self) -> Layout:
        return self.round.layout

    @property
    def count_terms(self) -> tuple[int, ...]:
        return self.layout.count_terms if self.variant.scores_the_count else ()

    @property
    def held(self) -> tuple[int, ...]:
        return self.round.held

    @property
    def stock(self) -> int:
        return self.round.stock

    @property
    def counts_known(self) -> bool:
        """Otherwise `held` is a guess, and `stock` is the most that can be left."""
        return self.variant.draws == "told" and not self.round.joined

    @property
    def hands(self) -> tuple[Hand | None, ...]:
        return self.round.hands

    @property
    def unplayed(self) -> tuple[Tile, ...]:
        """The tiles that could still be laid."""
        return self._supply_without(placed.tile for placed in self.layout.tiles)

    @cached_property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles that may be in a hidden hand or in the stock."""
        shown = [tile for hand in self.hands for tile in hand or ()]
        return self._supply_without([*shown, *(placed.tile for placed in self.layout.tiles)])

    def _supply_without(self, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
        if self.variant.any_pack:
            return tuple(self.variant.supply)
        return tuple((Counter(self.variant.supply) - Counter(tiles)).elements())

    @property
    def hidden_hands(self) -> tuple[int, ...]:
        out = self.round.seats_out
        return tuple(seat for seat in self.seats if self.hands[seat - 1] is None and seat not in out)

    @property
    def unseen_are_in_hands(self) -> bool:
        """Whether every tile was dealt or drawn, so that the hidden hands hold just the unseen tiles."""
        in_hands = sum(self.held[seat - 1] for seat in self.hidden_hands)
        counted = self.counts_known and in_hands == len(self.unseen)
        return not self.variant.any_pack and (counted or self.variant.deals_all(len(self.names)))

    # The score

    @property
    def round_number(self) -> int:
        return self.round.number

    @property
    def result(self) -> RoundResult | None:
        return self.round.result

    @property
    def gains(self) -> RoundGains:
        """What this round has added to each score so far."""
        before = self.scores_at_deal or (0,) * len(self.scores)
        return RoundGains(self.round_number, tuple(map(sub, self.scores, before)))

    @property
    def missing_hands(self) -> tuple[tuple[int, int], ...]:
        """Each round and seat whose hand an incomplete score lacks."""
        return tuple(
            (each.number, seat) for each in (*self.incomplete_rounds, self.round) for seat in each.missing
        )
