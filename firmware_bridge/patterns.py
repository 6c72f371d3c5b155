"""What the ring and the digits look like, for WLED and the dashboard.

The firmware draws the same from the same state, and the simulator tests compare the two. A frame has
one letter of `COLOURS` for each pixel, clockwise from the pixel that faces seat 1.
"""

from collections.abc import Callable
from dataclasses import dataclass

from referee.live.display import DisplayState, Signal

USUAL_PIXELS = 16
PAGE_MS = 1500
SIDE_BY_SIDE_SCORES = range(-99, 1000)
LOWEST_SCORE = -9_999
HIGHEST_SCORE = 99_999

COLOURS = {
    ".": (0, 0, 0),
    "w": (170, 170, 170),
    "d": (40, 40, 40),
    "g": (0, 255, 40),
    "y": (255, 170, 0),
    "r": (255, 0, 0),
    "b": (0, 90, 255),
    "v": (150, 0, 255),
}


def _seat_at(state: DisplayState, pixel: int, pixels: int) -> int:
    seats = len(state.scores)
    if not seats:
        return 0
    along = -pixel % pixels if state.anticlockwise else pixel
    return (along * seats + pixels // 2) // pixels % seats + 1


def _turn(state: DisplayState, pixel: int, pixels: int, _frame: int) -> str:
    if state.turn is None:
        return "." if pixel % 2 else "d"
    return "w" if _seat_at(state, pixel, pixels) == state.turn else "."


def _whole_ring(_state: DisplayState, _pixel: int, _pixels: int, _frame: int) -> str:
    return "g"


def _sparkle(_state: DisplayState, pixel: int, _pixels: int, frame: int) -> str:
    return "y" if pixel % 2 == frame else "."


def _blinking_cross(_state: DisplayState, pixel: int, pixels: int, frame: int) -> str:
    return "r" if frame == 0 and (pixel * 8 + pixels // 2) // pixels % 2 else "."


def _circling_arc(_state: DisplayState, pixel: int, pixels: int, frame: int) -> str:
    return "b" if (pixel * 8 // pixels - frame) % 8 < 2 else "."


def _parade(state: DisplayState, pixel: int, pixels: int, frame: int) -> str:
    if _seat_at(state, pixel, pixels) in state.seats:
        return "y"
    return "v" if pixel % 3 == frame else "."


@dataclass(frozen=True)
class _Pattern:
    colour: Callable[[DisplayState, int, int, int], str]
    frames: int = 1
    step_ms: int = 1000
    lasts_ms: int | None = None
    """None lasts for as long as the state says so."""

    def draw(self, state: DisplayState, pixels: int, frame: int) -> str:
        return "".join(self.colour(state, pixel, pixels, frame) for pixel in range(pixels))


# No pattern flashes more than three times a second.
_PATTERNS = {
    Signal.NONE: _Pattern(_turn),
    Signal.LEGAL: _Pattern(_whole_ring, lasts_ms=800),
    Signal.SCORING: _Pattern(_sparkle, frames=2, step_ms=200, lasts_ms=1600),
    Signal.FOUL: _Pattern(_blinking_cross, frames=2, step_ms=400),
    Signal.QUESTION: _Pattern(_circling_arc, frames=8, step_ms=200),
    Signal.WINNER: _Pattern(_parade, frames=3, step_ms=300),
}
LONGEST_FLASH_MS = max(pattern.lasts_ms or 0 for pattern in _PATTERNS.values())


def ring(state: DisplayState, since_call_ms: int, pixels: int = USUAL_PIXELS) -> str:
    """The frame that is due this long after the state's call was made."""
    pattern = _PATTERNS[state.signal]
    if pattern.lasts_ms is not None and since_call_ms >= pattern.lasts_ms:
        pattern = _PATTERNS[Signal.NONE]
    return pattern.draw(state, pixels, since_call_ms // pattern.step_ms % pattern.frames)


def side_scores(state: DisplayState) -> list[int]:
    """One score to a team or lone player, held to what the digits have room for."""
    return [min(max(score, LOWEST_SCORE), HIGHEST_SCORE) for score in state.scores[: state.teams or None]]


def pages(state: DisplayState) -> list[str]:
    """What the eight digits show in rotation. A full stop lights the point of the digit before it."""
    scores = side_scores(state)
    if not scores:
        return [" rEAdY  "]
    points = [""] * len(scores)
    if state.turn:
        points[(state.turn - 1) % len(scores)] = "."
    if len(scores) == 2 and all(score in SIDE_BY_SIDE_SCORES for score in scores):
        return [f"{scores[0]:3}{points[0]}  {scores[1]:3}{points[1]}"]
    each = [f"P{side + 1}{score:{6 if side < 9 else 5}}{points[side]}" for side, score in enumerate(scores)]
    first = (state.seats[0] - 1) % len(scores) if state.seats else 0
    return each[first:] + each[:first]


@dataclass(frozen=True)
class VirtualDisplay:
    """A state as frames and pages that a web page can play without knowing a pattern."""

    signal: Signal
    cue: str
    """When this changes, the frames and the pages start again."""
    frames: tuple[str, ...]
    """A letter to a pixel: . off, w white, d dim, g green, y gold, r red, b blue, v violet."""
    step_ms: int
    lasts_ms: int | None
    """After this long the ring shows `rest`. With none, the frames go on repeating."""
    rest: str
    pages: tuple[str, ...]
    page_ms: int


def virtual_display(state: DisplayState) -> VirtualDisplay:
    pattern = _PATTERNS[state.signal]
    return VirtualDisplay(
        signal=state.signal,
        cue=state.call,
        frames=tuple(pattern.draw(state, USUAL_PIXELS, frame) for frame in range(pattern.frames)),
        step_ms=pattern.step_ms,
        lasts_ms=pattern.lasts_ms,
        rest=_PATTERNS[Signal.NONE].draw(state, USUAL_PIXELS, 0),
        pages=tuple(pages(state)),
        page_ms=PAGE_MS,
    )
