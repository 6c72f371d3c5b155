"""The light on the table, and what a camera makes of it."""

import math
from itertools import pairwise

import cv2
import numpy as np

from dominoref.simulator.script import Scene, Script
from dominoref.simulator.viewpoint import Viewpoint, wander
from vision.drawing.paint import Array
from vision.photos import Picture

LAMP_GAIN = 0.45
SUN_GAIN = 0.6
EXPOSURE_SECONDS = 0.8
"""How long the camera takes to make up for most of a change of light."""
HUNTING_SHARE = 0.2
PASSING_SECONDS = 19.0
PASSING_DARKNESS = 0.4
BAND_COUNT = 3.5
FOCUS_SECONDS = 23.0
OUT_OF_FOCUS_SECONDS = 0.6
BLUR_HALVES = 0.16
_MAP_PIXELS = 10
_UNIT = 128


class Light:
    def __init__(self, script: Script, view: Viewpoint) -> None:
        self._script, self._view = script, view
        width, height = view.size
        y, x = np.mgrid[_MAP_PIXELS / 2 : height : _MAP_PIXELS, _MAP_PIXELS / 2 : width : _MAP_PIXELS]
        self._pixels = (x + 1j * y).astype(np.complex64)
        self._changes = [(a, b) for a, b in pairwise(script.scenes) if (a.lamp, a.sun) != (b.lamp, b.sun)]

    def fall_on(self, picture: Picture, second: float) -> Picture:
        scene, restless = self._script.scene_at(second), self._script.restless_light
        exposure = self._exposure(second)
        if not (restless or scene.flicker or scene.lamp or scene.sun) and abs(exposure - 1) < 0.005:
            return picture
        x, y = self._pixels.real / self._view.size[0], self._pixels.imag / self._view.size[1]
        gains = exposure * (1 + scene.flicker * np.sin(math.tau * BAND_COUNT * y + 13 * second))
        tint = np.ones(3)
        if restless:
            from_the_body = np.abs(x + 0.3 * y + 0.6 - (second + self._script.seed) % PASSING_SECONDS / 1.6)
            gains *= 1 - PASSING_DARKNESS * np.clip((0.28 - from_the_body) / 0.12, 0, 1)
            tint += HUNTING_SHARE * wander(second, 20, 0.3) * np.array([1.2, 1, 0.7]) - HUNTING_SHARE / 2
        light = np.clip(_UNIT * gains[..., None] * tint * self._lit(scene), 0, 255).astype(np.uint8)
        lit = cv2.multiply(picture, cv2.resize(light, self._view.size), scale=1 / _UNIT)
        hunting = restless and (second + 7) % FOCUS_SECONDS < OUT_OF_FOCUS_SECONDS
        blur = 2 * round(BLUR_HALVES * self._view.half_pixels(0) / 2) + 1
        return np.asarray(cv2.blur(lit, (blur, blur)) if hunting else lit)

    def _lit(self, scene: Scene) -> Array:
        """A warm pool of lamplight, and a patch of sun with a hard edge."""
        gains = np.ones((*self._pixels.shape, 3), np.float32)
        if scene.lamp:
            away = np.abs(self._pixels - self._view.pixel(scene.lamp)) / (0.45 * self._view.size[0])
            gains += LAMP_GAIN * (0.4 + 0.6 * np.exp(-(away**2)))[..., None] * np.array([0.6, 0.95, 1.15])
        if scene.sun:
            beyond = ((self._pixels - self._view.pixel(scene.sun)) / scene.sun * abs(scene.sun)).real
            gains += SUN_GAIN * np.clip(beyond / _MAP_PIXELS, 0, 1)[..., None]
        return gains

    def _exposure(self, second: float) -> float:
        """A camera exposes for the highlights, a moment late."""
        changes = [change for change in self._changes if change[1].at <= second]
        if not changes:
            return 1.0
        start, end = (1 / (1 + 0.7 * LAMP_GAIN * bool(s.lamp) + SUN_GAIN * bool(s.sun)) for s in changes[-1])
        return end + (start - end) * math.exp(-2 * (second - changes[-1][1].at) / EXPOSURE_SECONDS)
