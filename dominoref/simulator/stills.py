"""The table with its tiles and no people, as a camera that kept still would see it."""

import cmath
from collections.abc import Iterable

import cv2
import numpy as np

from dominoref.simulator.fan import HUB_SLOTS
from dominoref.simulator.script import Hub, Piece, middle, point
from dominoref.simulator.viewpoint import Viewpoint
from vision.drawing import markers
from vision.drawing.stage import Laid, Posture, Stage
from vision.photos import Picture

SHADOW_REACH_HALVES = 3.5
"""From a tile's middle to the farthest that it or its shadow shows."""


class Stills:
    def __init__(self, stage: Stage, view: Viewpoint) -> None:
        self._stage, self._view = stage, view
        self._pieces: tuple[Piece, ...] = ()
        self._hub: Hub | None = None
        self._bare_table = stage.table
        self._drawn = stage.draw([])

    def of(self, pieces: tuple[Piece, ...], hub: Hub | None = None) -> Picture:
        """Most changes are of one tile, and then only its surroundings are drawn again."""
        changed = (
            set() if pieces == self._pieces else {middle(p.lie) for p in set(self._pieces) ^ set(pieces)}
        )
        self._pieces = pieces
        if hub != self._hub:
            self._hub, self._stage.table = hub, self._with(hub) if hub else self._bare_table
            self._drawn = self._draw(pieces)
        elif len(changed) > 1:
            self._drawn = self._draw(pieces)
        elif changed:
            place, reach = changed.pop(), SHADOW_REACH_HALVES
            patch = self._draw(piece for piece in pieces if abs(middle(piece.lie) - place) < 2.5 * reach)
            corners = np.array([point(self._view.pixel(place + reach * (1 + 1j) * 1j**n)) for n in range(4)])
            (left, top), (right, bottom) = np.maximum([corners.min(axis=0), corners.max(axis=0)], 0).astype(
                int
            )
            self._drawn[top:bottom, left:right] = patch[top:bottom, left:right]
        return self._drawn

    def _with(self, hub: Hub) -> Picture:
        """The bare table with a hub on it."""
        camera = self._stage.camera
        half, side = camera.half_pixels, round(2.2 * hub.radius * camera.half_pixels)
        drawn, shape = np.zeros((side, side, 3), np.uint8), (HUB_SLOTS, hub.radius, cmath.phase(hub.along))
        markers.hub(np.random.default_rng(round(1e6 * hub.radius)), drawn, np.full(2, side / 2), half, shape)
        x, y = point(hub.middle - side / 2 / half * (1 + 1j))
        to_picture = camera.homography() @ np.array([(1 / half, 0, x), (0, 1 / half, y), (0, 0, 1)])
        seen = cv2.warpPerspective(drawn, to_picture, camera.size, flags=cv2.INTER_NEAREST)
        return np.where(seen.any(axis=2, keepdims=True), seen, self._bare_table)

    def _draw(self, pieces: Iterable[Piece]) -> Picture:
        laid = [
            Laid(p.faces, (point(p.lie[0]), point(p.lie[1])), Posture[p.stance.name], p.number)
            for p in pieces
        ]
        return self._stage.draw(laid)
