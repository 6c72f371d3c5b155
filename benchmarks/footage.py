"""A simulated game, filmed once as the JPEGs that a webcam would send, so that drawing it is not measured."""

import threading
import time
from dataclasses import dataclass
from math import inf
from pathlib import Path

from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from dominoref.simulator.habits import Habits
from dominoref.simulator.script import Script
from referee.live import Table
from referee.variants import make_variant
from vision.drawing.stage import Stage
from vision.photos import encode_jpeg
from vision.sources import Frame
from vision.sources.jpeg import JpegFrame

FULL_HD, HD = (1920, 1080), (1280, 720)
VARIANT, PLAYERS, SEED = "block", 2, 100_000
NOISE_LEVELS = 3.0
HABITS = Habits(resting=1, holding=0.5, hurry=0.2, idle_reach=0.05, restless_light=True)
"""Everybody's hands are in view all the time."""


def staged_game(size: tuple[int, int]) -> tuple[Script, Film]:
    script = write_script(VARIANT, SEED, players=PLAYERS, options={"target": 1}, habits=HABITS)
    stage = Stage.plain(size, size[0] / (2 * script.extent.real))
    return script, Film(script, stage, size, NOISE_LEVELS)


def start_game(table: Table) -> None:
    table.start(make_variant(VARIANT, {"draws": "untold"}), PLAYERS)


@dataclass(frozen=True)
class Footage:
    folder: Path
    frames: int
    rate: int
    uncovered: dict[str, float]
    """The second at which each tile came out from under the hand that laid it."""

    @staticmethod
    def film(folder: Path, size: tuple[int, int], seconds: float = inf, rate: int = 15) -> "Footage":
        script, film = staged_game(size)
        times = [index / rate for index in range(round(rate * min(seconds, script.duration)))]
        folder.mkdir()
        for index, at in enumerate(times):
            (folder / f"{index}.jpg").write_bytes(encode_jpeg(film.picture_at(at)))
        shown = {
            str(laid.tile): film.uncovering(laid) for laid in script.placements if laid.at < times[-1] - 2
        }
        return Footage(folder, len(times), rate, shown)

    @property
    def seconds(self) -> float:
        return self.frames / self.rate

    def frame(self, index: int, at: float) -> Frame:
        return JpegFrame((self.folder / f"{index}.jpg").read_bytes(), at)


class RealTime:
    """A frame source that keeps to the wall clock, and drops the frames that its reader is late for."""

    name = "benchmark"

    def __init__(self, footage: Footage, began: float) -> None:
        self._footage, self._began, self._rate = footage, began, footage.rate
        self._next = 0
        self._closed = threading.Event()

    def read(self, timeout: float) -> Frame | None:
        elapsed = time.monotonic() - self._began
        tick = max(self._next, int(elapsed * self._rate))
        early = tick / self._rate - elapsed
        if self._closed.wait(min(max(early, 0), timeout)) or early > timeout:
            return None
        self._next = tick + 1
        return self._footage.frame(min(tick, self._footage.frames - 1), tick / self._rate)

    def close(self) -> None:
        self._closed.set()
