"""Has a script refereed as `dominoref referee` would, with nobody to tap or to ask.

The referee is told the variant and the number of players, and is shown the table. It never gets the script.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import partial
from multiprocessing import get_context

import cv2

from dominoref.cli.commentary import commentary
from dominoref.cli.events import Event
from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from dominoref.simulator.judge import Marks, judge, transcript
from dominoref.simulator.script import Script
from dominoref.simulator.snapshots import ScriptedCamera
from referee.live import Table
from referee.values import Snapshot, TileSet
from referee.variants import make_variant
from vision.sources import Frame
from vision.tracker import Tracker, table_reader


class Through(StrEnum):
    """What the referee sees the game through."""

    PERFECT = "perfect"
    NOISY = "noisy"
    PIXELS = "pixels"


class Screening(Tracker):
    """A film in front of the real tracker. Frames that it would skip in a video file are never drawn."""

    def __init__(self, film: Film, tile_set: TileSet) -> None:
        super().__init__(table_reader(tile_set))
        self._film = film
        self.snapshots: list[Snapshot] = []

    def __iter__(self) -> Iterator[Snapshot]:
        for at in self._film.times:
            if at >= self.next_frame_at and (snapshot := self.see(Frame(self._film.picture_at(at), at))):
                self.snapshots.append(snapshot)
                yield snapshot
        if snapshot := self.finish():
            yield snapshot


def hear(script: Script, footage: Iterable[Snapshot]) -> list[Event]:
    """Everything that the referee announces."""
    variant = make_variant(script.name, {**script.variant.options(), "draws": "untold"})
    with Table() as table:
        table.start(variant, script.players)
        return [event for _, events in commentary(table, footage) for event in events]


def run_trial(name: str, seed: int, through: Through = Through.PIXELS) -> Marks:
    script = write_script(name, seed)
    return judge(script, hear(script, footage_of(script, through)))


def explain(script: Script, footage: Iterable[Snapshot]) -> list[str]:
    """Referee the game, and set down what was true, what was seen amiss and what was heard."""
    seen = footage.snapshots if isinstance(footage, Screening) else []
    return transcript(script, hear(script, footage), seen)


def footage_of(script: Script, through: Through) -> Iterable[Snapshot]:
    if through is Through.PIXELS:
        return Screening(Film.varied(script), script.variant.tile_set)
    return ScriptedCamera(script, noisy=through is Through.NOISY)


def run_trials(games: Sequence[tuple[str, int]], through: Through, jobs: int = 1) -> Iterator[Marks]:
    """The marks for each variant and seed, in order."""
    trial = partial(run_trial, through=through)
    names, seeds = zip(*games, strict=True)
    if jobs == 1:
        yield from map(trial, names, seeds)
        return
    # A forked process would inherit OpenCV's and the nets' thread pools without their threads.
    with ProcessPoolExecutor(jobs, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        yield from pool.map(trial, names, seeds)
