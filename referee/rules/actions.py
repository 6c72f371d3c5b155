"""What people do at the table, as values. Seats are numbered from 1 in playing order."""

from dataclasses import dataclass, field
from typing import ClassVar, Final, Literal

from referee.values import Faces, Tile

Cell = tuple[int, int]
Cells = tuple[Cell, Cell]
"""The grid cells (x, y) of a tile's halves, in the order of its faces."""

MEXICAN: Final = "mexican"
Train = int | Literal["mexican"]
"""A train, by the seat that owns it."""


@dataclass(frozen=True, slots=True)
class Contact:
    """What a tile is laid against."""

    tile: int | Tile
    """A laid tile: its number in the round (from 1; fouls are not counted), or its name."""
    value: int | None = None
    """The value on the half that is touched. None lets the referee take whichever fits."""
    end: bool = False
    """Insist on one of a spinner's ends. Its sides are the first face covered and the face opposite."""


@dataclass(frozen=True, slots=True)
class Play:
    """Lay a tile. With a contact, the first face is the half that touches; with none, either half may."""

    kind: ClassVar[str] = "play"
    seat: int | None
    """None for a tile turned up from the stock."""
    faces: Faces
    contact: Contact | None = None
    cells: Cells | None = None
    overruled: bool = field(default=False, kw_only=True)
    """Reverse the ruling: a foul is laid after all, and a legal play becomes a foul."""
    found: bool = field(default=False, kw_only=True)
    """It lay there before the referee looked: it has no seat, is never a foul and scores nothing."""
    train: Train | None = field(default=None, kw_only=True)
    """The train that a tile on the engine starts. By default the seat's own, and after that the Mexican."""
    muggins: int | None = field(default=None, kw_only=True)
    """The player overlooked the count, and this seat takes it."""
    unclaimed: bool = field(default=False, kw_only=True)
    """The player overlooked the count, and nobody takes it."""
    waived: bool = field(default=False, kw_only=True)
    """It draws no penalty, whatever it is found to be."""

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)


@dataclass(frozen=True, slots=True)
class Draw:
    kind: ClassVar[str] = "draw"
    seat: int
    overruled: bool = field(default=False, kw_only=True)
    waived: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Pass:
    kind: ClassVar[str] = "pass"
    seat: int
    overruled: bool = field(default=False, kw_only=True)
    waived: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Skip:
    """The turn went past this seat. Unlike a pass, it claims nothing about the hand."""

    kind: ClassVar[str] = "skip"
    seat: int
    overruled: bool = field(default=False, kw_only=True)
    unsure: bool = field(default=False, kw_only=True)
    """A seat round it was guessed, so it earns nobody a bonus."""


@dataclass(frozen=True, slots=True)
class Out:
    """This seat has no tile left. It needs saying only where draws go untold."""

    kind: ClassVar[str] = "out"
    seat: int
    overruled: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Shows:
    """A whole hand, turned up as the round ends."""

    kind: ClassVar[str] = "shows"
    seat: int
    tiles: tuple[Tile, ...]
    overruled: bool = field(default=False, kw_only=True)
    round: int | None = field(default=None, kw_only=True)
    """An earlier round, whose incomplete score this hand finishes."""
    waived: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Blocked:
    """Nobody can play: the round ends, and waits for any hands that count."""

    kind: ClassVar[str] = "blocked"


@dataclass(frozen=True, slots=True)
class EndRound:
    """Settle a proposed end and score the round with what is known, though hands were never shown."""

    kind: ClassVar[str] = "end-round"


@dataclass(frozen=True, slots=True)
class NextRound:
    """End the round as `EndRound` does, if it is not over, and deal again."""

    kind: ClassVar[str] = "next-round"


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The time limit ran out."""

    kind: ClassVar[str] = "time"


@dataclass(frozen=True, slots=True)
class Adjust:
    """Add points to a seat's score (its team's, in a team game), or take them off."""

    kind: ClassVar[str] = "adjust"
    seat: int
    points: int
    note: str = ""


SeatAction = Play | Draw | Pass | Skip | Out | Shows
Action = SeatAction | Blocked | EndRound | NextRound | TimeUp | Adjust
