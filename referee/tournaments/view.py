"""A tournament as pages get it. Rounds, matches and sides are numbered from 1."""

from dataclasses import dataclass
from typing import Literal

from referee.tournaments.model import Conditions
from referee.tournaments.standings import Criterion

Stage = Literal["entering", "playing", "between-rounds", "finished"]
MatchState = Literal["waiting", "playing", "level", "abandoned", "finished", "forfeited"]


@dataclass(frozen=True)
class StandingView:
    rank: int
    entrant: int
    name: str
    players: tuple[str, ...]
    won: int
    lost: int
    byes: int
    efectividad: int
    points_for: int
    points_against: int
    ahead_by: Criterion | None
    """What puts it above the next."""
    withdrawn: bool
    out_in: int | None
    """The round in which it was knocked out."""


@dataclass(frozen=True)
class SideView:
    entrants: tuple[int, ...]
    name: str
    players: tuple[str, ...]
    """In the order of their seats: 1 and 3 for the first side, 2 and 4 for the second."""
    points: int | None
    """Once the match is decided."""


@dataclass(frozen=True)
class MatchView:
    number: int
    table: str
    table_key: str | None
    """None for a table with no device."""
    sides: tuple[SideView, SideView]
    state: MatchState
    """`level` is a game that was ended with no winner, which decides nothing."""
    winner: int | None
    game: str
    is_stored: bool
    """The history has its game."""
    doubtful: bool
    """A score rests on a guess, or lacks a hand."""


@dataclass(frozen=True)
class RoundView:
    number: int
    matches: tuple[MatchView, ...]
    byes: tuple[int, ...]
    grace_ends: float
    """In seconds since 1970."""
    time_ends: float | None


@dataclass(frozen=True)
class PenaltyCount:
    player: str
    penalties: int


@dataclass(frozen=True)
class TournamentSummary:
    id: str
    name: str
    created: str
    title: str
    """Its variant's."""
    conditions: Conditions
    entrants: int
    round: int
    """How many have been paired."""


@dataclass(frozen=True)
class TournamentView(TournamentSummary):
    stage: Stage
    target: int | None
    rounds_planned: int | None
    bye_points: int | None
    """None where sitting out counts for nothing."""
    criteria: tuple[Criterion, ...]
    standings: tuple[StandingView, ...]
    rounds: tuple[RoundView, ...]
    penalties: tuple[PenaltyCount, ...]
