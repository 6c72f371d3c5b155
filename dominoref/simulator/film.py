"""A script as pixels. The table is drawn once for each scene; arms, light and noise go on for each frame."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import cv2
import numpy as np

from dominoref.simulator.script import Scene, Script, Visit, point
from dominoref.simulator.stills import LAMP_GAIN, LAMP_HEADROOM, Stills
from dominoref.simulator.viewpoint import Viewpoint
from referee.values import InputError
from vision.drawing.arms import Arm, ArmLook
from vision.drawing.stage import Stage
from vision.photos import Picture
from vision.sources import Frame

FRAMES_PER_SECOND = 10
SIZES = ((1280, 720), (1920, 1080))
SMALLEST_HALF_PIXELS = 22
"""A table that would look smaller than this at 720p is filmed at 1080p."""
STEEPEST_TILT_DEGREES = 40
FINGERS_PAST_HALVES = 1.3
"""From the middle of a held tile to the fingertips."""
NOISE_FRAMES = 5
NOISE_LEVEL = 16
"""The noise bank's standard deviation; a frame takes a share of it."""
EXPOSURE_SECONDS = 0.8
"""How long the camera takes to make up for most of a change of light."""


class Film:
    def __init__(self, script: Script, stage: Stage, size: tuple[int, int], noise: float = 0.0) -> None:
        """`noise` is the sensor's, in grey levels."""
        self._script, self._noise = script, noise
        self._view = Viewpoint(stage.plane, size)
        rng = np.random.default_rng(script.seed)
        self._looks = [ArmLook.random(rng) for _ in range(script.players)]
        self._arm = cache(self._paint_arm)
        self._stills = Stills(stage, self._view)
        self._lamp_changes = [after for before, after in pairwise(script.scenes) if before.lamp != after.lamp]

    @staticmethod
    def varied(script: Script) -> "Film":
        """With a set, a table, a camera angle and a sensor that the script's seed chooses."""
        rng = Random(f"film {script.name} {script.seed}")
        tilt = rng.choice([0, rng.uniform(5, 20), rng.uniform(20, STEEPEST_TILT_DEGREES)])
        share, smallest = _framing(script.extent, tilt)
        size = next((size for size in SIZES if smallest * size[0] >= SMALLEST_HALF_PIXELS), SIZES[-1])
        tile_set = script.variant.tile_set
        highest = max(tile.high for tile in tile_set.tiles)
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

    def write(self, path: Path) -> None:
        """As an .mp4 file, or Motion JPEG for any other ending."""
        codec = cv2.VideoWriter.fourcc(*("mp4v" if path.suffix.lower() == ".mp4" else "MJPG"))
        video = cv2.VideoWriter(str(path), codec, FRAMES_PER_SECOND, self._view.size)
        if not video.isOpened():
            raise InputError(f"{path} cannot be written: name an .mp4 or .avi file in a folder that exists.")
        for frame in self:
            video.write(frame.picture)
        video.release()

    def picture_at(self, second: float) -> Picture:
        """With no noise and nothing moving, it is the very same array each time: do not change it."""
        scene = self._script.scene_at(second)
        picture = self._stills.of(scene)
        if visits := self._script.visits_at(second):
            picture = picture.copy()
            for visit in visits:
                shoulder = self._view.shoulder(visit)
                tip = self._fingertips(visit, shoulder, scene, second)
                self._arm(visit.seat, visit.spread).draw(picture, point(shoulder), point(tip))
        gain = self._exposure(second) * (1 + scene.flicker * math.sin(second * 23))
        gain *= 1 if scene.lamp is None else LAMP_HEADROOM
        if not self._noise and gain == 1:
            return picture
        share = self._noise / NOISE_LEVEL
        noise = _noise_bank(self._view.size)[round(second * FRAMES_PER_SECOND) % NOISE_FRAMES]
        return np.asarray(cv2.addWeighted(picture, gain, noise, share, -128 * share))

    def _exposure(self, second: float) -> float:
        changes = [scene for scene in self._lamp_changes if scene.at <= second]
        if not changes:
            return 1.0
        lit, unlit = 1 / (1 + LAMP_GAIN * 0.7), 1.0
        start, end = (lit, unlit) if changes[-1].lamp is None else (unlit, lit)
        return end + (start - end) * math.exp(-2 * (second - changes[-1].at) / EXPOSURE_SECONDS)

    def _fingertips(self, visit: Visit, shoulder: complex, scene: Scene, second: float) -> complex:
        half = self._view.half_pixels(0)
        stops = []
        for at, place in visit.stops:
            way = self._view.pixel(place, scene) - shoulder
            stops.append((at, shoulder + way * (1 + FINGERS_PAST_HALVES * half / abs(way))))
        path = [
            (visit.began, shoulder + (stops[0][1] - shoulder) / 50),
            *stops,
            (visit.ended, shoulder + (stops[-1][1] - shoulder) / 50),
        ]
        (left, here), (arrives, there) = next(leg for leg in pairwise(path) if second <= leg[1][0])
        eased = (1 - math.cos(math.pi * (second - left) / (arrives - left))) / 2
        tremor = 0.03 * half * complex(math.sin(second * 7 + visit.seat), math.cos(second * 5))
        return here + (there - here) * eased + tremor

    def _paint_arm(self, seat: int, spread: bool) -> Arm:
        return Arm(self._looks[seat - 1], self._view.half_pixels(0), spread)


def _framing(extent: complex, tilt_degrees: float) -> tuple[float, float]:
    """A half's width in the middle and at its smallest, as shares of a picture that the table just fits."""
    corners = [complex(x * extent.real, y * extent.imag) for x in (-1, 1) for y in (-1, 1)]
    size, share = (320, 180), 1 / (2 * extent.real)
    while True:
        view = Viewpoint(
            Stage.random(np.random.default_rng(0), size, share * size[0], tilt_degrees).plane, size
        )
        overshoot = max(_reach(view.pixel(corner, Scene(0)), size) for corner in corners)
        if overshoot < 1.005:
            return share, min(map(view.half_pixels, corners)) / size[0]
        share /= overshoot**0.8


def _reach(pixel: complex, size: tuple[int, int]) -> float:
    """How far out a pixel is: 0 at the picture's middle and 1 on its edge."""
    return max(abs(2 * pixel.real / size[0] - 1), abs(2 * pixel.imag / size[1] - 1))


@cache
def _noise_bank(size: tuple[int, int]) -> list[Picture]:
    """Windows on one tall picture of noise, which is far cheaper than fresh noise for each frame."""
    width, height = size
    tall = np.random.default_rng(0).standard_normal((height + 7 * NOISE_FRAMES, width, 3), np.float32)
    bank = (128 + NOISE_LEVEL * tall).clip(0, 255).astype(np.uint8)
    return [bank[7 * index : 7 * index + height] for index in range(NOISE_FRAMES)]
