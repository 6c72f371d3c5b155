"""Every table that a desk can see, in short."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from referee.live import Table
from referee.live.pairings import Pairing
from referee.live.uncalled import with_count_hidden
from referee.tournaments.model import Venue

Availability = Literal["free", "busy", "held", "offline", "closed"]


@dataclass(frozen=True)
class HallTable:
    key: str
    """Its id or, on another machine, MACHINE/ID."""
    machine: str
    """Empty for this one."""
    id: str
    name: str
    """Empty if it goes by its id."""
    availability: Availability
    """`busy` with a game, `held` by a match, or `closed` on a machine that takes no pairings."""
    game: str | None = None
    players: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()

    @property
    def venue(self) -> Venue:
        return Venue(self.id, self.name, self.machine)


@dataclass(frozen=True)
class Hall:
    tables: tuple[HallTable, ...]
    connected: bool | None
    """To the broker. None without `--desk`."""


class OtherMachines(Protocol):
    @property
    def is_connected(self) -> bool: ...

    def tables(self) -> list[HallTable]: ...

    def send_pairings(self, wanted: Mapping[str, Pairing]) -> None:
        """All that are undecided, by their tables' keys."""


def own_table(table: Table) -> HallTable:
    state = with_count_hidden(table.state)
    if (sheet := state.sheet) is None:
        return HallTable(table.id, "", table.id, state.name, "free")
    availability: Availability = "busy" if sheet.state == "playing" and sheet.now.length else "free"
    start = sheet.start
    return HallTable(
        table.id, "", table.id, state.name, availability, start.game, start.players, sheet.now.scores
    )
