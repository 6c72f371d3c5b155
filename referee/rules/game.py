"""A game as an immutable value: `game.apply(action)` gives the ruling and the game that follows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from referee.messages import Message
from referee.rules import endings, plays, showing, turns
from referee.rules.actions import (
    Action,
    Adjust,
    Blocked,
    Cells,
    Contact,
    Draw,
    EndRound,
    NextRound,
    Out,
    Pass,
    Play,
    Shows,
    Skip,
)
from referee.rules.fouls import InvalidActionError, Reason
from referee.rules.layouts import Layout
from referee.rules.notation import read_faces, read_tiles
from referee.rules.outcomes import RoundResult
from referee.rules.round import Hand, Round
from referee.rules.seating import dealt_round, seat_names
from referee.rules.step import Step
from referee.rules.variant import Drawing, Variant
from referee.values import Tile


class Phase(StrEnum):
    PLAYING = "playing"
    COUNTING = "counting"
    """The round has ended, and is scored once `awaited_hands` are shown."""
    ROUND_OVER = "round-over"
    GAME_OVER = "game-over"


class Place(NamedTuple):
    play: Play
    points: int


@dataclass(frozen=True)
class Game:
    variant: Variant
    names: tuple[str, ...]
    """By seat. A player with no name has ""."""
    scores: tuple[int, ...]
    """By seat. Partners both show the team's."""
    round: Round
    rounds_finished: int = 0
    """Before this one, leaving out any that were given up."""
    incomplete_rounds: tuple[Round, ...] = ()
    """Earlier rounds whose scores still lack a hand."""
    win_deferred: bool = False
    """Nobody wins, whatever the scores, so that play can go on while they are in doubt."""

    @staticmethod
    def new(variant: Variant, players: int | Sequence[str] | None = None) -> "Game":
        """Deal the first round, by default to the fewest players that the variant allows."""
        names = seat_names(variant, players)
        return Game(variant, names, (0,) * len(names), dealt_round(variant, len(names), 1))

    def apply(self, action: Action) -> Step:
        """Rule on an action. After a foul, the step's game is this one."""
        if (seat := getattr(action, "seat", None)) is not None:
            self.check_seat(seat)
        match action:
            case Play():
                step = plays.rule_on_play(self, action)
            case Draw() | Pass() | Skip():
                step = turns.rule_on_turn(self, action)
            case Out():
                step = endings.rule_on_out(self, action)
            case Shows():
                step = showing.rule_on_hand(self, action)
            case Blocked() | EndRound() | NextRound():
                step = endings.rule_on_call(self, action)
            case Adjust():
                step = endings.rule_on_adjustment(self, action)
        return endings.with_game_result(self, step)

    def play(
        self,
        seat: int | None,
        tile: str | Tile,
        *,
        on: str | Tile | Contact | None = None,
        at: Cells | None = None,
    ) -> Step:
        """Lay a tile. In "5-2" the first number is the half that touches; a `Tile` is turned to fit."""
        target = Tile.of(read_faces(on)) if isinstance(on, str) else on
        contact = Contact(target) if isinstance(target, Tile) else target
        faces = read_faces(tile) if isinstance(tile, str) else tile.faces
        step = self.apply(Play(seat, faces, contact, at))
        if isinstance(tile, Tile) and faces and step.ruling.reason == Reason.WRONG_WAY_ROUND:
            return self.apply(Play(seat, (faces[1], faces[0]), contact, at))
        return step

    def draw(self, seat: int) -> Step:
        return self.apply(Draw(seat))

    def pass_turn(self, seat: int) -> Step:
        return self.apply(Pass(seat))

    def show(self, seat: int, tiles: str | Iterable[Tile], *, round: int | None = None) -> Step:
        """Turn up a whole hand, such as "6-1 2-0"."""
        hand = read_tiles(tiles) if isinstance(tiles, str) else tuple(tiles)
        return self.apply(Shows(seat, hand, round=round))

    def next_round(self) -> Step:
        return self.apply(NextRound())

    def places(self, tile: str | Tile, seat: int | None = None) -> tuple[Place, ...]:
        """Where a tile may legally go, and what it would score. The seat defaults to the one to move."""
        tile = Tile.of(read_faces(tile)) if isinstance(tile, str) else tile
        mover = None if self.leads_from_stock else seat or self.presumed_seat
        rulings = [(play, self.apply(play).ruling) for play in self.layout.plays_for(mover, tile)]
        return tuple(Place(play, ruling.points) for play, ruling in rulings if ruling.legal)

    # Seats and turns

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.names) + 1))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """Without partners, each seat is a team of its own."""
        return tuple(dict.fromkeys(self.team_of(seat) for seat in self.seats))

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.seats[(seat - 1) % 2 :: 2] if self.variant.in_teams else (seat,)

    def who(self, seat: int) -> str | Message:
        """A seat's name, as a value for a message."""
        return self.names[seat - 1] or Message("seat", {"number": seat})

    def seat_after(self, seat: int) -> int:
        return seat % len(self.names) + 1

    @property
    def turn(self) -> int | None:
        """None when anybody may move, or nobody."""
        return self.round.turn if self.phase is Phase.PLAYING else None

    @property
    def presumed_seat(self) -> int:
        """Whom a move belongs to when nobody says."""
        return self.turn or self.leader or 1

    def check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise InvalidActionError(f"There is no seat {seat} in a game of {len(self.names)} players.")

    def may_act(self, seat: int) -> bool:
        turn = self.round.turn
        return turn in (None, seat) or (self.round.extra_turn and self.seat_after(turn or 0) == seat)

    def skips_before(self, seat: int) -> tuple[Skip, ...]:
        """The skips that would bring the turn to this seat."""
        if self.turn is None or self.may_act(seat):
            return ()
        first = self.seat_after(self.turn) if self.round.extra_turn else self.turn
        count = len(self.names)
        return tuple(Skip((first + step - 1) % count + 1) for step in range((seat - first) % count))

    @property
    def leader(self) -> int | None:
        return self.round.leader

    @property
    def lead_rule(self) -> Message:
        return self.variant.lead_rule(self)

    @property
    def leads_from_stock(self) -> bool:
        """Whether the next tile is turned up from the stock, and is no seat's."""
        return self.variant.starts_from_stock and not self.layout.tiles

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
        out = self.round.ending.out if self.round.ending else None
        return tuple(seat for seat in self.seats if self.hands[seat - 1] is None and seat != out)

    @property
    def unseen_are_in_hands(self) -> bool:
        """Whether every tile was dealt or drawn, so that the hidden hands hold just the unseen tiles."""
        in_hands = sum(self.held[seat - 1] for seat in self.hidden_hands)
        counted = self.counts_known and in_hands == len(self.unseen)
        return not self.variant.any_pack and (counted or self.variant.deals_all(len(self.names)))

    @cached_property
    def nobody_can_play(self) -> bool:
        """Whether every tile that would fit is already on the table."""
        if not self.layout.tiles:
            return False
        return not any(tile.wild or self.layout.fits(tile) for tile in self.unplayed)

    # How the round and the game stand

    @property
    def round_number(self) -> int:
        return self.round.number

    @property
    def result(self) -> RoundResult | None:
        return self.round.result

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        """None until the game is over."""
        return None if self.win_deferred else self.variant.winners(self)

    @property
    def phase(self) -> Phase:
        if self.winners is not None:
            return Phase.GAME_OVER
        if self.round.result:
            return Phase.ROUND_OVER
        return Phase.COUNTING if self.round.ending else Phase.PLAYING

    @property
    def proposal(self) -> Out | Blocked | None:
        """The round seems to be over, and this action would confirm it. Another tile withdraws it."""
        if self.phase is not Phase.PLAYING:
            return None
        if self.round.emptied:
            return Out(self.round.emptied)
        if len(self.round.passed) == len(self.names):
            return Blocked()
        must_draw_on = self.counts_known and self.stock and self.variant.drawing is not Drawing.NEVER
        return Blocked() if not must_draw_on and self.nobody_can_play else None

    @property
    def awaited_hands(self) -> tuple[int, ...]:
        """The seats that have to show their hands before the round can be scored."""
        if self.phase is not Phase.COUNTING or self.round.ending is None:
            return ()
        needed = self.variant.hands_that_count(self, self.round.ending.out)
        return tuple(seat for seat in needed if self.hands[seat - 1] is None)

    @property
    def missing_hands(self) -> tuple[tuple[int, int], ...]:
        """Each round and seat whose hand an incomplete score lacks."""
        return tuple(
            (each.number, seat) for each in (*self.incomplete_rounds, self.round) for seat in each.missing
        )

    def with_points(self, seat: int, points: int) -> "Game":
        if not points:
            return self
        team = self.team_of(seat)
        scores = tuple(score + points * (each in team) for each, score in enumerate(self.scores, 1))
        return replace(self, scores=scores)
