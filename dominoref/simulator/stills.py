"""The table with its tiles and no people, as a camera that kept still would see it."""

from collections.abc import Iterable

import numpy as np

from dominoref.simulator.script import Piece, middle, point
from dominoref.simulator.viewpoint import Viewpoint
from vision.drawing.stage import Laid, Posture, Stage
from vision.photos import Picture

SHADOW_REACH_HALVES = 3.5
"""From a tile's middle to the farthest that it or its shadow shows."""


class Stills:
    def __init__(self, stage: Stage, view: Viewpoint) -> None:
        self._stage, self._view = stage, view
        self._pieces: tuple[Piece, ...] = ()
        self._drawn = stage.draw([])

    def of(self, pieces: tuple[Piece, ...]) -> Picture:
        """Most changes are of one tile, and then only its surroundings are drawn again."""
        changed = (
            set() if pieces == self._pieces else {middle(p.lie) for p in set(self._pieces) ^ set(pieces)}
        )
        self._pieces = pieces
        if len(changed) > 1:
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

    def _draw(self, pieces: Iterable[Piece]) -> Picture:
        laid = [
            Laid(p.faces, (point(p.lie[0]), point(p.lie[1])), Posture[p.stance.name], p.number)
            for p in pieces
        ]
        return self._stage.draw(laid)
