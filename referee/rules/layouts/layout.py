"""What the game asks of any layout."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from referee.rules.actions import Contact, Play, Train
from referee.rules.fouls import Foul
from referee.rules.outcomes import Equation, Placed
from referee.values import Faces, Tile

MAX_LAID_TILES = 500
"""Far more than any set holds. Only repeated cards, or fouls that are overruled, could get there."""


@dataclass(frozen=True, slots=True)
class End:
    """A half that one tile may be laid against. A double that takes several has an end for each."""

    tile: int
    """The number of the laid tile that it is on."""
    value: int
    spur: bool = False
    """One of a spinner's ends, as opposed to its sides."""
    aliases: frozenset[int] = frozenset()
    """Other tiles that it may really be on, because an earlier play did not say which equal end it took."""
    train: Train | None = None
    """The train that it is the tip of, or that a tile on it would start."""
    open: bool = True
    """Whether seats other than its owner may play on it."""
    due: bool = False
    """It is on a double that has to be played on before anything else."""
    also: int | None = None
    """A second value that it shows, on a tile that lies crosswise and is no double."""

    @property
    def owner(self) -> int | None:
        return self.train if isinstance(self.train, int) else None

    @property
    def values(self) -> tuple[int, ...]:
        return (self.value,) if self.also is None else (self.value, self.also)


@dataclass(frozen=True)
class Layout(ABC):
    kind: ClassVar[str]
    tiles: tuple[Placed, ...] = ()

    @abstractmethod
    def ways(self, play: Play) -> Sequence[Self] | Foul:
        """The layout after each legal placement that the play could mean, or why there is none."""

    @abstractmethod
    def forced(self, play: Play) -> Sequence[Self]:
        """Like `ways`, for a tile that stays where it was laid though it does not fit."""

    @abstractmethod
    def plays_for(self, seat: int | None, tile: Tile) -> Iterator[Play]:
        """Every placement that fits, each saying exactly where the tile goes."""

    @abstractmethod
    def fits(self, tile: Tile) -> bool:
        """Whether a tile other than a wild has a place."""

    @abstractmethod
    def check(self, play: Play) -> None:
        """Raise `InvalidActionError` if the play names its place in a way that this layout does not have."""

    @property
    @abstractmethod
    def prospects(self) -> Hashable:
        """Equal for two layouts that allow the same plays from here on."""

    @staticmethod
    def play_on(seat: int | None, faces: Faces, end: End) -> Play:
        """The play that puts the first of these faces on exactly this end."""
        starts_a_train = end.train if end.tile == 1 else None
        return Play(seat, faces, Contact(end.tile, end.value, end.spur), train=starts_a_train)

    def aim_of(self, play: Play) -> End | Foul | None:
        """The end that a play says it goes on, whether the tile fits or not, and even if it is covered."""
        return None

    def with_only(self, ends: Sequence[End]) -> Self:
        """The layout as it is for somebody who may play on just these of its open ends."""
        return self

    def with_train(self, train: Train, *, open: bool) -> Self:
        """The layout with a train's marker on or off. It is this same one if that changes nothing."""
        return self

    def or_else(self, others: Sequence[Self]) -> Self:
        """This layout, allowing that the last tile may really lie as in one of these equal layouts."""
        return self

    @property
    def open_ends(self) -> tuple[End, ...]:
        return ()

    @property
    def count_terms(self) -> tuple[int, ...]:
        """What each tip adds to the count."""
        return ()

    @property
    def count(self) -> int:
        return sum(self.count_terms)

    @property
    def equations(self) -> tuple[Equation, ...]:
        """The equations that the last tile solved."""
        return ()

    def touched_by(self, placed: Placed) -> Placed | None:
        """The tile that this one was laid against."""
        contact = placed.contact
        return self.tiles[contact.tile - 1] if contact and isinstance(contact.tile, int) else None

    def holds(self, tile: Tile) -> int:
        """How many times this tile has been laid."""
        spellings = (tile.faces, tile.faces and tile.faces[::-1])
        return sum(placed.faces in spellings for placed in self.tiles)
