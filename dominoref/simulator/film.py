"""A script as pixels. The table is drawn for each scene, and people, light and noise for each frame."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from dominoref.simulator.light import Light
from dominoref.simulator.people import People
from dominoref.simulator.script import Placement, Script
from dominoref.simulator.stills import Stills
from dominoref.simulator.viewpoint import Viewpoint
from referee.values import InputError
from vision.drawing.stage import Stage
from vision.photos import Picture
from vision.sources import Frame
from vision.video_writer import FILM, VideoWriter

FRAMES_PER_SECOND = 10
SIZES = ((1280, 720), (1920, 1080))
SMALLEST_HALF_PIXELS = 22
"""A table that would look smaller than this at 720p is filmed at 1080p."""
STEEPEST_TILT_DEGREES = 45
LEGIBLE_HALF_PIXELS = (20, 28)
"""The least that the manual asks for, up to twelve pips and beyond. The camera is raised to give it."""
NOISE_FRAMES = 5
NOISE_LEVEL = 16
"""The noise bank's standard deviation; a frame takes a share of it."""


class Film:
    def __init__(self, script: Script, stage: Stage, size: tuple[int, int], noise: float = 0.0) -> None:
        """`noise` is the sensor's, in grey levels."""
        self._script, self._noise = script, noise
        self._view = Viewpoint(stage.plane, size)
        self._stills = Stills(stage, self._view)
        self._people = People(script, stage, self._view)
        self._light = Light(script, self._view)

    @staticmethod
    def varied(script: Script) -> "Film":
        """With a set, a table, a camera angle and a sensor that the script's seed chooses."""
        rng = Random(f"film {script.name} {script.seed}")
        tilt = rng.choice([0, rng.uniform(5, 20), rng.uniform(20, STEEPEST_TILT_DEGREES)])
        tile_set = script.variant.tile_set
        highest = max(tile.high for tile in tile_set.tiles)
        share, smallest = _framing(script.extent, tilt)
        while tilt > 1 and smallest * SIZES[-1][0] < LEGIBLE_HALF_PIXELS[12 < highest < 19]:
            share, smallest = _framing(script.extent, tilt := 0.8 * tilt)
        size = next((size for size in SIZES if smallest * size[0] >= SMALLEST_HALF_PIXELS), SIZES[-1])
        looks = np.random.default_rng(rng.getrandbits(32))
        stage = Stage.random(looks, size, share * size[0], tilt, tile_set.marking, highest)
        return Film(script, stage, size, noise=rng.uniform(1, 4))

    @property
    def times(self) -> list[float]:
        """The second of each frame."""
        return [
            index / FRAMES_PER_SECOND for index in range(math.ceil(self._script.duration * FRAMES_PER_SECOND))
        ]

    def __iter__(self) -> Iterator[Frame]:
        return (Frame(self.picture_at(at), at) for at in self.times)

    def uncovering(self, placement: Placement) -> float:
        visits = self._script.visits_at(placement.at)
        return self._people.uncovering(min(visits, key=lambda visit: abs(visit.stops[-1][0] - placement.at)))

    def write(self, path: Path) -> None:
        try:
            with VideoWriter(path, self._view.size, FILM, FRAMES_PER_SECOND) as video:
                for frame in self:
                    video.write(frame.picture, frame.at)
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror}.") from None

    def picture_at(self, second: float) -> Picture:
        """It is black while the camera is away."""
        if self._script.gap_at(second):
            return np.zeros((*self._view.size[::-1], 3), np.uint8)
        picture = self._stills.of(self._script.pieces_at(second), self._script.scene_at(second).hub).copy()
        self._people.draw(picture, second)
        picture = self._light.fall_on(picture, second)
        if not np.array_equal(movement := self._view.movement(self._script, second), np.eye(3)):
            moved = cv2.warpAffine(picture, movement[:2], self._view.size, borderMode=cv2.BORDER_REPLICATE)
            picture = np.asarray(moved)
        if not self._noise:
            return picture
        share = self._noise / NOISE_LEVEL
        noise = _noise_bank(self._view.size)[round(second * FRAMES_PER_SECOND) % NOISE_FRAMES]
        return np.asarray(cv2.addWeighted(picture, 1, noise, share, -128 * share, dst=picture))


def _framing(extent: complex, tilt_degrees: float) -> tuple[float, float]:
    """A half's width in the middle and at its smallest, as shares of a picture that the table just fits."""
    corners = [complex(x * extent.real, y * extent.imag) for x in (-1, 1) for y in (-1, 1)]
    size, share = (320, 180), 1 / (2 * extent.real)
    while True:
        view = Viewpoint(
            Stage.random(np.random.default_rng(0), size, share * size[0], tilt_degrees).plane, size
        )
        overshoot = max(_reach(view.pixel(corner), size) for corner in corners)
        if overshoot < 1.005:
            return share, min(map(view.half_pixels, corners)) / size[0]
        share /= overshoot**0.8


def _reach(pixel: complex, size: tuple[int, int]) -> float:
    """How far out a pixel is: 0 at the picture's middle and 1 on its edge."""
    return max(abs(2 * pixel.real / size[0] - 1), abs(2 * pixel.imag / size[1] - 1))


@cache
def _noise_bank(size: tuple[int, int]) -> list[Picture]:
    """Far cheaper than fresh noise for each frame."""
    noise = np.random.default_rng(0).standard_normal((*size[::-1], 3), np.float32)
    first = (128 + NOISE_LEVEL * noise).clip(0, 255).astype(np.uint8)
    return [np.roll(first, index * size[0] // NOISE_FRAMES, axis=1) for index in range(NOISE_FRAMES)]
