"""A scene with no arm in it, as the camera sees it."""

from collections.abc import Iterable
from functools import lru_cache

import cv2
import numpy as np

from dominoref.simulator.script import Piece, Scene, middle, point
from dominoref.simulator.viewpoint import Viewpoint
from vision.drawing.paint import Array
from vision.drawing.stage import Laid, Posture, Stage
from vision.photos import Picture

LAMP_GAIN = 0.45
LAMP_HEADROOM = 1.55
"""A lit still is drawn this much too dark, since a camera sets its exposure before its highlights clip."""
SHADOW_REACH_HALVES = 3.5
"""From a tile's middle to the farthest that it or its shadow shows."""
_AS_SET_UP = Scene(0)


class Stills:
    def __init__(self, stage: Stage, view: Viewpoint) -> None:
        self._stage, self._view = stage, view
        self._scene: Scene | None = None
        self._pieces: set[Piece] = set()
        self._drawn = self._seen = stage.draw([])

    def of(self, scene: Scene) -> Picture:
        if scene is not self._scene:
            self._redraw(scene.pieces)
            self._scene, self._seen = scene, self._lit(self._nudged(self._drawn, scene), scene)
        return self._seen

    def _redraw(self, pieces: tuple[Piece, ...]) -> None:
        """Most changes are of one tile, and then only its surroundings are drawn again."""
        changed, self._pieces = self._pieces ^ set(pieces), set(pieces)
        if len(changed) > 1:
            self._drawn = self._draw(pieces)
        elif changed:
            place, reach = middle(changed.pop().lie), SHADOW_REACH_HALVES
            patch = self._draw(piece for piece in pieces if abs(middle(piece.lie) - place) < 2.5 * reach)
            corners = self._pixels([place + reach * (1 + 1j) * 1j**turn for turn in range(4)], _AS_SET_UP)
            (left, top), (right, bottom) = (
                np.maximum(edge, 0).astype(int) for edge in (corners.min(axis=0), corners.max(axis=0))
            )
            self._drawn = self._drawn.copy()
            self._drawn[top:bottom, left:right] = patch[top:bottom, left:right]

    def _draw(self, pieces: Iterable[Piece]) -> Picture:
        laid = [
            Laid(p.faces, (point(p.lie[0]), point(p.lie[1])), Posture[p.stance.name], p.number)
            for p in pieces
        ]
        return self._stage.draw(laid)

    def _nudged(self, picture: Picture, scene: Scene) -> Picture:
        if not scene.camera_shift:
            return picture
        before, after = (self._pixels([-9, 9, -9j, 9j], each) for each in (_AS_SET_UP, scene))
        nudge = cv2.getPerspectiveTransform(before, after)
        return np.asarray(
            cv2.warpPerspective(picture, nudge, self._view.size, borderMode=cv2.BORDER_REPLICATE)
        )

    def _lit(self, picture: Picture, scene: Scene) -> Picture:
        if scene.lamp is None:
            return picture
        light = _lamplight(self._view.pixel(scene.lamp, scene), self._view.size)
        return np.asarray(cv2.multiply(picture, light, scale=1 / 128 / LAMP_HEADROOM))

    def _pixels(self, places: list[complex], scene: Scene) -> Array:
        return np.array([point(self._view.pixel(place, scene)) for place in places], np.float32)


@lru_cache(maxsize=1)
def _lamplight(centre: complex, size: tuple[int, int]) -> Picture:
    """A warm pool of light, in which 128 leaves a colour as it was."""
    y, x = np.mgrid[0 : size[1] : 20, 0 : size[0] : 20]
    pool = 0.4 + 0.6 * np.exp(-((np.abs(x + 1j * y - centre) / (0.45 * size[0])) ** 2))
    light = 128 * (1 + LAMP_GAIN * pool[..., None] * np.array([0.6, 0.95, 1.15]))
    return np.asarray(cv2.resize(light.astype(np.uint8), size))
