"""Whether a verdict comes later on a crowded table: Mexican Train at 1080p, with 10 and 91 tiles down."""

import time
from statistics import median

from benchmarks.figures import Figure
from benchmarks.footage import FULL_HD, HABITS, NOISE_LEVELS, SEED
from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from dominoref.simulator.script import Script
from dominoref.wiring.cameras import Lookout
from referee.live import Table
from referee.variants import make_variant
from vision.drawing.stage import Stage
from vision.sources import Frame

OPTIONS = {"set": "double-fifteen", "deal": 50, "rounds": 1, "first-turn": "single"}
FEW, MANY, TIMED = 10, 91, 9
FRAMES_A_SECOND = 30
SETTLING_SECONDS = 12
NEVER_MILLISECONDS = 60_000
FRAME_MILLISECONDS = 70
"""The tracker looks at a frame about this often, so medians differ by as much through chance."""


def _delays(script: Script, film: Film, down: int) -> list[float]:
    """The frames' own clock runs on while each is worked on, and those that come meanwhile are dropped."""
    timed = {str(each.tile): film.uncovering(each) for each in script.placements[down : down + TIMED]}
    heard: dict[str, float] = {}
    with Table() as table:
        table.start(make_variant(script.name, {**OPTIONS, "draws": "untold"}), script.players)
        lookout, busy_until = Lookout(table), min(timed.values()) - SETTLING_SECONDS
        for tick in range(round(FRAMES_A_SECOND * (max(timed.values()) + 2))):
            if (at := tick / FRAMES_A_SECOND) >= max(busy_until, lookout.next_frame_at):
                frame, began = Frame(film.picture_at(at), at), time.process_time()
                lookout.see(frame)
                busy_until = at + time.process_time() - began
                laid = table.state.now.laid if table.state.now else ()
                heard = {str(entry.ruling.tile): busy_until for entry in laid} | heard
    return [1000 * (heard[tile] - at) if tile in heard else NEVER_MILLISECONDS for tile, at in timed.items()]


def measure() -> list[Figure]:
    script = write_script("mexican-train", SEED, players=2, options=OPTIONS, habits=HABITS)
    film = Film(script, Stage.plain(FULL_HD, FULL_HD[0] / (2 * script.extent.real)), FULL_HD, NOISE_LEVELS)
    few, many = (median(_delays(script, film, down)) for down in (FEW, MANY))
    return [
        Figure(f"Tile uncovered to verdict with {FEW} tiles down: median", few, "ms"),
        Figure(f"The same with {MANY} down", many, "ms", at_most=round(few) + FRAME_MILLISECONDS),
    ]
