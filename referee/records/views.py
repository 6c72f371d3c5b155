"""Moves and layouts as pages draw them, live or in a replay. Sentences are in one language."""

from dataclasses import dataclass
from typing import Any

from referee.rules import Train
from referee.values import Faces, Marking, Point, Pose


@dataclass(frozen=True)
class SetupView:
    """What was chosen before the game began, and what follows from it."""

    variant: str
    title: str
    options: dict[str, Any]
    players: tuple[str, ...]
    given_names: tuple[str, ...]
    """The same, with "" for a seat that has no name."""
    teams: tuple[tuple[int, ...], ...]
    """The seats of each team. Empty when all play for themselves."""
    team_names: tuple[str, ...]
    target: int | None
    scoring: str
    """points, tallies or none."""
    layout: str
    """line, cross, trains, feet, branches or grid."""
    lowest_wins: bool
    rounds: int | None
    """How many the game has at most."""
    marking: Marking
    classroom: bool
    event: str
    """The tournament or class that it is played in, or its record's Event."""


@dataclass(frozen=True)
class ResultView:
    """The end of a round or of the game."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    message: str
    guessed: bool
    """It rests on a seat or an order that was guessed."""
    incomplete: bool
    """It lacks a hand that was not shown whole. The message says which."""


@dataclass(frozen=True)
class MoveView:
    id: int
    round: int
    kind: str
    """play, draw, pass, skip, shows, out, blocked, end-round, next-round, time or adjust."""
    seat: int | None
    tile: str | None
    """High-low, such as "6-4", or "wild"."""
    faces: Faces
    """The same in the order that its halves lie. None for a wild, and for a move that is no play."""
    on: int | None
    """The id of the play that it joined."""
    tiles: tuple[str, ...]
    """A shown hand."""
    legal: bool
    reason: str | None
    """A foul's code."""
    message: str
    """The whole verdict."""
    headline: str
    """The verdict without its arithmetic."""
    working: tuple[str, ...]
    """The sum or the equations, which a classroom hides until the player has tried."""
    points: int
    scores: tuple[int, ...]
    """Running totals by seat, after the move."""
    again: bool
    """Its player goes again."""
    taken_by: int | None
    """The seat that took this play's count, because its player did not call it."""
    unclaimed: bool
    """Its player did not call the count, and nobody took it."""
    penalised: bool
    false_passes: tuple[int, ...]
    """The seats that this move found out."""
    round_result: ResultView | None
    game_result: ResultView | None
    note: str
    corrected: bool
    overruled: bool
    undone: bool
    """It was struck out, or a correction left it with no effect."""
    taken_back: bool
    unsure: bool
    seat_guessed: bool
    order_guessed: bool
    """It appeared together with another tile, and may have been laid before or after that one."""
    revision: int
    """How many times the move or its ruling has changed."""


@dataclass(frozen=True)
class TileView:
    """A tile in the clean drawing."""

    id: int
    """The id of its play."""
    faces: Faces
    centres: Pose
    """In half-tile widths, x right and y down. On a grid, these are its cells."""
    seat: int | None
    foul: bool
    unsure: bool
    train: Train | None
    """The seat whose train it is on, or "mexican"."""
    link: Point | None
    """If it is drawn apart from the tile that it joins, where a line to it begins."""


@dataclass(frozen=True)
class DrawingView:
    tiles: tuple[TileView, ...]
    bounds: tuple[Point, Point]
    """The top left and bottom right of a box round them all."""
