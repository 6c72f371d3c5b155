"""What a page, a button or a script can ask of a table.

A tile is written as its two values in order, "6-4", or as "wild". Seats are numbered from 1.
"""

from dataclasses import dataclass, field
from typing import Literal

from referee.records.requests import Request
from referee.rules.actions import Cells, Train
from referee.values import Point


@dataclass(frozen=True)
class Place(Request):
    """Where a tile goes. `Table.places` lists them, ready to be sent back."""

    on: int | None = None
    """The id of the play whose tile it joins."""
    half: int = 0
    """Which half of that tile it touches: 0 or 1, in the order of that tile's faces."""
    own_half: int = 0
    """Which of its own halves does the touching."""
    end: bool = False
    """On one of a spinner's ends, and not a side."""
    cells: Cells | None = None
    """On a grid, the cell of each half in place of all the above."""
    train: Train | None = None
    """On the engine, the train that it starts: a seat, or "mexican"."""


@dataclass(frozen=True, kw_only=True)
class _Command(Request):
    id: str | None = None
    """Any unique text. A command that is sent again with the same id does nothing more."""
    expected_seq: int | None = None
    """The `seq` of the view that the sender saw. If the game has moved on, the command is refused."""


@dataclass(frozen=True, kw_only=True)
class NewGame(_Command):
    """Start a game, and abandon any that is under way."""

    variant: str
    players: tuple[str, ...] = ()
    """Names by seat. With none, the variant's fewest players, unnamed."""
    teams: tuple[str, ...] = ()
    """Names for the teams of a partnership game."""
    options: dict[str, str | int | bool] = field(default_factory=dict)
    classroom: bool = False
    """Pages ask the player for the sum or equation before they show it."""
    type: Literal["new-game"] = "new-game"


@dataclass(frozen=True, kw_only=True)
class SameAgain(_Command):
    """Start a game with the last one's variant, options and players."""

    type: Literal["same-again"] = "same-again"


@dataclass(frozen=True, kw_only=True)
class Play(_Command):
    tile: str
    seat: int | None = None
    """By default, whoever's turn it is."""
    place: Place | None = None
    """It may be left out when the choice does not matter."""
    from_stock: bool = False
    type: Literal["play"] = "play"


@dataclass(frozen=True, kw_only=True)
class Draw(_Command):
    seat: int | None = None
    type: Literal["draw"] = "draw"


@dataclass(frozen=True, kw_only=True)
class Pass(_Command):
    seat: int | None = None
    type: Literal["pass"] = "pass"


@dataclass(frozen=True, kw_only=True)
class Shows(_Command):
    """A hand turned up as the round ends."""

    seat: int
    tiles: tuple[str, ...]
    round: int | None = None
    """An earlier round whose incomplete score this hand finishes: see the game's `missing_hands`."""
    overruled: bool = False
    """The hand stands even though the referee objects to it."""
    type: Literal["shows"] = "shows"


@dataclass(frozen=True, kw_only=True)
class Out(_Command):
    """Say that a seat has no tiles left, where draws go untold."""

    seat: int
    type: Literal["out"] = "out"


@dataclass(frozen=True, kw_only=True)
class NextRound(_Command):
    type: Literal["next-round"] = "next-round"


@dataclass(frozen=True, kw_only=True)
class Undo(_Command):
    """Take back whichever came last: a person's correction, the early end of the game, or a move.

    With `move`, strike that one out or, if it is struck out, bring it back. What follows is ruled again.
    """

    move: int | None = None
    type: Literal["undo"] = "undo"


@dataclass(frozen=True, kw_only=True)
class Correct(_Command):
    """Change any past move. What is left out stays as it was, and what follows is ruled again."""

    move: int
    tile: str | None = None
    seat: int | None = None
    place: Place | None = None
    tiles: tuple[str, ...] | None = None
    """For a shown hand."""
    type: Literal["correct"] = "correct"


@dataclass(frozen=True, kw_only=True)
class Overrule(_Command):
    """Reverse a move's ruling. Overruling it again restores the ruling."""

    move: int
    type: Literal["overrule"] = "overrule"


@dataclass(frozen=True, kw_only=True)
class TakeBack(_Command):
    """Say that a fouled tile has been picked up."""

    move: int
    type: Literal["take-back"] = "take-back"


@dataclass(frozen=True, kw_only=True)
class Adjust(_Command):
    """Add points to a score, or take some away."""

    seat: int
    points: int
    note: str = ""
    type: Literal["adjust"] = "adjust"


@dataclass(frozen=True, kw_only=True)
class Muggins(_Command):
    """Say that a play's count was not called, and who takes it."""

    move: int
    seat: int | None = None
    """With none, nobody does."""
    called: bool = False
    """It was called after all, so its player gets it back."""
    type: Literal["muggins"] = "muggins"


@dataclass(frozen=True, kw_only=True)
class Penalise(_Command):
    """Apply the penalty for a move's foul or false pass, or take it off again."""

    move: int
    apply: bool = True
    type: Literal["penalise"] = "penalise"


@dataclass(frozen=True, kw_only=True)
class TimeUp(_Command):
    """Call time. A game with a time limit does so by itself."""

    type: Literal["time-up"] = "time-up"


@dataclass(frozen=True, kw_only=True)
class Answer(_Command):
    question: int
    choice: int | None = None
    """The position of the choice in the question's list, from 0."""
    tile: str | None = None
    """For a question about a tile, in place of a choice: a tile that was not among the guesses."""
    type: Literal["answer"] = "answer"


@dataclass(frozen=True, kw_only=True)
class Sum(_Command):
    """In a classroom, a pupil's answer for the latest play's count. The right one reveals it."""

    move: int
    answer: int
    type: Literal["sum"] = "sum"


@dataclass(frozen=True, kw_only=True)
class Reveal(_Command):
    """Show the sum or equation that was held back: in a classroom, or until its player called it."""

    type: Literal["reveal"] = "reveal"


@dataclass(frozen=True, kw_only=True)
class Confirm(_Command):
    """Accept the proposed end of the round, or turn it down.

    While the round waits for hands, accepting scores it with those that have been shown.
    """

    accept: bool = True
    type: Literal["confirm"] = "confirm"


@dataclass(frozen=True, kw_only=True)
class ConfirmGuess(_Command):
    """Say that a move's guessed seat and order are right. That declares any win which waited for it."""

    move: int | None = None
    """By default, every move that a score rests on."""
    type: Literal["confirm-guess"] = "confirm-guess"


@dataclass(frozen=True, kw_only=True)
class PlaceSeats(_Command):
    """Say where people sit: a point for each seat, from (0, 0) at the picture's top left to (1, 1)."""

    points: tuple[Point, ...]
    """With none, the seats go back to their default places."""
    type: Literal["place-seats"] = "place-seats"


@dataclass(frozen=True, kw_only=True)
class Rename(_Command):
    """Name a seat's player, in this game alone."""

    seat: int
    name: str
    type: Literal["rename"] = "rename"


@dataclass(frozen=True, kw_only=True)
class EndGame(_Command):
    """Stop early. The highest score wins, unless the game is abandoned."""

    abandon: bool = False
    type: Literal["end-game"] = "end-game"


Command = (
    NewGame
    | SameAgain
    | Play
    | Draw
    | Pass
    | Shows
    | Out
    | NextRound
    | Undo
    | Correct
    | Overrule
    | TakeBack
    | Adjust
    | Muggins
    | Penalise
    | TimeUp
    | Answer
    | Sum
    | Reveal
    | Confirm
    | ConfirmGuess
    | PlaceSeats
    | Rename
    | EndGame
)
