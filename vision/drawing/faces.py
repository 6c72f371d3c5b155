"""The face and back of one tile, seen square on."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from referee.values import Faces, Marking
from vision.drawing.backs import PRINTS, printed
from vision.drawing.numerals import numeral_ink
from vision.drawing.paint import (
    Array,
    Colour,
    any_colour,
    blend,
    cloud,
    disc,
    hsv,
    lightness,
    mix,
    pick,
    stroke,
)
from vision.drawing.patterns import closest_gap, dot_places, lattice_places, pip_places
from vision.drawing.styles import SetStyle

_WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Face:
    colour: Array
    opacity: Array
    marks: Array
    """The centre of each pip or dot, from the tile's middle, in half-tile widths."""


class FacePainter:
    """Paints the tiles of one set at one resolution, each lying along x with its first half on the left."""

    def __init__(self, style: SetStyle, half_pixels: int) -> None:
        self.style = style
        self.pixels = half_pixels
        rows, columns = round(style.width * half_pixels), 2 * half_pixels
        y, x = np.mgrid[:rows, :columns].astype(np.float32)
        self._x, self._y = (x + 0.5 - half_pixels) / half_pixels, (y + 0.5 - rows / 2) / half_pixels
        past_x = np.abs(self._x) - (1 - style.corner)
        past_y = np.abs(self._y) - (rows / half_pixels / 2 - style.corner)
        outside = np.hypot(np.maximum(past_x, 0), np.maximum(past_y, 0))
        self._inset = style.corner - outside - np.minimum(np.maximum(past_x, past_y), 0)
        self._opacity = np.clip(self._inset * half_pixels + 0.5, 0, 1).astype(np.float32)
        self._bevel = np.clip(1 - self._inset / style.bevel, 0, 1) ** 1.5
        self._slope_y, self._slope_x = (
            -slope * half_pixels * self._bevel for slope in np.gradient(self._inset)
        )

    def face(self, faces: Faces, light_angle: float, seed: int) -> Face:
        rng = np.random.default_rng([self.style.seed, seed, *sorted(faces or (99,))])
        canvas = self._blank(rng, self.style.body)
        if tints := self.style.half_tints:
            for half, number in enumerate(faces or (9, 9)):
                canvas[:, half * self.pixels : (half + 1) * self.pixels] = tints[number % len(tints)]
        if self.style.border:
            colour, inset, width = self.style.border
            blend(canvas, colour, self._band(self._inset - inset - width / 2, width))
        self._divide(canvas, light_angle)
        marks = [np.zeros((0, 2))]
        for side, value in zip((-1, 1), faces or (None, None), strict=True):
            if self.style.marking is Marking.NUMERALS and value is not None:
                self._write(canvas, side, value)
            elif self.style.marking is Marking.DOTS and value is not None:
                marks.append(self._scatter(canvas, side, value, seed, light_angle))
            else:
                marks.append(self._pip(canvas, rng, side, value, light_angle))
        return Face(self._finished(canvas, rng, light_angle), self._opacity, np.vstack(marks))

    def back(self, light_angle: float, seed: int) -> Face:
        rng = np.random.default_rng([self.style.seed, seed])
        canvas = self._blank(rng, self.style.back)
        design = np.random.default_rng(self.style.seed)
        if self.style.back_design in PRINTS:
            canvas = printed(design, canvas, self.style.back_design)
        else:
            relief = mix(self.style.back, pick(design, [(0, 0, 0), _WHITE]), design.uniform(0.1, 0.35))
            ink = relief if self.style.back_design == "relief" else pick(design, [relief, any_colour(design)])
            blend(canvas, ink, self._back_design(design).astype(np.float32) / 255)
        return Face(self._finished(canvas, rng, light_angle), self._opacity, np.zeros((0, 2)))

    def _blank(self, rng: Generator, colour: Colour) -> Array:
        shape, grain = self._x.shape, self.style.grain
        if self.style.material == "wood":
            gain = 1 + grain * cloud(rng, shape, self.pixels, self.pixels * rng.uniform(0.04, 0.12))
            gain *= rng.uniform(0.85, 1.1)
        elif self.style.material == "marble":
            gain = 1 + grain * cloud(rng, shape, self.pixels * 0.3)
        else:
            gain = 1 + rng.normal(0, 0.02) + rng.normal(0, 0.02) * self._x + rng.normal(0, 0.03) * self._y
        return np.asarray(gain[..., None] * np.array(colour, np.float32), np.float32)

    def _band(self, distance: Array, width: float) -> Array:
        return np.asarray(
            np.clip((width / 2 - np.abs(distance)) * self.pixels + 0.5, 0, min(1, width * self.pixels))
        )

    def _divide(self, canvas: Array, light_angle: float) -> None:
        divider = self.style.divider
        middle = np.s_[:, int(self.pixels * 0.85) : int(self.pixels * 1.15) + 1]
        canvas, x, y = canvas[middle], self._x[middle], self._y[middle]
        if divider.length:
            reach = self._band(y, divider.length * self.style.width)
            blend(canvas, divider.colour, self._band(x, divider.width) * reach)
            wall = self._band(x - np.cos(light_angle) * divider.width * 0.4, divider.width * 0.3)
            blend(canvas, _WHITE, wall * reach * divider.groove)
        if radius := divider.rivet_radius:
            blend(canvas, mix(divider.rivet_colour, (0, 0, 0), 0.5), self._band(np.hypot(x, y), 2 * radius))
            blend(canvas, divider.rivet_colour, self._band(np.hypot(x, y), 1.5 * radius))
            glint = np.hypot(x - np.cos(light_angle) * radius * 0.3, y - np.sin(light_angle) * radius * 0.3)
            blend(canvas, _WHITE, self._band(glint, 0.6 * radius) * 0.8)

    def _write(self, canvas: Array, side: int, value: int) -> None:
        size = min(self.pixels, len(canvas))
        ink = np.rot90(
            numeral_ink(value, self.style.numerals, size), self.style.numerals.quarter_turns[side > 0]
        )
        top, left = (len(canvas) - size) // 2, (side > 0) * self.pixels + (self.pixels - size) // 2
        colours = self.style.pips.colours
        blend(canvas[top : top + size, left : left + size], colours[value % len(colours)], ink)

    def _pip(self, canvas: Array, rng: Generator, side: int, value: int | None, light_angle: float) -> Array:
        pips = self.style.pips
        count = 9 if value is None else value
        pattern = pip_places(count, 0 if value is None else pips.pattern)
        if pips.on_lattice and count > 9:
            pattern = lattice_places(count, self.style.seed)
        if pips.crosswise:
            pattern = pattern[:, ::-1]
        if pips.pattern == 2 and count in (2, 3):
            pattern = pattern * (1, 0.5 * (self.style.seed % 3))
        spread = np.array(pips.spread) * (1, self.style.width)
        if count > 6:  # makers spread the larger patterns to make room
            spread = np.maximum(spread, (0.28 if count > 9 else 0.25, 0.26 * self.style.width))
        if count > 12:
            spread = np.maximum(spread, (0.31, 0.29 * self.style.width))
        middle = (side * (0.5 + pips.outward), 0)
        places = pattern * spread * (1, pick(rng, [1, -1])) + middle
        radius = min(pips.radius, closest_gap(places) * 0.485)
        if count == 1:
            radius = max(radius, pips.lone_radius)
        if pips.empty_dimples and count < 10:
            sockets = pip_places(9) * spread + middle
            if (
                not self.style.divider.length and side > 0 and spread[0] < 0.28
            ):  # with no divider the dimples run right across
                sockets = np.vstack([sockets, sockets[:3] * (0, 1)])
            self._dimple(canvas, sockets, radius, light_angle)
        colours = [pips.colours[count % len(pips.colours)]] * count
        if value is None:
            first, step = rng.random(), pick(rng, [1 / 9, 2 / 9, 1 / 6, 1 / 5, 1 / 4, 1 / 3, 0.382])
            palette = [
                hsv(first + n * step, rng.uniform(0.7, 1), rng.uniform(0.55, 0.95)) for n in range(count)
            ]
            colours = [palette[n] for n in rng.permutation(count)]
        sprite = self._sprite(radius, light_angle)
        for place, colour in zip(places, colours, strict=True):
            self._stamp(canvas, place, sprite, colour, 1 - pips.wear * rng.random() ** 2)
        return np.asarray(places)

    def _scatter(self, canvas: Array, side: int, value: int, seed: int, light_angle: float) -> Array:
        # Seeded by the value and mirrored by side, so that a card looks the same when it is turned round.
        rng = np.random.default_rng([self.style.seed, seed, value])
        pips, dots = self.style.pips, self.style.dots
        reach = rng.uniform(0.28, 0.36)
        places = dot_places(rng, value, pick(rng, dots.arrangements)) * (reach, reach * self.style.width)
        largest = min(pips.radius * (1 + dots.size_spread), closest_gap(places) * 0.46, 0.46 - reach)
        places = (places + np.array([0.5, 0])) * side
        for place in places:
            radius = max(largest * (1 - dots.size_spread * rng.random()), min(largest, 0.045))
            colour = (
                pick(rng, pips.colours) if dots.mixed_colours else pips.colours[value % len(pips.colours)]
            )
            self._stamp(canvas, place, self._sprite(radius, light_angle), colour, 1)
        return np.asarray(places)

    def _sprite(self, radius: float, light_angle: float) -> tuple[Array, Array, Array]:
        """A pip's opacity, the shading of its hollow, and its glint."""
        pips, pixels = self.style.pips, radius * self.pixels
        steps = np.arange(-int(pixels) - 1, int(pixels) + 2, dtype=np.float32) / pixels
        x, y = steps[None], steps[:, None]
        out = (np.abs(x) ** pips.squareness + np.abs(y) ** pips.squareness) ** (1 / pips.squareness)
        cos, sin = float(np.cos(light_angle)), float(np.sin(light_angle))
        toward, aside = x * cos + y * sin, y * cos - x * sin
        shading = 1 - pips.hollow * toward * 0.7 + pips.rim * out**4
        glint = pips.glint * np.exp(-((toward + 0.4) ** 2 + aside**2 * 0.5) / pips.glint_size**2)
        glint = glint + pips.sheen * np.exp(-((toward - 0.25) ** 2 + aside**2) / 0.3)
        return np.clip((1 - out) * pixels + 0.5, 0, 1), shading, np.minimum(glint, 1)

    def _stamp(
        self, canvas: Array, place: Array, sprite: tuple[Array, Array, Array], colour: Colour, strength: float
    ) -> None:
        size = len(sprite[0])
        left = round(place[0] * self.pixels + canvas.shape[1] / 2 - size / 2)
        top = round(place[1] * self.pixels + canvas.shape[0] / 2 - size / 2)
        under = canvas[max(top, 0) : top + size, max(left, 0) : left + size]
        seen = np.s_[
            max(-top, 0) : max(-top, 0) + under.shape[0], max(-left, 0) : max(-left, 0) + under.shape[1]
        ]
        opacity, shading, glint = (part[seen] for part in sprite)
        ink = shading[..., None] * np.array(colour, np.float32)
        blend(under, ink + (255 - ink) * glint[..., None], opacity * strength)

    def _dimple(self, canvas: Array, places: Array, radius: float, light_angle: float) -> None:
        body, strength = self.style.body, self.style.pips.empty_dimples
        opacity, shading, glint = self._sprite(radius, light_angle)
        if self.style.seed % 2:  # a worn lip shows as a ring
            glint = (
                glint
                + 2 * opacity * (1 - cv2.erode(opacity, np.ones((3, 3), np.uint8))) * (shading < 1.1) * 0.3
            )
        sprite = opacity, shading if lightness(body) < 70 else 1 + (shading - 1) * 0.3, glint * 0.22 + 0.03
        for place in places:
            self._stamp(
                canvas, place, sprite, mix(body, (0, 0, 0), 0.3 if lightness(body) < 70 else 0.04), strength
            )

    def _back_design(self, rng: Generator) -> Array:
        ink, size = np.zeros(self._x.shape, np.uint8), self.pixels
        middle = np.array(ink.shape[::-1]) / 2
        design = self.style.back_design
        if design == "text":
            word = "".join(pick(rng, "ABCDEGHIKLMNOPRSTUVaeiou") for _ in range(rng.integers(2, 8)))
            scale = min(1.6 * size / cv2.getTextSize(word, 0, 1, 2)[0][0], size / 45)
            (width, height), _ = cv2.getTextSize(word, 0, scale, 2)
            cv2.putText(
                ink, word, (int(middle[0] - width / 2), int(middle[1] + height / 2)), 0, scale, (255,), 2
            )
        elif design == "hatch":
            step = rng.uniform(0.08, 0.3)
            weave = ((self._x + self._y) % step < step / 3) | ((self._x - self._y) % step < step / 3)
            ink[weave & (self._inset > 0.08)] = 255
        elif design != "plain":
            angles = np.linspace(0, 2 * np.pi, 48)
            for _ in range(rng.integers(1, 4)):
                radius = rng.uniform(0.15, 0.33) * (
                    1 + rng.uniform(0, 0.35) * np.cos(angles * rng.integers(2, 9))
                )
                curve = (
                    np.column_stack([np.cos(angles) * rng.uniform(1, 2.3), np.sin(angles)]) * radius[:, None]
                )
                stroke(ink, middle + curve * size, 255, size * rng.uniform(0.02, 0.1), closed=True)
            if rng.random() < 0.4:
                disc(ink, middle, size * rng.uniform(0.06, 0.3), 255)
        if design != "plain" and rng.random() < 0.4:
            ink[np.abs(self._inset - 0.09) < 0.015] = 255
        return ink

    def _finished(self, canvas: Array, rng: Generator, light_angle: float) -> Array:
        facing = self._slope_x * float(np.cos(light_angle)) + self._slope_y * float(np.sin(light_angle))
        strength = self.style.bevel_light
        canvas *= (1 + 0.5 * strength * facing - self.style.bevel_shade * self._bevel)[..., None]
        canvas += (strength * 150 * np.maximum(facing, 0) ** 2)[..., None]
        colour = np.clip(canvas, 0, 255).astype(np.uint8)
        for _ in range(rng.poisson(self.style.dirt * 4)):
            spot = rng.random(2) * colour.shape[1::-1]
            stain = mix(self.style.body, any_colour(rng), rng.uniform(0.1, 0.5))
            if rng.random() < 0.6:
                disc(colour, spot, self.pixels * rng.uniform(0.005, 0.022), stain)
            else:
                stroke(colour, spot + np.cumsum(rng.normal(0, 0.12 * self.pixels, (3, 2)), axis=0), stain, 1)
        return colour
