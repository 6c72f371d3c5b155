"""The host's side of the serial protocol (docs/display-protocol.md), with no port and no clock."""

from dataclasses import replace

from firmware_bridge.lines import Line, LineReader
from firmware_bridge.patterns import SIDE_BY_SIDE_SCORES, side_scores
from referee.live.display import Button, DisplayState, Signal

PROTOCOL_VERSION = 1
GOODBYE = Line("G").encode()

HEARTBEAT_SECONDS = 0.5
SEND_AGAIN_AFTER_SECONDS = 0.1
LOST_AFTER_SECONDS = 2.0

# The numbers on the wire, which must not move if the enums ever do.
SIGNALS = (Signal.NONE, Signal.LEGAL, Signal.SCORING, Signal.FOUL, Signal.QUESTION, Signal.WINNER)
BUTTONS = (Button.PASS, Button.DRAW, Button.UNDO, Button.CONFIRM)
FLAG_ANTICLOCKWISE = 1
FLAG_MUTED = 2
COUNTER_WRAP = 256
MOST_SEATS = 8


class Conversation:
    """Give it what the board sent, and send what it says. One line is on its way at a time."""

    def __init__(self, pixels: int, muted: bool) -> None:
        self.board_version: int | None = None
        self.answered = False
        """The board has acknowledged a state."""
        self._pixels, self._muted = pixels, muted
        self._reader = LineReader()
        self._counted = 0
        self._call, self._cue = "", 0
        self._sequence = 0
        self._sent: tuple[int, ...] | None = None
        self._sent_at = 0.0
        self._waiting_since: float | None = None
        self._was_damaged = False

    @property
    def is_waiting(self) -> bool:
        return self._waiting_since is not None

    def is_lost(self, now: float) -> bool:
        return self._waiting_since is not None and now - self._waiting_since >= LOST_AFTER_SECONDS

    def hear(self, received: bytes) -> list[Button]:
        """Returns the presses that have not been counted before."""
        presses = []
        for line in self._reader.read(received):
            match line:
                case Line("H", (version, *_)):
                    self.board_version = version
                    if not self.is_waiting:
                        self._sent = None
                case Line("A", (self._sequence,)) if self.is_waiting:
                    self._waiting_since = None
                    self.answered = True
                case Line("N", ()):
                    self._was_damaged = self.is_waiting
                case Line("B", (number, button)) if self._is_new_press(number, button):
                    self._counted = number
                    presses.append(BUTTONS[button])
        return presses

    def speak(self, state: DisplayState, now: float) -> bytes:
        """What to send now. Nothing comes before the board's hello: the port may be something else's."""
        if self.board_version != PROTOCOL_VERSION:
            return b""
        numbers = self._numbers(_within_the_boards_seats(state))
        if self.is_waiting:
            due = self._was_damaged or now - self._sent_at >= SEND_AGAIN_AFTER_SECONDS
        else:
            due = numbers != self._sent or now - self._sent_at >= HEARTBEAT_SECONDS
        if not due:
            return b""
        # A plain repeat keeps its number, so that a late acknowledgement still counts.
        if numbers != self._sent or not self.is_waiting:
            self._sequence = (self._sequence + 1) % COUNTER_WRAP
        if not self.is_waiting:
            self._waiting_since = now
        self._sent, self._sent_at, self._was_damaged = numbers, now, False
        return Line("S", (self._sequence, *numbers)).encode()

    def _is_new_press(self, number: int, button: int) -> bool:
        is_next = number == (self._counted + 1) % COUNTER_WRAP
        return self.board_version == PROTOCOL_VERSION and is_next and 0 <= button < len(BUTTONS)

    def _numbers(self, state: DisplayState) -> tuple[int, ...]:
        if state.call != self._call:
            self._call, self._cue = state.call, (self._cue + 1) % COUNTER_WRAP
        return (
            self._counted,
            SIGNALS.index(state.signal),
            self._cue,
            len(state.scores),
            state.turn or 0,
            state.seats[0] if state.seats else 0,
            sum(1 << seat - 1 for seat in set(state.seats)),
            FLAG_ANTICLOCKWISE * state.anticlockwise + FLAG_MUTED * self._muted,
            self._pixels,
            *side_scores(state),
        )


def _within_the_boards_seats(state: DisplayState) -> DisplayState:
    """With more seats than the board has pages, the digits show one seat's number beside its score."""
    if len(state.scores) <= MOST_SEATS:
        return state
    seat = state.turn or next(iter(state.seats), 1)
    score = min(max(state.scores[seat - 1], SIDE_BY_SIDE_SCORES[0]), SIDE_BY_SIDE_SCORES[-1])
    return replace(state, scores=(seat, score), turn=None, seats=(), teams=0)
