"""Stored games as the history pages get them."""

from dataclasses import dataclass
from typing import Literal

from referee.records.requests import Request
from referee.records.views import MoveView, ResultView, SetupView, TileView

GameState = Literal["playing", "finished", "abandoned"]


@dataclass(frozen=True)
class GameSummary:
    id: str
    started: str
    """Local time, in ISO 8601. Only the date, for a record that gave no time."""
    variant: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    state: GameState
    rounds: int
    moves: int
    guessed: tuple[int, ...] = ()
    """The seats whose scores rest on a guess."""
    incomplete: bool = False
    """Its result lacks a hand that was never shown whole."""
    event: str = ""
    """The tournament or class that it was played in, or its record's Event."""
    plays: int = 0
    """The tiles that were laid. A result from paper has none."""


@dataclass(frozen=True)
class RecordWarning:
    code: str
    """foul, result, ambiguous-date, unread-date or duplicate."""
    line: int | None
    message: str


@dataclass(frozen=True)
class ImportedGame(GameSummary):
    duplicate: bool = False
    """The game was stored already, and this is that one."""
    warnings: tuple[RecordWarning, ...] = ()


@dataclass(frozen=True)
class Restored:
    """How many of a backup's games and pictures there were of each kind."""

    added: int
    continued: int
    """Unfinished here, and played further in the backup."""
    present: int
    damaged: int
    pictures: int
    pictures_left_out: int
    """For want of room under the cap."""


@dataclass(frozen=True)
class RenamedPlayer:
    name: str
    games: int
    merged: bool
    """Another player had that name, and the two are now one."""


@dataclass(frozen=True)
class GameList:
    games: tuple[GameSummary, ...]
    """Newest first."""
    total: int
    """How many games match, on all pages."""


@dataclass(frozen=True)
class PlayerStatistics:
    name: str
    games: int
    finished: int
    wins: int
    average_score: float
    """Over the finished games."""
    plays: int
    scoring_moves: int
    fouls: int
    scored: int
    """How many games the average is of: a result from paper may have a winner and no scores."""


@dataclass(frozen=True)
class ReplayStep:
    move: MoveView
    picture: int | None
    """The id of the photo of this move, if it is still kept."""
    guessed_scores: tuple[int, ...]
    """The seats whose running totals rest on a guess."""
    second: float | None
    """When it can be seen in the game's video, if it was filmed."""


@dataclass(frozen=True)
class ReplayTile:
    tile: TileView
    first_step: int
    last_step: int
    """It lies on the table from `steps[first_step]` to `steps[last_step]`, both included."""


@dataclass(frozen=True)
class Replay:
    """A game with the rulings that were announced at the time."""

    game: GameSummary
    setup: SetupView
    steps: tuple[ReplayStep, ...]
    tiles: tuple[ReplayTile, ...]
    """Every round's drawing. A tile stays in one place for as long as it lies."""
    result: ResultView | None


@dataclass(frozen=True)
class PictureSettings(Request):
    keep: bool = True
    cap_megabytes: int = 500
    """The oldest pictures go first when they take more than this."""


@dataclass(frozen=True)
class Storage:
    pictures: PictureSettings
    picture_count: int
    picture_bytes: int
