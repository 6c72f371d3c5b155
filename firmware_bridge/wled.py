"""The driver for a strip that runs WLED. It shows the ring's patterns, stretched over the main segment."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any

from firmware_bridge.display import RETRY_EVERY_SECONDS, Status, Step
from firmware_bridge.patterns import COLOURS, LONGEST_FLASH_MS, USUAL_PIXELS, ring
from firmware_bridge.ports import UnreachableError
from firmware_bridge.wled_links import WledLink
from referee.live.display import DisplayState

ANSWER_WITHIN_SECONDS = 3.0
DRAW_EVERY_SECONDS = 0.05
REPEAT_EVERY_SECONDS = 1.0
"""WLED forgets the pixels when it restarts or is switched off, and does not say so."""

# No fade, and no broadcast to the other lights in the house.
_AT_ONCE = {"tt": 0, "udpn": {"nn": True}}


@dataclass(frozen=True)
class _Segment:
    id: int
    length: int
    was_on: bool


class WledDriver:
    def __init__(self, link: WledLink) -> None:
        self.status: Status | None = None
        self._link = link
        self._segment: _Segment | None = None
        self._found_on: bool | None = None
        self._asking_since: float | None = None
        self._call: str | None = None
        self._called_at = 0.0
        self._frame, self._sent_at = "", 0.0

    def step(self, state: DisplayState, now: float) -> Step:
        try:
            self._segment = self._segment or self._greet(now)
            if self._segment:
                self._draw(self._segment, state, now)
            return Step(DRAW_EVERY_SECONDS)
        except UnreachableError as error:
            self.status = Status(False, str(error))
        except OSError:
            self.status = self._no_answer()
        self._disconnect()
        return Step(RETRY_EVERY_SECONDS)

    def close(self) -> None:
        """Hand the strip back as it was found, so that it does not go on showing a turn."""
        if self._segment:
            thawed = {"id": self._segment.id, "frz": False}
            with suppress(OSError):
                self._link.send({**_AT_ONCE, "on": self._found_on, "seg": [thawed]})
        self._disconnect()

    def _greet(self, now: float) -> _Segment | None:
        if self._asking_since is None:
            self._asking_since = now
        segment = _main_segment(self._link.ask_state(now))
        if segment is None:
            if now - self._asking_since >= ANSWER_WITHIN_SECONDS:
                self.status = self._no_answer()
            return None
        if self._found_on is None:
            self._found_on = segment.was_on
        # WLED drops pixels that come in the same request that switches it on.
        self._link.send({**_AT_ONCE, "on": True})
        self.status = Status(True, f"The display is WLED at {self._link.name}.")
        return segment

    def _draw(self, segment: _Segment, state: DisplayState, now: float) -> None:
        if state.call != self._call:
            # The first state after connecting is old news, as it is on our own board.
            self._called_at = now - (LONGEST_FLASH_MS / 1000 if self._call is None else 0)
            self._call = state.call
        frame = ring(state, round((now - self._called_at) * 1000), min(segment.length, USUAL_PIXELS))
        if frame != self._frame or now - self._sent_at >= REPEAT_EVERY_SECONDS:
            painted = {"id": segment.id, "on": True, "i": _ranges(frame, segment.length)}
            self._link.send({**_AT_ONCE, "on": True, "seg": [painted]})
            self._frame, self._sent_at = frame, now

    def _no_answer(self) -> Status:
        return Status(
            False, f"WLED does not answer at {self._link.name}: check its power, and that the name is right."
        )

    def _disconnect(self) -> None:
        self._segment, self._asking_since, self._call, self._frame = None, None, None, ""
        with suppress(OSError):
            self._link.close()


def _main_segment(wled_state: object) -> _Segment | None:
    if not isinstance(wled_state, dict):
        return None
    try:
        segments = {segment.get("id", place): segment for place, segment in enumerate(wled_state["seg"])}
        main = wled_state["mainseg"] if wled_state.get("mainseg") in segments else min(segments)
        length = _addressed_pixels(segments[main])
        return _Segment(int(main), length, bool(wled_state["on"])) if length > 0 else None
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError, ZeroDivisionError):
        return None


def _addressed_pixels(segment: dict[str, Any]) -> int:
    """What WLED lets us paint: one pixel for each group of LEDs with its gap, and half of a mirrored side."""
    width = int(segment["stop"]) - int(segment["start"])
    height = int(segment.get("stopY", 1)) - int(segment.get("startY", 0))
    if segment.get("tp") and height > 1:
        width, height = height, width
    group = int(segment.get("grp", 1)) + int(segment.get("spc", 0))
    across, down = (group * (2 if segment.get(mirrored) else 1) for mirrored in ("mi", "mY"))
    return ceil(width / across) * ceil(height / down)


def _ranges(frame: str, length: int) -> list[int | str]:
    """WLED's "start, stop, colour" triples, which keep a request short on any length of strip."""
    ranges: list[int | str] = []
    cell = 0
    for letter, run in groupby(frame):
        start = cell * length // len(frame)
        cell += len(list(run))
        ranges += [start, cell * length // len(frame), bytes(COLOURS[letter]).hex()]
    return ranges
