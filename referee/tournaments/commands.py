"""What the desk can ask of a tournament. Rounds, matches, entrants and sides are numbered from 1."""

from dataclasses import dataclass
from typing import Literal

from referee.records.requests import Request
from referee.tournaments.model import Conditions


@dataclass(frozen=True, kw_only=True)
class NewTournament(Conditions):
    name: str
    names: str = ""
    """As typed or pasted: an entrant to a line, and a pair as "Ana & Ben" or "Reds: Ana & Ben"."""


@dataclass(frozen=True, kw_only=True)
class Enter(Request):
    """Add entrants, at any time. Latecomers start with nothing."""

    names: str
    now: bool = False
    """They play in the round under way, against those who had its bye."""
    type: Literal["enter"] = "enter"


@dataclass(frozen=True, kw_only=True)
class Substitute(Request):
    """Give an entrant other names, for the games that are still to start."""

    entrant: int
    names: str
    type: Literal["substitute"] = "substitute"


@dataclass(frozen=True, kw_only=True)
class Withdraw(Request):
    """An entrant's results stand, and a match under way is forfeited. One who was never paired is removed."""

    entrant: int
    rejoin: bool = False
    """The entrant is back, from the next round."""
    type: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True, kw_only=True)
class StartRound(Request):
    """Pair the next round, and start its games."""

    round: int
    """Its number, so that asking twice starts it once."""
    tables: tuple[str, ...] | None = None
    """Keys from the hall, the top match's first: by default, those suggested. The rest are on paper."""
    type: Literal["start-round"] = "start-round"


@dataclass(frozen=True, kw_only=True)
class CancelRound(Request):
    """Take back the latest round's pairings, unless one of its games has been finished."""

    round: int
    type: Literal["cancel-round"] = "cancel-round"


@dataclass(frozen=True, kw_only=True)
class _OfAMatch(Request):
    round: int
    match: int


@dataclass(frozen=True, kw_only=True)
class TypeResult(_OfAMatch):
    """Enter or correct the result of a match of any round. It goes into the match's game."""

    scores: tuple[int, int]
    type: Literal["result"] = "result"


@dataclass(frozen=True, kw_only=True)
class Forfeit(_OfAMatch):
    absent: tuple[Literal[1, 2], ...]
    type: Literal["forfeit"] = "forfeit"


@dataclass(frozen=True, kw_only=True)
class PlayAgain(_OfAMatch):
    """Start a match of the latest round afresh. Its earlier game stays in the history."""

    table: str | None = None
    """Another table's key."""
    type: Literal["play-again"] = "play-again"


@dataclass(frozen=True, kw_only=True)
class SetRounds(Request):
    """Play more rounds, or finish early."""

    rounds: int | None
    type: Literal["set-rounds"] = "set-rounds"


DeskCommand = (
    Enter | Substitute | Withdraw | StartRound | CancelRound | TypeResult | Forfeit | PlayAgain | SetRounds
)
