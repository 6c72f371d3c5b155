"""One 1080p table through twelve minutes of simulated play, as fast as it will go.

One rendered round is played over and over, through the tracker, the referee and the saved log, in a process
of its own. The web server is not part of it.
"""

import tempfile
import time
from math import ceil
from pathlib import Path

import psutil

from benchmarks.figures import Figure
from benchmarks.footage import FULL_HD, Footage, start_game
from benchmarks.isolation import in_a_new_process
from dominoref.wiring.cameras import Lookout
from referee.live import Table
from referee.records.archive import Archive

HOURS = 0.2
PAUSE_STEPS, PAUSE_STEP_SECONDS = 140, 0.9
PAUSE_SECONDS = PAUSE_STEPS * PAUSE_STEP_SECONDS
"""Hidden tracks run out in it, or the same tiles in the same places would pass for the last round's."""


def _play(footage: Footage, rounds: int) -> list[tuple[float, float]]:
    """For each round, the most megabytes in use and the processor seconds that it took."""
    process, results = psutil.Process(), []
    with Archive(footage.folder.parent / "data") as archive, Table(archive, "1") as table:
        start_game(table)
        lookout = Lookout(table)
        for played in range(rounds):
            began, most, seq = time.process_time(), 0, table.state.seq
            start = played * (PAUSE_SECONDS + footage.seconds) + PAUSE_SECONDS
            pause = [(0, start - steps * PAUSE_STEP_SECONDS) for steps in range(PAUSE_STEPS, 0, -1)]
            for index, at in (*pause, *((n, start + n / footage.rate) for n in range(footage.frames))):
                lookout.see(footage.frame(index, at))
                most = max(most, process.memory_info().rss)
            if table.state.seq < seq + len(footage.uncovered):
                raise SystemExit("Moves were missed, so the memory would mean nothing.")
            results.append((most / 2**20, time.process_time() - began))
    return results


def measure(hours: float = HOURS) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        footage = Footage.film(Path(folder, "frames"), FULL_HD)
        rounds = max(4, ceil(hours * 3600 / footage.seconds))
        megabytes, seconds = zip(*in_a_new_process(_play, footage, rounds), strict=True)
    quarter = rounds // 4
    early, late = slice(quarter, 2 * quarter), slice(-quarter, None)
    return [
        Figure(
            f"Peak memory of one table over {rounds * footage.seconds / 60:.0f} minutes",
            max(megabytes),
            "MB",
            at_most=400,
        ),
        Figure(
            "Its growth from the second quarter to the last",
            max(megabytes[late]) - max(megabytes[early]),
            "MB",
            at_most=10,
        ),
        Figure(
            "Time per round, last quarter against second",
            sum(seconds[late]) / sum(seconds[early]),
            "×",
            at_most=1.2,
        ),
    ]
