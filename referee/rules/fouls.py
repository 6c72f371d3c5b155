"""Why an action is not allowed."""

from dataclasses import dataclass
from enum import StrEnum

from referee.messages import Message, Value
from referee.values import InputError


class Reason(StrEnum):
    """The codes of fouls. They are stored and printed, so none may be renamed."""

    GAME_OVER = "game-over"
    ROUND_OVER = "round-over"
    OUT_OF_TURN = "out-of-turn"
    OVERRULED = "overruled"
    NOT_IN_SET = "not-in-set"
    MISSING_TILE = "missing-tile"
    ALREADY_PLAYED = "already-played"
    STOCK_LEADS = "stock-leads"
    NOT_FROM_STOCK = "not-from-stock"
    WRONG_LEAD = "wrong-lead"
    NOT_ON_TABLE = "not-on-table"
    TRAIN_STARTED = "train-started"
    OWN_TRAIN_FIRST = "own-train-first"
    DOUBLE_OPEN = "double-open"
    TRAIN_CLOSED = "train-closed"
    NO_MATCH = "no-match"
    WRONG_WAY_ROUND = "wrong-way-round"
    END_COVERED = "end-covered"
    SPINNER_SIDES_FIRST = "spinner-sides-first"
    WILD_LEAD = "wild-lead"
    WILD_ON_WILD = "wild-on-wild"
    WILD_LAST = "wild-last"
    CELL_TAKEN = "cell-taken"
    NOT_TOUCHING = "not-touching"
    NO_EQUATION = "no-equation"
    OWN_HALF = "own-half"
    NO_DRAWING = "no-drawing"
    EMPTY_STOCK = "empty-stock"
    ALREADY_DREW = "already-drew"
    MUST_DRAW = "must-draw"
    NOT_OUT = "not-out"
    WRONG_HAND_SIZE = "wrong-hand-size"
    ALREADY_SHOWN = "already-shown"


@dataclass(frozen=True, slots=True)
class Foul:
    reason: str
    message: Message


def foul(reason: Reason, wording: str = "plain", /, **values: Value) -> Foul:
    """A foul with its sentence from the catalogue, where one reason may have several wordings."""
    return Foul(reason.value, Message(f"foul.{reason}.{wording}", values))


class InvalidActionError(InputError):
    """An action that could not happen at this table at all, such as one by a seat that does not exist."""


class AmbiguousPlayError(InputError):
    """A play that does not say where the tile goes, when that matters."""
