"""What the referee knows of one round. It never knows a hand until that is shown."""

from dataclasses import dataclass

from referee.messages import Message
from referee.rules.layouts import Layout
from referee.rules.outcomes import RoundResult
from referee.values import Tile

Hand = tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Claim:
    """A pass or a draw says: nothing in my hand fits this layout."""

    seat: int
    layout: Layout
    stock: int
    drawn: int
    """Tiles that the seat has drawn since, counting this draw."""
    fitted: int = 0
    """Tiles that the seat has since laid or shown which would have fitted."""


@dataclass(frozen=True, slots=True)
class Ending:
    out: int | None
    """The seat that went out, or None for a block."""
    presumed: bool = False
    """The seat is out by an uncertain count alone, so a hand that it shows proves otherwise."""


@dataclass(frozen=True, slots=True)
class Award:
    """What a variant makes of a round's end."""

    winners: tuple[int, ...] = ()
    """With teams, one seat stands for its team."""
    points: int = 0
    working: Message | None = None


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    layout: Layout
    held: tuple[int, ...]
    stock: int
    hands: tuple[Hand | None, ...]
    leader: int | None = None
    turn: int | None = None
    """None until a seat has moved, since any seat may be the first."""
    extra_turn: bool = False
    """The seat whose turn it is may decline it, so the next seat's move is accepted too."""
    drew: bool = False
    passed: frozenset[int] = frozenset()
    """The seats that have passed since the last tile was laid."""
    claims: tuple[Claim, ...] = ()
    emptied: int | None = None
    """The seat whose uncertain count reached zero with the last tile."""
    fitted_both_ends: bool = False
    """Whether the last tile could have gone on either end of the line."""
    short: tuple[tuple[int, int], ...] = ()
    """Each seat that showed fewer tiles than its uncertain count, and how many fewer."""
    joined: bool = False
    """The referee came in after it began."""
    ending: Ending | None = None
    award: Award | None = None
    result: RoundResult | None = None

    @property
    def last_seat(self) -> int | None:
        return self.layout.tiles[-1].seat if self.layout.tiles else None

    @property
    def missing(self) -> tuple[int, ...]:
        return self.result.missing if self.result else ()

    def pips(self, seat: int) -> int:
        return sum(tile.pips for tile in self.hands[seat - 1] or ())
