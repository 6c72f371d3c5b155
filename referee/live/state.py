"""All that a table knows at one moment. It is immutable, so it can be shown while the next move is ruled."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, sin, tau
from typing import Any

from referee.live.view import CallKind, Status
from referee.messages import Message
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Blocked, Out
from referee.values import Faces, Point, Snapshot


@dataclass(frozen=True)
class Choice:
    label: Message | Faces
    """A sentence, or a tile."""
    then: Callable[[Any], object] | None = None
    """It is called with the table's writer."""


@dataclass(frozen=True)
class Question:
    id: int
    kind: str
    message: Message
    choices: tuple[Choice, ...]
    crop: bytes | None = None
    move: int | None = None
    on_tile: Callable[[Any, Faces], object] | None = None
    """What to do with a tile that was not among the choices. By default, `move` is corrected to it."""


@dataclass(frozen=True)
class Announcement:
    id: str
    kind: CallKind
    message: Message
    move: int | None = None
    seat: int | None = None
    corrected: bool = False


@dataclass(frozen=True)
class TableState:
    name: str = ""
    seq: int = 0
    revision: int = 0
    sheet: Scoresheet | None = None
    placed_seats: tuple[Point, ...] = ()
    seat_points: tuple[Point, ...] = ()
    """Where the seats are in the picture now that the camera has moved, if it has."""
    camera: str | None = None
    """The camera that somebody moved to this table."""
    recording: bool = False
    """Somebody has turned on the recording of its camera's video."""
    recording_failure: Message | None = None
    """Why the recording stopped by itself."""
    commands: tuple[str, ...] = ()
    status: Status = Status.NO_CAMERA
    problem: str | None = None
    snapshot: Snapshot | None = None
    questions: tuple[Question, ...] = ()
    last_question: int = 0
    announcement: Announcement | None = None
    revealed: int | None = None
    """The latest move whose count has been called."""
    proposed: Out | Blocked | None = None
    """An end of the round that the camera suggests, beside any that the rules do."""
    turned_down: int | None = None
    """How many tiles were laid when somebody turned down a proposed end."""
    table_id: str = ""

    @property
    def now(self) -> Position | None:
        return self.sheet.now if self.sheet else None

    @property
    def proposal(self) -> Out | Blocked | None:
        sheet = self.sheet
        if not sheet or sheet.state != "playing" or sheet.now.game.phase != "playing":
            return None
        return None if self.turned_down == len(sheet.now.laid) else self.proposed or sheet.now.game.proposal

    @property
    def awaits_confirmation(self) -> bool:
        """Whether the latest move would have won the game, but for a guess."""
        win = self.sheet.now.unconfirmed_win if self.sheet and not self.sheet.stopped else None
        return win is not None and self.now is not None and win is self.now.entry

    @property
    def seats_are_placed(self) -> bool:
        return self.sheet is not None and len(self.placed_seats) == len(self.sheet.start.players)

    @property
    def seats(self) -> tuple[Point, ...]:
        if self.sheet is None or self.seats_are_placed:
            return self.placed_seats
        start = self.sheet.start
        return even_seats(len(start.players), start.options.get("direction") == "anticlockwise")


def even_seats(players: int, anticlockwise: bool = False) -> tuple[Point, ...]:
    """Round the picture's edge, with seat 1 at the bottom."""
    points = []
    for seat in range(players):
        angle = tau * seat / players * (-1 if anticlockwise else 1)
        x, y = -sin(angle), cos(angle)
        to_the_edge = 0.5 / max(abs(x), abs(y))
        points.append((round(0.5 + x * to_the_edge, 4), round(0.5 + y * to_the_edge, 4)))
    return tuple(points)
