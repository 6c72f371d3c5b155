"""What the referee says about an action."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from referee.messages import Message, say
from referee.rules.actions import Action, Cell, Cells, Contact, Play, Train
from referee.values import Faces, Tile
from referee.values.stored import ByKind


@dataclass(frozen=True, slots=True)
class Placed:
    """A tile of the layout."""

    number: int
    """Its place in the round's order, from 1."""
    seat: int | None
    faces: Faces
    """The half that touches `contact` comes first."""
    contact: Contact | None = None
    """Here `contact.tile` is always a number, and `contact.end` tells a spinner's end from its side."""
    cells: Cells | None = None
    train: Train | None = None

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)

    @property
    def near(self) -> int:
        """The value that touches."""
        return self.faces[0] if self.faces else 0

    @property
    def far(self) -> int:
        return self.faces[1] if self.faces else 0


@dataclass(frozen=True, slots=True)
class Equation:
    left: int
    operator: str
    right: int
    result: int
    cells: tuple[Cell, Cell, Cell]
    """The half that solves it, then the two cells in line with it."""

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right} = {self.result}"


@dataclass(frozen=True, slots=True)
class Ruling:
    """Every action gets exactly one."""

    action: Annotated[Action, ByKind]
    verdict: Message
    """What happened, or why it is a foul, without the arithmetic."""
    reason: str | None = None
    """A foul's code."""
    points: int = 0
    working: Message | None = None
    """The sum or the equations."""
    placed: Placed | None = None
    count_terms: tuple[int, ...] = ()
    """What the open ends count after the play, in variants that score the count."""
    equations: tuple[Equation, ...] = ()
    again: bool = False
    """The same seat may play again."""

    @property
    def kind(self) -> str:
        return self.action.kind

    @property
    def legal(self) -> bool:
        return self.reason is None

    @property
    def seat(self) -> int | None:
        return getattr(self.action, "seat", None)

    @property
    def tile(self) -> Tile | None:
        return self.action.tile if isinstance(self.action, Play) else None

    @property
    def message(self) -> Message:
        again = Message("ruling.again") if self.again and self.equations else None
        return Message.joined(self.verdict, self.working, again)

    def __str__(self) -> str:
        return say(self.message)


@dataclass(frozen=True, slots=True)
class FalsePass:
    """This seat is now known to have passed or drawn while able to play."""

    kind: ClassVar[str] = "false-pass"
    seat: int
    message: Message
    tiles: tuple[Tile, ...] = ()
    """These would have fitted, and the seat held at least one of them."""


@dataclass(frozen=True, slots=True)
class Bonus:
    """Points that a seat earns from what others do, such as passing."""

    kind: ClassVar[str] = "bonus"
    seat: int
    points: int
    message: Message
    penalty: bool = False
    """It comes from another seat's foul or false pass."""


@dataclass(frozen=True, slots=True)
class RoundResult:
    kind: ClassVar[str] = "round"
    number: int
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    """Running totals by seat; partners both show the team's."""
    points: int
    """What the round's end gave the winners."""
    message: Message
    missing: tuple[int, ...] = ()
    """The score is incomplete until these seats show their whole hands."""


@dataclass(frozen=True, slots=True)
class GameResult:
    kind: ClassVar[str] = "game"
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    message: Message
    incomplete: tuple[int, ...] = ()
    """The rounds whose scores lack a hand."""


Outcome = FalsePass | Bonus | RoundResult | GameResult
"""What may follow from an action, beside its ruling."""
