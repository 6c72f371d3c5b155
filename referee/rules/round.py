"""What the referee knows of one round. It never knows a hand until that is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from referee.messages import Message
from referee.rules.layouts import End, Layout
from referee.rules.outcomes import RoundResult
from referee.values import Tile

Hand = tuple[Tile, ...]

T = TypeVar("T")


def with_seat(by_seat: Sequence[T], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[: seat - 1], value, *by_seat[seat:])


@dataclass(frozen=True, slots=True)
class Opening:
    """What a round takes over from the one before."""

    leader: int | None = None
    binding: bool = False
    """Another seat's lead is out of turn. Otherwise `leader` is advice."""
    by_winning: bool = False
    tile: Tile | None = None
    """The tile that has to be led."""
    stake: int = 1
    """What the round is worth, where rounds are counted and not pips."""


@dataclass(frozen=True, slots=True)
class Claim:
    """A pass or a draw says: nothing in my hand fits the ends that I may play on."""

    seat: int
    layout: Layout
    stock: int
    drawn: int
    """Tiles that the seat has drawn since, counting this draw."""
    fitted: tuple[Tile, ...] = ()
    """Tiles that the seat has since laid or shown which would have fitted."""


@dataclass(frozen=True, slots=True)
class Ending:
    out: int | None
    """The seat that went out, or None for a block."""
    presumed: bool = False
    """The seat is out by an uncertain count alone, so a hand that it shows proves otherwise."""
    penalised: int | None = None
    """The seat whose penalty ended the round, so that no hand counts."""


@dataclass(frozen=True, slots=True)
class Award:
    """What a variant makes of a round's end."""

    winners: tuple[int, ...] = ()
    """With teams, one seat stands for its team."""
    points: int = 0
    working: Message | None = None
    changes: tuple[int, ...] = ()
    """What else it adds to each seat's score, or takes off."""


@dataclass(frozen=True, slots=True)
class RoundGains:
    """A line of the score sheet."""

    number: int
    points: tuple[int, ...]


class Round(NamedTuple):
    """A tuple, because every ruling copies it several times, and a dataclass is slow to copy."""

    number: int
    layout: Layout
    held: tuple[int, ...]
    stock: int
    hands: tuple[Hand | None, ...]
    opening: Opening = Opening()
    turn: int | None = None
    """None until a seat has moved, since any seat may be the first."""
    extra_turn: bool = False
    """The seat whose turn it is may decline it, so the next seat's move is accepted too."""
    drew: bool = False
    """The seat has had the one draw that its turn allows."""
    laid_in_turn: int = 0
    had_turn: frozenset[int] = frozenset()
    """The seats whose first turn is over."""
    passed: frozenset[int] = frozenset()
    """The seats that have passed since the last tile was laid."""
    skipped: frozenset[int] = frozenset()
    """The seats that were passed over since then, where that can only have been a pass."""
    claims: tuple[Claim, ...] = ()
    emptied: int | None = None
    """The seat whose uncertain count reached zero with the last tile."""
    gone_out: tuple[int, ...] = ()
    """The seats that are out, in order. Some games go on a little after the first."""
    ends_before: tuple[End, ...] = ()
    """The open ends before the last tile was laid."""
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
    def first_seat(self) -> int | None:
        return self.layout.tiles[0].seat if self.layout.tiles else None

    @property
    def first_out(self) -> int | None:
        return self.gone_out[0] if self.gone_out else None

    @property
    def seats_out(self) -> frozenset[int]:
        ended_by = [self.ending.out] if self.ending and self.ending.out else []
        return frozenset((*self.gone_out, *ended_by))

    @property
    def unable(self) -> frozenset[int]:
        """The seats that could not follow the last tile."""
        return self.passed | self.skipped

    @property
    def missing(self) -> tuple[int, ...]:
        return self.result.missing if self.result else ()

    def pips(self, seat: int) -> int:
        return sum(tile.pips for tile in self.hands[seat - 1] or ())
