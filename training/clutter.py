"""Things on a table that must never be read as tiles."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from referee.values import Marking
from vision.drawing.blocks import Block
from vision.drawing.faces import Face, FacePainter
from vision.drawing.paint import (
    Array,
    any_colour,
    blend,
    cloud,
    disc,
    fill,
    hsv,
    lit,
    mix,
    pick,
    rounded_box,
    shade,
    stroke,
    turned,
)
from vision.drawing.styles import Divider, random_style
from vision.drawing.surfaces import flat, newsprint

_UP = np.array([0, 0, 1.0])


def dice(rng: Generator, middle: Array, half_pixels: float) -> list[Block]:
    style = replace(random_style(rng, Marking.PIPS), width=1, divider=Divider(length=0), border=None)
    pips = replace(style.pips, outward=0, empty_dimples=0)
    painter = FacePainter(replace(style, pips=pips), max(24, round(half_pixels)))
    size, corner, angle, thrown = rng.uniform(0.28, 0.5), rng.uniform(0.2, 0.55), rng.uniform(0, 6.3), []
    opacity = np.zeros((painter.pixels, painter.pixels), np.uint8)
    fill(opacity, (rounded_box(1, 1, corner) + 1) * painter.pixels / 2 - 0.5, 255)

    def side(value: int, centre: Array, along: Array, across: Array) -> Block:
        painted = painter.face((value, 0), 0, 0)
        colour = painted.colour[:, : painter.pixels].copy()
        face, outward = Face(colour, opacity.astype(np.float32) / 255, painted.marks), np.cross(along, across)
        return Block(
            centre + outward * size,
            along * size,
            across * size,
            -2 * size * outward,
            corner * size,
            style.body,
            face,
        )

    for _ in range(rng.integers(1, 4)):
        top, front, right = (pick(rng, [n, 7 - n]) for n in rng.permutation(3) + 1)
        x, y = (np.append(axis, 0) for axis in turned(np.eye(2), angle + rng.normal(0, 0.3)))
        centre = np.append(middle, size)
        flanks = zip((front, right, 7 - front, 7 - right), (x, y, -x, -y), strict=True)
        sides = tuple(side(int(value), centre, along, -_UP) for value, along in flanks)
        thrown.append(replace(side(int(top), centre, x, y), flanks=sides))
        middle = middle + turned(np.array([size * rng.uniform(2.3, 4), 0]), angle + rng.normal(0, 0.4))
    return thrown


def strew(rng: Generator, surface: Array, half: float) -> Array:
    """Draw one flat thing on the surface, somewhere."""
    middle = rng.random(2) * surface.shape[1::-1]
    pick(
        rng,
        [_coins, _cup, _card, _keys, _gadget, _paper, _pen, _holes, _letters, _table_edge],
        [1, 0.6, 3, 1.7, 2, 1, 0.5, 0.7, 1, 0.5],
    )(rng, surface, middle, half)
    return surface


def hand(rng: Generator, picture: Array, half: float) -> Array:
    """Draw a hand over everything, and return what it covers."""
    covered = np.zeros(picture.shape[:2], np.uint8)
    angle, palm = rng.uniform(0, 6.3), rng.random(2) * picture.shape[1::-1]
    palm -= turned(np.array([2.5 * half, 0]), angle)
    limbs = [(np.array([(0, 0), (-12, 0)]), 2.6)]
    for n in range(-2, 3):
        knuckle, length = np.array([1.0, n * 0.55]), rng.uniform(1, 3.2)
        limbs.append(
            (
                np.array(
                    [(0, 0), knuckle, knuckle + turned(np.array([length, 0]), rng.normal(n * 0.15, 0.1))]
                ),
                0.68,
            )
        )
    skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    painted = flat(covered.shape, skin)
    for path, thickness in limbs:
        path = turned(path, angle) * half + palm
        stroke(covered, path, 255, thickness * half)
        stroke(painted, path, shade(skin, 0.75), thickness * half)
        stroke(painted, path, skin, thickness * half * 0.75)
        disc(
            painted,
            path[-1],
            half * 0.2,
            pick(rng, [mix(skin, (220, 220, 255), 0.4), any_colour(rng)], [5, 1]),
        )
    soft = cv2.blur(np.roll(covered, int(half * 0.3), axis=0), (int(half), int(half)))
    picture[:] = lit(picture, 1 - soft * np.float32(0.35 / 255))
    painted = lit(cv2.blur(painted, (3, 3)), 1 + 0.06 * cloud(rng, covered.shape, half * 0.5))
    blend(picture, painted, covered.astype(np.float32) / 255)
    return covered


def _box(
    rng: Generator, surface: Array, outline: Array, colour: tuple[float, float, float], half: float
) -> None:
    stroke(surface, outline + rng.normal(0, half * 0.02, 2), shade(colour, 0.35), half * 0.04, closed=True)
    fill(surface, outline, colour)


def _label(
    surface: Array, text: str, middle: Array, height: float, colour: tuple[float, float, float]
) -> None:
    corner = (int(middle[0] - height * 0.42 * len(text)), int(middle[1] + height / 2))
    cv2.putText(surface, text, corner, 0, height / 22, colour, 1 + int(height / 12), cv2.LINE_AA)


def _coins(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    metal = pick(rng, [hsv(0.1, rng.uniform(0, 0.7), rng.uniform(0.4, 0.9)), any_colour(rng)])
    for _ in range(rng.integers(1, 6)):
        radius = half * rng.uniform(0.3, 0.65)
        for share, gain in ((1.05, 0.4), (1, 1.1), (0.85, 0.75), (0.78, 1)):
            disc(surface, middle, radius * share, shade(metal, gain))
        if rng.random() < 0.5:
            _label(surface, pick(rng, ["1", "2", "5", "10", "50"]), middle, radius * 0.8, shade(metal, 0.6))
        else:
            for place in rng.uniform(-0.4, 0.4, (pick(rng, [0, 2, 4]), 2)):
                disc(surface, middle + place * radius, radius * 0.13, shade(metal, 0.2))
        middle = middle + turned(np.array([radius * rng.uniform(2, 3), 0]), rng.uniform(0, 6.3))


def _cup(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    radius, china = half * rng.uniform(1, 1.9), any_colour(rng)
    stroke(
        surface,
        middle + turned(np.array([(0, 0), (radius * 1.45, 0)]), rng.uniform(0, 6.3)),
        china,
        half * 0.45,
    )
    for share, colour in (
        (1.04, shade(china, 0.4)),
        (1, china),
        (0.88, shade(china, 0.7)),
        (0.75, any_colour(rng)),
    ):
        disc(surface, middle, radius * share, colour)
    for place in rng.uniform(-0.5, 0.5, (rng.integers(6), 2)):
        disc(surface, middle + place * radius, half * 0.08, (240, 240, 240))


def _card(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    size, angle = half * rng.uniform(0.6, 1.8), rng.uniform(0, 6.3)
    _box(rng, surface, turned(rounded_box(1, 0.7, 0.08), angle) * size + middle, (240, 243, 245), half)
    ink, turns = pick(rng, [(30, 30, 200), (25, 25, 25)]), np.linspace(0, 2 * np.pi, 24)
    lobes = 1 + pick(rng, [0.15, 0.3]) * np.cos(turns * pick(rng, [3, 4]))
    suit = np.column_stack([np.cos(turns), np.sin(turns)]) * lobes[:, None] * 0.12
    for x in np.linspace(-0.6, 0.6, rng.integers(2, 5)):
        for y in pick(rng, [(0,), (-0.3, 0.3), (-0.3, 0.3)]):
            fill(surface, turned(suit + np.array([x, y]), angle) * size + middle, ink)
    for corner in turned(np.array([(-0.82, 0.55), (0.82, -0.55)]), angle):
        _label(surface, pick(rng, "23456789AK"), corner * size + middle, size * 0.18, ink)


def _keys(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    pitch, rows, columns = half * rng.uniform(0.6, 1.15), int(rng.integers(3, 6)), int(rng.integers(3, 11))
    key, ink = pick(rng, [((35, 35, 35), (230, 230, 230)), ((230, 232, 232), (50, 50, 50))])
    case = pick(rng, [shade(key, 0.6), any_colour(rng)])
    _box(rng, surface, rounded_box(columns / 2 + 0.6, rows / 2 + 0.2, 0.2) * pitch + middle, case, half)
    stagger, height = pick(rng, [0, 0.3]), rng.uniform(0.2, 0.45)
    for row, column in np.ndindex(rows, columns):
        at = (
            middle
            + (np.array([column + stagger * (row % 2), row]) - (columns / 2 - 0.5, rows / 2 - 0.5)) * pitch
        )
        _box(rng, surface, rounded_box(0.43, 0.43, 0.1) * pitch + at, key, half)
        _label(surface, pick(rng, "QWERTYUOPASDFG1234567890.:"), at, pitch * height, ink)


def _letters(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    """A word spelt in squares, as on a board or with another game's pieces."""
    width, height = half * rng.uniform(0.5, 1.1), half * rng.uniform(0.8, 1.1)
    square, ink = (
        pick(rng, [(235, 240, 240), any_colour(rng)]),
        pick(rng, [(25, 25, 25), any_colour(rng)], [3, 1]),
    )
    for n in range(-3, rng.integers(-1, 4)):
        at = middle + np.array([n * width, 0])
        _box(rng, surface, rounded_box(width * 0.48, height * 0.48, half * 0.05) + at, square, half)
        _label(surface, pick(rng, "ABDEHKMNRSTUWabdeghmnou"), at, min(width, height) * 0.7, ink)


def _gadget(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    """A phone, remote control, brick or box: a slab, perhaps with buttons all over it."""
    angle, body = rng.uniform(0, 6.3), pick(rng, [any_colour(rng), (28, 28, 28), (235, 235, 235)])
    length, width = half * rng.uniform(0.8, 3.5), half * rng.uniform(0.4, 1.4)
    _box(rng, surface, turned(rounded_box(length, width, half * 0.15), angle) + middle, body, half)
    if rng.random() < 0.4:
        fill(surface, turned(rounded_box(length * 0.88, width * 0.85, 2), angle) + middle, any_colour(rng))
    elif length > 2.6 * width or rng.random() < 0.4:
        button = any_colour(rng) if length > 2.6 * width else shade(body, 0.85)
        for x in np.linspace(-0.8, 0.8, rng.integers(4, 10)):
            for y in (-0.55, 0, 0.55):
                disc(surface, turned(np.array([x * length, y * width]), angle) + middle, width * 0.17, button)


def _paper(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    left, top = middle.astype(int) // 2
    sheet = surface[top : top + int(half * rng.uniform(1, 6)), left : left + int(half * rng.uniform(2, 6))]
    sheet[:] = newsprint(rng, sheet.shape[:2], half * 0.7, any_colour(rng))


def _pen(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    path = middle + np.cumsum(rng.normal(0, half * 2, (pick(rng, [2, 2, 5]), 2)), axis=0)
    stroke(surface, path, any_colour(rng), half * rng.uniform(0.08, 0.4))


def _holes(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    step, radius = (
        turned(np.array([half * rng.uniform(0.25, 0.7), 0]), rng.uniform(0, 6.3)),
        half * rng.uniform(0.06, 0.13),
    )
    colour = pick(rng, [(15, 15, 15), (240, 240, 240), any_colour(rng)])
    for n in range(-8, 8):
        disc(surface, middle + n * step, radius, colour)


def _table_edge(rng: Generator, surface: Array, middle: Array, half: float) -> None:
    beyond = turned(np.array([(0, -30), (30, -30), (30, 30), (0, 30)]) * half, rng.uniform(0, 6.3))
    _box(rng, surface, beyond + middle, any_colour(rng), half)
