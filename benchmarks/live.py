"""Live tables by the wall clock, fed rendered MJPEG frames in real time. It takes about three minutes."""

import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure
from benchmarks.footage import FULL_HD, HD, Footage, RealTime, start_game
from dominoref.wiring import LiveCamera
from referee.live import Table
from referee.live.view import TableView
from referee.records.archive import Archive

PLAY_SECONDS = 45.0
CAMERA_FRAMES_A_SECOND = 30
TABLES = 6
TURN_SECONDS = 3.0
"""Tables start spread over this long, as they would be in a room."""
WARM_UP_SECONDS = 2.0
NEVER_MILLISECONDS = 60_000


def verdict_delays(footage: Footage, tables: int) -> list[float]:
    """Milliseconds from each tile being uncovered to its being in the view that pages get."""
    heard: dict[tuple[int, str], float] = {}

    def hear(number: int, began: float, view: TableView) -> None:
        for move in view.game.moves if view.game else ():
            heard.setdefault((number, str(move.tile)), time.monotonic() - began)

    with ExitStack() as stack:
        archive = stack.enter_context(Archive(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        first = time.monotonic() + WARM_UP_SECONDS
        for number in range(tables):
            table, began = (
                stack.enter_context(Table(archive, str(number))),
                first + TURN_SECONDS * number / tables,
            )
            stack.enter_context(closing(LiveCamera(RealTime(footage, began)))).attach(table)
            start_game(table)
            table.subscribe(partial(hear, number, began))
        time.sleep(WARM_UP_SECONDS + TURN_SECONDS + footage.seconds)
    return [
        1000 * (heard[number, tile] - at) if (number, tile) in heard else NEVER_MILLISECONDS
        for number in range(tables)
        for tile, at in footage.uncovered.items()
    ]


def measure(seconds: float = PLAY_SECONDS) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        large = Footage.film(Path(folder, "large"), FULL_HD, seconds, CAMERA_FRAMES_A_SECOND)
        small = Footage.film(Path(folder, "small"), HD, seconds)
        before = time.process_time()
        delays = verdict_delays(large, 1)
        percent = 100 * (time.process_time() - before) / large.seconds
        slowest = max(verdict_delays(small, TABLES))
    return [
        Figure("Tile uncovered to verdict, 1080p: median", float(np.median(delays)), "ms", at_most=300),
        Figure("The same: slowest", max(delays), "ms", at_most=1000),
        Figure("That table, at 30 frames a second", percent, "% of a core", at_most=33),
        Figure(f"Slowest verdict of {TABLES} live 720p tables", slowest, "ms", at_most=1000),
    ]
