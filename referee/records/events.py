"""What happens to a game. Entries carry the rulings that were announced, so reading them needs no rules."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from referee.messages import Message
from referee.records.history import GameState
from referee.rules import Game
from referee.rules.actions import Action, Cells, Play
from referee.rules.notation import one_line
from referee.rules.outcomes import GameResult, Outcome, RoundResult, Ruling
from referee.values import Faces, Marking, Pose, Tile
from referee.values.stored import ByKind


@dataclass(frozen=True, slots=True)
class Join:
    """A contact that outlasts corrections, because it names a play and a half, and not a value."""

    on: int
    half: int = 0
    end: bool = False


@dataclass(frozen=True, slots=True)
class Seen:
    """How a move came from a camera. Its pose is in the order of the play's faces."""

    pose: Pose | None = None
    """In picture pixels."""
    unsure: bool = False
    seat_guessed: bool = False
    at: float | None = None
    photo: str | None = None
    order_guessed: bool = False
    """It appeared together with another tile, and may have been laid before or after that one."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One move of a game, and what was said of it."""

    id: int
    ruling: Ruling
    scores: tuple[int, ...]
    round: int
    outcomes: tuple[Annotated[Outcome, ByKind], ...] = ()
    decided: bool = False
    """The game is over after it."""
    join: Join | None = None
    seen: Seen = Seen()
    corrected: bool = False
    """By a person."""
    undone: bool = False
    taken_back: bool = False
    """The tile was picked up again."""
    void: bool = False
    """It has no effect, though nobody struck it out: a tile that was picked up, or a move after the end."""
    revision: int = 0
    confirmed: bool = False
    """A person said that its guessed seat and order are right."""
    rests_on: tuple[int, ...] = ()
    """The guessed moves on which its points, or the round's result that it brings, depend."""
    unconfirmed_win: GameResult | None = None
    """What would have ended the game here, if the scores did not rest on guesses."""
    answers: tuple[int, ...] = ()
    """In a classroom, what the pupil typed for its count, in order."""
    shown: bool = False
    """In a classroom, somebody asked to see its arithmetic."""

    @property
    def action(self) -> Action:
        return self.ruling.action

    @property
    def counts(self) -> bool:
        return not (self.undone or self.void)

    @property
    def is_laid(self) -> bool:
        return self.counts and self.ruling.placed is not None

    @property
    def is_foul(self) -> bool:
        return self.counts and not self.ruling.legal

    @property
    def is_rewarded(self) -> bool:
        """With points or, on a grid, where there are none, with another turn."""
        ruling = self.ruling
        return ruling.points > 0 or (ruling.again and bool(ruling.equations))

    @property
    def count(self) -> int | None:
        """What the open ends add up to after it, in a variant that scores that."""
        return sum(self.ruling.count_terms) if self.ruling.count_terms else None

    @property
    def is_guessed(self) -> bool:
        return self.seen.seat_guessed or self.seen.order_guessed

    @property
    def from_camera(self) -> bool:
        return self.seen.at is not None or self.seen.photo is not None

    @property
    def overruled(self) -> bool:
        return getattr(self.action, "overruled", False)

    @property
    def faces(self) -> Faces:
        """A play's values, the half that touches first."""
        return (self.ruling.placed or self.action).faces if isinstance(self.action, Play) else None

    @property
    def cells(self) -> Cells | None:
        return (self.ruling.placed or self.action).cells if isinstance(self.action, Play) else None

    @property
    def pose(self) -> Pose | None:
        return self.seen.pose

    @property
    def round_result(self) -> RoundResult | None:
        return next((each for each in self.outcomes if isinstance(each, RoundResult)), None)

    @property
    def game_result(self) -> GameResult | None:
        return next((each for each in self.outcomes if isinstance(each, GameResult)), None)


@dataclass(frozen=True)
class Started:
    """A game's first event. It holds enough to replay the game when its variant is no longer installed."""

    kind: ClassVar[str] = "started"
    game: str
    when: str
    variant: str
    title: Message
    options: dict[str, Any]
    tiles: tuple[Tile, ...]
    players: tuple[str, ...]
    teams: tuple[tuple[int, ...], ...]
    target: int | None
    score_unit: str
    layout: str
    marking: Marking
    spinner: bool = False
    lowest_wins: bool = field(default=False, kw_only=True)
    rounds: int | None = field(default=None, kw_only=True)
    team_names: tuple[str, ...] = ()
    classroom: bool = False
    tags: dict[str, str] = field(default_factory=dict)
    """As in a record: its Event, and whatever else an imported one said of itself."""
    imported: bool = False
    table: str = ""
    """In a classroom, the name or id of its table, which tells apart two pupils of one name."""

    @property
    def event(self) -> str:
        return one_line(self.tags.get("Event", ""))

    def with_draws_untold(self) -> "Started":
        return replace(self, options=self.options | {"draws": "untold"})


@dataclass(frozen=True)
class Moved:
    kind: ClassVar[str] = "moved"
    entry: Entry


class Amendment(StrEnum):
    CORRECT = "correct"
    OVERRULE = "overrule"
    UNDO = "undo"
    RESTORE = "restore"
    TAKE_BACK = "take-back"
    MARK = "mark"
    """No ruling has changed: only how sure the move is, or what a pupil said of it."""
    REVERT = "revert"
    """The latest correction was undone."""


@dataclass(frozen=True)
class Correction:
    """What is needed to undo a person's change to the past."""

    entries: tuple[Entry, ...]
    """As they were before it."""
    next_id: int
    """Moves from this id on were made after it."""
    while_stopped: bool = False


@dataclass(frozen=True)
class Amended:
    """A past move was changed. `entries` replace all that come after the first `kept` of them."""

    kind: ClassVar[str] = "amended"
    how: Amendment
    move: int
    kept: int
    entries: tuple[Entry, ...]
    by_camera: bool = False
    correction: Correction | None = None
    games: tuple[Game | None, ...] = field(default=(), compare=False, repr=False)
    """The game after each entry, which spares working them out again."""

    @property
    def entry(self) -> Entry:
        return next(each for each in self.entries if each.id == self.move)


@dataclass(frozen=True)
class Located:
    """Tiles were seen in new places: one that was entered by tap, or a line that was pushed."""

    kind: ClassVar[str] = "located"
    poses: dict[int, Pose]
    """In the picture, by each play's id."""


@dataclass(frozen=True)
class Stopped:
    """Somebody ended the game early or, with the state "playing", took that back."""

    kind: ClassVar[str] = "stopped"
    state: GameState
    result: GameResult | None = None


@dataclass(frozen=True)
class Watched:
    """A camera took over a game begun by taps, so its draws go untold. These entries replace all before."""

    kind: ClassVar[str] = "watched"
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Renamed:
    kind: ClassVar[str] = "renamed"
    players: tuple[str, ...]


Event = Started | Moved | Amended | Located | Stopped | Watched | Renamed
