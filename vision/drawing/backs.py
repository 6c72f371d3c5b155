"""What makers and advertisers print on the backs of tiles: brands, flags, patterns and pictures."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.paint import (
    Array,
    Colour,
    any_colour,
    blend,
    cloud,
    disc,
    fill,
    hsv,
    pick,
    stroke,
    turned,
)

_LETTERS = "ABCDEFGHIJKLMNOPRSTUVWXYZaeimnors&"


def _ink(rng: Generator) -> Colour:
    bold = hsv(pick(rng, [0, 0.14, 0.35, 0.62, rng.random()]), rng.uniform(0.7, 1), rng.uniform(0.5, 1))
    return pick(rng, [bold, (25, 25, 25), (245, 245, 245), any_colour(rng)], [4, 2.5, 1, 1.5])


def _star(rng: Generator, sheet: Array, middle: Array, radius: float, colour: Colour) -> None:
    points = pick(rng, [4, 5, 5, 5, 6, 8, 16])
    angles = np.arange(2 * points) * np.pi / points
    radii = np.where(np.arange(2 * points) % 2, rng.uniform(0.38, 0.6), 1) * radius
    fill(sheet, middle + np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None], colour)


def _word(rng: Generator, sheet: Array, middle: Array, room: Array, colour: Colour) -> None:
    word = "".join(pick(rng, _LETTERS) for _ in range(pick(rng, [1, 2, 2, 3, 4, 5, 7])))
    ink = np.zeros((64, 60 * len(word) + 20), np.uint8)
    cv2.putText(ink, word, (8, 46), int(rng.integers(5)), 1.5, (255,), 2, cv2.LINE_AA)
    cv2.dilate(ink, np.ones((pick(rng, [1, 2, 4, 5]),) * 2, np.uint8), dst=ink)
    left, top, width, height = cv2.boundingRect(ink)
    scale = min(room[0] / width, room[1] / height)
    stretch = min(room[1] / height, scale * rng.uniform(1, 1.6))
    shift = middle - np.array([(left + width / 2) * scale, (top + height / 2) * stretch])
    place = np.array([(scale, 0, shift[0]), (0, stretch, shift[1])])
    blend(sheet, colour, cv2.warpAffine(ink, place, sheet.shape[1::-1]).astype(np.float32) / 255)


def _brand(rng: Generator, sheet: Array, size: Array) -> None:
    colour, middle, short = _ink(rng), size / 2, size.min()
    room = np.array([size[0] * rng.uniform(0.55, 1), short * rng.uniform(0.3, 0.75)])
    if rng.random() < 0.3:
        badge = _ink(rng)
        axes = (int(room[0] * 0.55), int(room[1] * 0.65))
        cv2.ellipse(sheet, (int(middle[0]), int(middle[1])), axes, 0, 0, 360, badge, pick(rng, [-1, 3]))
    below = rng.random() < 0.6
    _word(rng, sheet, middle - (0, below * room[1] * rng.uniform(0, 0.3)), room, colour)
    if below:
        line, strip = middle + room * (0, rng.uniform(0.45, 0.75)), room * (1, rng.uniform(0.15, 0.4))
        if rng.random() < 0.5:
            fill(sheet, line + strip / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), _ink(rng))
        _word(rng, sheet, line, strip * 0.8, pick(rng, [colour, _ink(rng)]))
    if rng.random() < 0.25:
        _star(rng, sheet, middle - (0, room[1] * 0.9), short * rng.uniform(0.1, 0.25), _ink(rng))


def _flag(rng: Generator, sheet: Array, size: Array) -> None:
    left, top = (size * pick(rng, [0.01, rng.uniform(0.04, 0.22)])).astype(int) + 1
    flag = sheet[top:-top, left:-left]
    size, stripes = np.array(flag.shape[1::-1], float), pick(rng, [1, 2, 3, 3, 3, 5, 5, 9])
    colours = [_ink(rng), pick(rng, [(245, 245, 245), _ink(rng)]), _ink(rng)][: pick(rng, [2, 3])]
    for n, stripe in enumerate(
        np.array_split(flag, stripes, axis=int(stripes in (3, 5) and rng.integers(2)))
    ):
        stripe[:] = colours[n % len(colours)]
    emblem, charge = (
        size / 2,
        pick(rng, ["none", "triangle", "canton", "cross", "saltire"], [3, 2, 1, 1.5, 1]),
    )
    if charge == "triangle":
        fill(flag, np.array([(0, 0), (0.45, 0.5), (0, 1)]) * size, _ink(rng))
        emblem = size * (0.16, 0.5)
    elif charge == "canton":
        flag[: len(flag) // 2, : flag.shape[1] * 2 // 5] = _ink(rng)
        emblem = size * (0.2, 0.25)
    elif charge != "none":
        colour, width, x = _ink(rng), size.min() * rng.uniform(0.12, 0.25), pick(rng, [0.36, 0.5])
        arms = (
            [[(x, 0), (x, 1)], [(0, 0.5), (1, 0.5)]]
            if charge == "cross"
            else [[(0, 0), (1, 1)], [(0, 1), (1, 0)]]
        )
        for arm in arms:
            stroke(flag, np.array(arm) * size, colour, width)
    if rng.random() < 0.5:
        _star(rng, flag, emblem, size.min() * rng.uniform(0.12, 0.28), _ink(rng))
    elif rng.random() < 0.4:
        disc(flag, emblem, size.min() * rng.uniform(0.15, 0.3), _ink(rng))


def _pattern(rng: Generator, sheet: Array, size: Array) -> None:
    inset = int(size.min() * pick(rng, [0.02, rng.uniform(0.05, 0.14)])) + 1
    field = sheet[inset:-inset, inset:-inset]
    if rng.random() < 0.4:
        field[:] = _ink(rng)
    places = np.mgrid[: len(field), : field.shape[1]].transpose(1, 2, 0) - np.array(field.shape[:2]) / 2
    step = size.min() * rng.uniform(0.1, 0.4)
    u, v = np.moveaxis(turned(places, pick(rng, [0, np.pi / 4])) * 2 * np.pi / step, 2, 0)
    fine = 0.4 * size.min() / step if step > size.min() * 0.17 else 1  # coarser dots would be pips
    waves = [
        np.cos(u) * np.cos(v),
        np.cos(u + rng.uniform(0, 2) * np.cos(v)),
        np.cos(np.hypot(u, v)),
        np.maximum(np.cos(u), np.cos(v)) - 0.7,
        np.cos(np.arctan2(u, v) * pick(rng, [6, 10, 16])),
        np.cos(u * max(fine, 1) * 1.6) + np.cos(v * max(fine, 1) * 1.6) - 0.7,
    ]
    blend(field, _ink(rng), np.clip(pick(rng, waves) * 4 + 0.5, 0, 1) * rng.uniform(0.3, 1))


def _picture(rng: Generator, sheet: Array, size: Array) -> None:
    """A crest, an animal or a photo, which at this size are all blots of colour."""
    y, x = np.ogrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    power, reach = pick(rng, [2, 8]), rng.uniform(0.4, 1, 2)
    inside = np.abs(x / reach[0]) ** power + np.abs(y / reach[1]) ** power < 1
    mirrored, lines = rng.random() < 0.5, rng.random() < 0.4
    for _ in range(rng.integers(1, 4)):
        field = cloud(rng, sheet.shape[:2], size.min() * rng.uniform(0.07, 0.3))
        field = (field + field[:, ::-1]) * 0.7 if mirrored else field
        ink = (0.3 - np.abs(field)) * 6 if lines else field * 5 + 0.5
        blend(sheet, _ink(rng), np.clip(ink, 0, 1) * inside)


PRINTS = {"brand": _brand, "flag": _flag, "pattern": _pattern, "picture": _picture}


def printed(rng: Generator, back: Array, design: str) -> Array:
    """The back with the design on it, along the tile or across it."""
    turns = int(rng.random() < (0.5 if design == "brand" else 0.2))
    sheet = np.clip(np.rot90(back, turns), 0, 255).astype(np.uint8, order="C")
    PRINTS[design](rng, sheet, np.array(sheet.shape[1::-1]))
    return np.rot90(sheet, -turns).astype(np.float32, order="C")
