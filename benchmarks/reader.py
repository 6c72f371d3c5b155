"""Reading a rendered 1080p table from nothing, in a process of its own so that its memory can be told."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from timeit import repeat

import cv2

from benchmarks.figures import Figure
from benchmarks.isolation import in_a_new_process
from referee.values import tile_set
from vision.drawing.stage import Laid, Stage
from vision.reader import Reader
from vision.reader.nets import MODELS

_RUNS = 7


def _read(set_name: str, half_pixels: int) -> tuple[float, float]:
    chosen = tile_set(set_name)
    columns = round((len(chosen.tiles) / 1.2) ** 0.5)
    rows = len(chosen.tiles) / columns
    corners = [
        ((n % columns - columns / 2) * 2.1, (n // columns - rows / 2) * 1.1) for n in range(len(chosen.tiles))
    ]
    laid = [
        Laid(tile.faces, ((x, y), (x + 1, y))) for tile, (x, y) in zip(chosen.tiles, corners, strict=True)
    ]
    picture, reader = Stage.plain((1920, 1080), half_pixels, chosen.marking).draw(laid), Reader(chosen)
    seconds = []
    for _ in range(_RUNS):
        began = time.perf_counter()
        found = reader.read(picture).sightings
        seconds.append(time.perf_counter() - began)
        if sorted(each.tile for each in found) != sorted(chosen.tiles):
            raise SystemExit(f"The {set_name} table was misread, so its time would mean nothing.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 1000 * median(seconds), peak / (2**20 if sys.platform == "darwin" else 2**10)


def _small_reads() -> dict[str, float]:
    """What a live table asks for, on one thread."""
    cv2.setNumThreads(1)
    stage, reader = Stage.plain((1920, 1080), 50), Reader(tile_set("double-six"), threads=1)
    laid = [
        Laid((n, n + 2), ((2 * (n % 2) - 1.5, n // 2 - 0.5), (2 * (n % 2) - 0.5, n // 2 - 0.5)))
        for n in range(4)
    ]
    empty, one, four = (stage.draw(laid[:count]) for count in (0, 1, 4))
    seen = reader.read(one).sightings
    jobs: dict[str, tuple[Callable[[], Sequence[object]], int]] = {
        "a region with one tile": (lambda: reader.read_region(one, (850, 480, 970, 550), stage.plane), 1),
        "a region with four tiles": (lambda: reader.read_region(four, (850, 480, 1070, 600), stage.plane), 4),
        "one tile again": (lambda: [each for each in reader.read_again(one, seen) if each], 1),
        "1080p with no tile": (lambda: reader.read(empty).sightings, 0),
    }
    if any(len(job()) != tiles for job, tiles in jobs.values()):
        raise SystemExit("A small read was wrong, so its time would mean nothing.")
    return {name: 1000 * median(repeat(job, number=1, repeat=_RUNS)) for name, (job, _) in jobs.items()}


def measure() -> list[Figure]:
    figures, peaks = [], []
    for set_name, half_pixels in (
        ("double-six", 50),
        ("double-six", 22),
        ("double-twelve", 50),
        ("mathable", 50),
    ):
        milliseconds, megabytes = in_a_new_process(_read, set_name, half_pixels)
        name = f"1080p from nothing: the whole {set_name} set, halves of {half_pixels} px"
        figures.append(Figure(name, milliseconds, "ms", at_most=500))
        peaks.append(megabytes)
    small = in_a_new_process(_small_reads)
    figures += [Figure(f"On one thread: {name}", milliseconds, "ms") for name, milliseconds in small.items()]
    models = sum(path.stat().st_size for path in MODELS.glob("*.onnx")) / 1e6
    return [
        *figures,
        Figure("Peak memory of those", max(peaks), "MB", at_most=300),
        Figure("Models", models, "MB", at_most=15),
    ]
