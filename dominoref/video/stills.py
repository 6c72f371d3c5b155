"""What a film shows of a move that has no video: its photo, or else the drawing."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw

from dominoref.video.graphics import BRASS, FOUL, GROUND, STAGE_SIZE, as_picture, seat_colour
from dominoref.video.lettering import Lettering
from referee.records.views import TileView
from referee.values import Marking
from vision.drawing.patterns import pip_places
from vision.photos import Picture

FELT, IVORY, INK, LINK = "#14503d", "#fbf6e9", "#1c1b18", "#6fa592"
FEWEST_HALVES = (14, 6)
MARGIN_HALVES = 1.1
MOST_PIPS_DRAWN = 12
_OVERSIZE = 2
"""Pillow draws hard edges, which shrinking smooths."""


def photo_still(photo: Picture) -> Picture:
    scale = min(STAGE_SIZE[0] / photo.shape[1], STAGE_SIZE[1] / photo.shape[0])
    width, height = (max(1, int(side * scale)) for side in photo.shape[1::-1])
    stage = np.full((STAGE_SIZE[1], STAGE_SIZE[0], 3), ImageColor.getrgb(GROUND)[::-1], np.uint8)
    left, top = (STAGE_SIZE[0] - width) // 2, (STAGE_SIZE[1] - height) // 2
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    stage[top : top + height, left : left + width] = cv2.resize(photo, (width, height), interpolation=method)
    return stage


def drawn_still(tiles: Sequence[TileView], latest: int, marking: Marking, lettering: Lettering) -> Picture:
    """`latest` is the id of the play that is ringed."""
    size = np.multiply(STAGE_SIZE, _OVERSIZE)
    image = Image.new("RGB", (int(size[0]), int(size[1])), FELT)
    points = np.array([point for tile in tiles for point in tile.centres] or [(0, 0)])
    low, high = points.min(axis=0), points.max(axis=0)
    half = float((size / np.maximum(high - low + 2 * MARGIN_HALVES, FEWEST_HALVES)).min())
    pen = _Pen(ImageDraw.Draw(image), complex(*(size / 2 - half * (low + high) / 2)), half, lettering)
    for tile in tiles:
        pen.link(tile)
    for tile in sorted(tiles, key=lambda tile: tile.id == latest):
        pen.tile(tile, marking, FOUL if tile.foul else BRASS if tile.id == latest else None)
    return as_picture(image.reduce(_OVERSIZE))


class _Pen:
    """Points are complex numbers in half-tile widths."""

    def __init__(self, draw: ImageDraw.ImageDraw, origin: complex, half: float, lettering: Lettering) -> None:
        self._draw, self._origin, self._half, self._lettering = draw, origin, half, lettering

    def link(self, tile: TileView) -> None:
        if tile.link:
            start, near, far = (complex(*point) for point in (tile.link, *tile.centres))
            is_across = tile.train is not None or near.real != far.real
            corner = complex(start.real, near.imag) if is_across else complex(near.real, start.imag)
            self._line([start, corner, near], LINK, 0.06)
            if tile.train is not None:
                self._dot(near - 1.4, 0.5, seat_colour(tile.train) if isinstance(tile.train, int) else IVORY)
                self._number(near - 1.4, str(tile.train)[:2] if isinstance(tile.train, int) else "M")

    def tile(self, tile: TileView, marking: Marking, ring: str | None) -> None:
        first, second = (complex(*point) for point in tile.centres)
        middle, along = (first + second) / 2, (second - first) / (abs(second - first) or 1)
        corners = [
            middle + along * complex(0.85 * x, 0.35 * y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        for colour, edge in ((ring, 0.42), (IVORY, 0.24)):
            if colour:
                self._line([*corners, *corners[:2]], colour, edge)
        self._draw.polygon([self._pixel(corner) for corner in corners], IVORY)
        self._line([middle - 0.35j * along, middle + 0.35j * along], INK, 0.03)
        for value, centre in zip(
            tile.faces or (None, None), (middle - 0.48 * along, middle + 0.48 * along), strict=True
        ):
            if value is None or marking == "numerals" or value > MOST_PIPS_DRAWN:
                self._number(centre, "*" if value is None else str(value))
                continue
            for x, y in pip_places(value):
                self._dot(centre + 0.26 * along * complex(x, y), 0.09 if value < 10 else 0.07, INK)

    def _pixel(self, point: complex) -> tuple[float, float]:
        pixel = self._origin + self._half * point
        return pixel.real, pixel.imag

    def _line(self, points: list[complex], colour: str, width: float) -> None:
        self._draw.line(
            [self._pixel(each) for each in points], colour, max(1, round(width * self._half)), "curve"
        )

    def _dot(self, at: complex, radius: float, colour: str) -> None:
        self._draw.ellipse([self._pixel(at - radius * (1 + 1j)), self._pixel(at + radius * (1 + 1j))], colour)

    def _number(self, at: complex, text: str) -> None:
        pixels = max(4, round(self._half * (0.6 if len(text) < 3 else 0.42)))
        self._draw.text(self._pixel(at), text, INK, self._lettering.font(pixels), "mm")
