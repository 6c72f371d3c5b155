"""Numbers as ink, in any typeface."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.drawing.paint import Array, disc
from vision.drawing.styles import Numerals

_EM_PIXELS = 64
_WIDEST_SHARE = 0.9


def numeral_ink(value: int, style: Numerals, half_pixels: int) -> Array:
    """The number upright in the middle of a square half, as opacity from 0 to 1."""
    if value == 0 and style.empty_blank:
        return np.zeros((half_pixels, half_pixels), np.float32)
    glyphs = [_glyph(style.font, digit, style.weight, style.squareness) for digit in str(value)]
    tall = int(np.flatnonzero(_glyph(style.font, "8", style.weight, style.squareness).any(axis=1)).size)
    gap = np.zeros((len(glyphs[0]), max(1, round(style.tracking * tall))), np.uint8)
    line = np.hstack([part for glyph in glyphs for part in (glyph, gap)][:-1])
    rows = np.flatnonzero(line.any(axis=1))
    line = line[rows[0] : rows[-1] + 1]
    if value in (6, 9) and style.marked:
        line = _marked_which_way_up(line, style.underlined)
    scale = style.height * half_pixels / tall
    width = int(min(line.shape[1] * scale * style.stretch, _WIDEST_SHARE * half_pixels))
    height = int(min(len(line) * scale, _WIDEST_SHARE * half_pixels))
    ink = np.zeros((half_pixels, half_pixels), np.float32)
    top, left = (half_pixels - height) // 2, (half_pixels - max(width, 1)) // 2
    shrunk = cv2.resize(line, (max(width, 1), height), interpolation=cv2.INTER_AREA)
    ink[top : top + height, left : left + max(width, 1)] = shrunk / 255
    return ink


def _marked_which_way_up(digit: Array, underlined: bool) -> Array:
    height, width = digit.shape
    thickness = float(np.clip(cv2.distanceTransform(np.pad(digit, 1), cv2.DIST_L2, 3).max() * 2, 5, 10))
    if underlined:
        return np.vstack(
            [digit, np.zeros((4, width), np.uint8), np.full((round(thickness * 0.7), width), 255, np.uint8)]
        )
    # Makers set the dot anywhere from tucked against the digit to well clear of it.
    room = round(thickness * (0.7 + (height + width) % 5 * 0.3))
    marked = np.pad(digit, ((0, 0), (room * (width % 2), room)))
    disc(marked, (marked.shape[1] - thickness / 2 - 1, height - thickness / 2 - 1), thickness / 2, 255)
    return marked


@lru_cache(maxsize=4096)
def _outline(font: str | None, digit: str) -> Array:
    face = ImageFont.truetype(font, _EM_PIXELS) if font else ImageFont.load_default(_EM_PIXELS)
    sheet = Image.new("L", (2 * _EM_PIXELS, 2 * _EM_PIXELS))
    ImageDraw.Draw(sheet).text((_EM_PIXELS, 1.4 * _EM_PIXELS), digit, fill=255, font=face, anchor="ms")
    return np.asarray(sheet)


@lru_cache(maxsize=64)
def _glyph(font: str | None, digit: str, weight: float, squareness: float) -> Array:
    glyph = _outline(font, digit)
    if grown := round(weight * _EM_PIXELS):
        glyph = cv2.dilate(glyph, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grown + 1, grown + 1)))
    left, top, width, height = cv2.boundingRect(glyph)
    glyph = glyph[:, left : left + width].copy()
    if squareness and digit in "0235689":
        # Pushing the bowls into the corners turns a round typeface into a square one.
        y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
        from_x = (x * np.sqrt(1 - squareness * y**4 * 0.4) + 1) / 2 * (width - 1)
        from_y = (y * np.sqrt(1 - squareness * x**2 * 0.22) + 1) / 2 * (height - 1)
        box = glyph[top : top + height]
        box[:] = cv2.remap(box, from_x.astype(np.float32), from_y.astype(np.float32), cv2.INTER_LINEAR)
    return glyph
