"""The whole state of a table, as pages get it. Sentences are in one language."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from referee.live.commands import Place
from referee.live.display import DisplayState
from referee.records.views import DrawingView, MoveView, ResultView, SetupView
from referee.rules import Train
from referee.values import Faces, Point, Pose

CallKind = Literal["legal", "scoring", "foul", "round", "game", "question", "notice"]
Undoes = Literal["move", "correction", "end"]


class Status(StrEnum):
    NO_CAMERA = "no-camera"
    WATCHING = "watching"
    HAND = "hand"
    CHECK_TABLE = "check-table"
    CAMERA_LOST = "camera-lost"


class Phase(StrEnum):
    PLAYING = "playing"
    PROPOSED_END = "proposed-end"
    COUNTING = "counting"
    """The round has ended, and waits for hands to be shown."""
    ROUND_OVER = "round-over"
    GAME_OVER = "game-over"


@dataclass(frozen=True)
class PlayerView:
    seat: int
    name: str
    score: int
    """Partners both show the team's."""
    tiles_left: int
    fouls: int
    scoring_moves: int
    shown: tuple[str, ...] | None
    """The hand that the seat turned up this round."""
    shown_pips: int | None
    must_show: bool
    """The round cannot be scored until this hand is known."""
    point: Point
    """Where the seat is in the picture, from (0, 0) at the top left to (1, 1)."""
    score_guessed: bool
    """The score has points from a move whose seat or order was guessed, or from an end that rests on one."""


@dataclass(frozen=True)
class EndView:
    value: int
    on: int
    """The id of the play whose tile holds this end."""
    half: int
    takes: tuple[int, ...]
    """The halves that match it."""
    seats: tuple[int, ...]
    """Who may play on it."""
    also: int | None
    """The other half of a matador that lies crosswise, which may be followed instead."""


@dataclass(frozen=True)
class TrainView:
    train: Train
    """Its owner's seat, or "mexican"."""
    tip: int
    """The number that it takes next."""
    tiles: int
    """0 until it is started."""
    open: bool
    """Others may play on it."""
    double: bool
    """Its tip is a double that has to be covered, now or once the first turns are over."""


@dataclass(frozen=True)
class OpenDouble:
    """A double that has to be played on before anything else."""

    value: int
    needs: int
    """How many more tiles it takes."""
    train: Train | None


@dataclass(frozen=True)
class RoundLine:
    round: int
    points: tuple[int, ...]
    """What it added to each seat's score."""


@dataclass(frozen=True)
class PlaceView:
    """Somewhere that a given tile could be put, and how that would be ruled."""

    place: Place
    centres: Pose
    """Where its halves would lie in the drawing, in the order that the tile was named."""
    legal: bool
    points: int
    message: str
    train: Train | None
    """The train that it would be on."""


@dataclass(frozen=True)
class Call:
    """What the caller says. Speak each `id` once: no other call ever has the same one."""

    id: str
    kind: CallKind
    sentence: str
    corrected: bool
    """It changes an earlier call, and the sentence says so."""
    move: int | None


@dataclass(frozen=True)
class ChoiceView:
    label: str
    faces: Faces
    is_tile: bool


@dataclass(frozen=True)
class QuestionView:
    id: int
    kind: str
    """`tile` for an unsure reading, which any tile may answer."""
    sentence: str
    choices: tuple[ChoiceView, ...]
    move: int | None
    has_crop: bool


@dataclass(frozen=True)
class ProposalView:
    kind: Literal["out", "block"]
    seat: int | None
    sentence: str


@dataclass(frozen=True)
class UnconfirmedWin:
    """The game would be over if the guesses are right. Until they are settled, play goes on."""

    winners: tuple[int, ...]
    sentence: str
    moves: tuple[MoveView, ...]
    """The latest of the guessed moves that the scores rest on."""
    is_latest: bool
    """Nothing has been played since."""


@dataclass(frozen=True)
class MissingHand:
    """A round's score is incomplete until this hand is shown whole."""

    round: int
    seat: int
    seen: tuple[str, ...]
    """The part of it that was shown."""


@dataclass(frozen=True)
class Outline:
    """A tile that the camera sees, in the picture's pixels."""

    faces: Faces
    """As the log has them. None for a wild, and for a tile with no `move`, whose value is never sent."""
    corners: tuple[Point, ...]
    centres: Pose
    unsure: bool
    foul: bool
    move: int | None
    """The play or shown hand that it belongs to."""


@dataclass(frozen=True)
class CameraView:
    size: tuple[int, int]
    outlines: tuple[Outline, ...]
    advice: tuple[str, ...]


@dataclass(frozen=True)
class GameView:
    id: str
    setup: SetupView
    phase: Phase
    round: int
    players: tuple[PlayerView, ...]
    turn: int | None
    """None until the round's first play, and once the round has ended."""
    leader: int | None
    """The seat that should lead, where the variant names one, until the round's first play."""
    lead: str | None
    """Who or what should lead, until the round's first play."""
    lead_from_stock: bool
    """The next tile comes from the stock, and from no seat."""
    stock: int
    counts_uncertain: bool
    """Draws can go untold, so `tiles_left` and `stock` may be out."""
    can_draw: bool
    open_ends: tuple[EndView, ...]
    fit_anywhere: tuple[str, ...]
    """The unplayed tiles that go on any end, such as matadors."""
    engines: tuple[str, ...]
    """Until the round's first play, the tiles that may start it from a hand or from outside the deal."""
    trains: tuple[TrainView, ...]
    open_double: OpenDouble | None
    turn_is_optional: bool
    """The seat to move may stop, by a pass that claims nothing, or by the next seat's move."""
    score_sheet: tuple[RoundLine, ...]
    """The latest rounds, and this one once it has ended."""
    uncalled: int | None
    """The play whose count is left out of this view, until it is called or the next action comes."""
    has_penalties: bool
    time_ends: float | None
    """While a clock runs, when the time is up, in seconds since 1970."""
    time_is_up: bool
    count: int | None
    """What the open ends add up to, in a variant that scores it."""
    count_terms: tuple[int, ...]
    unplayed: tuple[str, ...]
    """The set's tiles that are not on the table."""
    drawing: DrawingView
    verdict: MoveView | None
    """The latest move that was ruled on."""
    working_hidden: bool
    """In a classroom: the verdict's arithmetic, its points and any result are left out of this view."""
    asks: Literal["sum", "equation"] | None
    """What its player is asked for meanwhile. The command `sum` answers the first, and `reveal` either."""
    wrong_answers: int
    """How many have been given to that."""
    fouls: tuple[MoveView, ...]
    """Fouled tiles that have not been mended."""
    moves: tuple[MoveView, ...]
    """The latest moves, oldest first. The game's replay has them all."""
    earlier_moves: int
    """How many came before those."""
    proposal: ProposalView | None
    result: ResultView | None
    """Of the game when it is over, or else of the round when that is."""
    unconfirmed_win: UnconfirmedWin | None
    missing_hands: tuple[MissingHand, ...]
    undoes: Undoes | None
    """What `undo` would take back."""


@dataclass(frozen=True)
class TableView:
    id: str
    name: str
    seq: int
    """Goes up with each change to the game. Commands send it back as `expected_seq`."""
    revision: int
    """Goes up with each change of any kind, for as long as the server runs."""
    status: Status
    warning: str | None
    """Set while the game is not being saved."""
    game: GameView | None
    call: Call | None
    questions: tuple[QuestionView, ...]
    camera: CameraView | None
    display: DisplayState
    recording: bool
    """The camera's video is being kept."""
    recording_failure: str | None
    """Why the recording stopped by itself."""
