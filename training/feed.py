"""Render fresh samples for `training.stream`, on many cores: `python -m training.feed MINUTES`."""

import argparse
import multiprocessing
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from training import finding, numerals, reading, spotting
from training.mine import decoys_in
from training.render import SHARES, WORK
from training.scenes import Scene, Theme, training_photos
from vision.drawing.paint import Array, pick

FED = WORK / "fed"
_SHARES = SHARES | {Theme.DOTS: 44, Theme.DOT_JOINS: 22, Theme.DIMPLES: 10, Theme.PACKED: 5, Theme.LARGE: 5}
_HARSHNESS = (0.7, 1.3, 2)
"""Of each photo of one table."""
_TABLES_PER_FILE = 24
_KEPT_SECONDS = 20


class Diet(NamedTuple):
    """How many times a net's lesson takes its samples from one photo, on average."""

    lesson: ModuleType
    usual: float
    by_theme: dict[Theme, float]


DIETS = {
    "finder": Diet(finding, 2.3, {Theme.DOTS: 0.7, Theme.DOT_JOINS: 1.3}),
    "tiles": Diet(reading, 1.3, {Theme.DOTS: 0.3, Theme.DOT_JOINS: 0}),
    "tiles-dots": Diet(reading, 0, {Theme.DOTS: 1, Theme.DOT_JOINS: 2.5, Theme.CLUTTER: 1, Theme.ANY: 0.5}),
    "spots-large": Diet(spotting, 0.4, {Theme.DOTS: 1, Theme.DOT_JOINS: 1, Theme.DIMPLES: 1, Theme.LARGE: 3}),
    "numerals-large": Diet(numerals, 0.3, {Theme.NUMERALS: 2, Theme.NUMBERS: 2}),
}


def photos(rng: Generator, tables: int) -> Iterator[tuple[Theme, Scene]]:
    for turn in range(tables):
        theme = pick(rng, list(_SHARES), list(_SHARES.values()))
        scenes = training_photos(rng, theme, _HARSHNESS)
        mined = decoys_in(pick(rng, scenes), theme, turn)
        yield from ((theme, replace(scene, mined=mined)) for scene in scenes)


def samples(rng: Generator, diet: Diet, shot: list[tuple[Theme, Scene]]) -> list[Array]:
    """The pictures stacked, and then each kind of target."""
    taken = [
        sample
        for theme, scene in shot
        for _ in range(int(diet.by_theme.get(theme, diet.usual) + rng.random()))
        for sample in diet.lesson.samples(rng, scene)
    ]
    return [np.stack(part) for part in zip(*taken, strict=True)]


def files_for(name: str) -> list[Path]:
    return sorted((FED / name).glob("*.npz"))


def _feed(seed: int, worker: int, until: float) -> None:
    cv2.setNumThreads(1)
    rng, written = np.random.default_rng([seed, worker]), list[tuple[float, Path]]()
    for number in count():
        shot = list(photos(rng, _TABLES_PER_FILE))
        for name, diet in DIETS.items():
            if parts := samples(rng, diet, shot):
                path = FED / name / f"{number:05}-{worker:02}.part"
                with path.open("wb") as file:
                    np.savez(file, *parts)
                written.append((time.time(), path.rename(path.with_suffix(".npz"))))
        while written and (time.time() > until or written[0][0] < time.time() - _KEPT_SECONDS):
            written.pop(0)[1].unlink()
        if time.time() > until:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=multiprocessing.cpu_count())
    asked = parser.parse_args()
    for each in DIETS:
        (FED / each).mkdir(parents=True, exist_ok=True)
    end = time.time() + 60 * asked.minutes
    with multiprocessing.Pool(asked.workers) as workers:
        workers.starmap(_feed, [(asked.seed, n, end) for n in range(asked.workers)])
