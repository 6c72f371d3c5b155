"""A game as an immutable value: `game.apply(action)` gives the ruling and the game that follows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from referee.rules import engine
from referee.rules.actions import Action, Cells, Contact, Draw, NextRound, Pass, Play, Shows, Train
from referee.rules.fouls import Reason
from referee.rules.notation import read_faces, read_tiles
from referee.rules.outcomes import Outcome, Ruling
from referee.rules.seating import dealt_round, seat_names
from referee.rules.standing import Standing
from referee.rules.variant import Variant
from referee.values import Tile


class Step(NamedTuple):
    game: "Game"
    ruling: Ruling
    outcomes: tuple[Outcome, ...] = ()


class Place(NamedTuple):
    play: Play
    points: int


@dataclass(frozen=True)
class Game(Standing):
    @staticmethod
    def new(variant: Variant, players: int | Sequence[str] | None = None) -> "Game":
        """Deal the first round, by default to the fewest players that the variant allows."""
        names = seat_names(variant, players)
        variant = replace(variant, seat_count=len(names))
        return Game(variant, names, (0,) * len(names), dealt_round(variant, 1))

    def apply(self, action: Action) -> Step:
        """Rule on an action. After a foul that carries no penalty, the step's game is this one."""
        game, ruling, outcomes = engine.rule_on(self, action)
        return Step(cast(Game, game), ruling, outcomes)  # The engine only ever copies the game it is given.

    def play(
        self,
        seat: int | None,
        tile: str | Tile,
        *,
        on: str | Tile | Contact | None = None,
        at: Cells | None = None,
        train: Train | None = None,
    ) -> Step:
        """Lay a tile. In "5-2" the first number is the half that touches; a `Tile` is turned to fit."""
        target = Tile.of(read_faces(on)) if isinstance(on, str) else on
        contact = Contact(target) if isinstance(target, Tile) else target
        faces = read_faces(tile) if isinstance(tile, str) else tile.faces
        step = self.apply(Play(seat, faces, contact, at, train=train))
        if isinstance(tile, Tile) and faces and step.ruling.reason == Reason.WRONG_WAY_ROUND:
            return self.apply(Play(seat, (faces[1], faces[0]), contact, at, train=train))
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
