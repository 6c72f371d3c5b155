"""What one set of tiles looks like. Lengths are in half-tile widths; a tile is 2 long."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from referee.values import Marking
from vision.drawing.paint import Colour, any_colour, hsv, lightness, log_uniform, mix, pick, shade
from vision.drawing.patterns import DOT_ARRANGEMENTS

_IVORY: Colour = (228, 241, 247)
_INK: Colour = (28, 24, 24)
_WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Divider:
    colour: Colour = _INK
    width: float = 0.04
    length: float = 0.8
    """As a share of the tile's width; 0 for a set with none."""
    groove: float = 0.0
    """How strongly one wall of the groove catches the light."""
    rivet_radius: float = 0.0
    rivet_colour: Colour = (70, 150, 190)


@dataclass(frozen=True)
class Pips:
    colours: tuple[Colour, ...] = (_INK,)
    """By value, going round when there are fewer colours than values."""
    radius: float = 0.095
    spread: tuple[float, float] = (0.26, 0.27)
    """How far the outer pips lie from the half's middle, along and across."""
    outward: float = 0.0
    """How far the pattern sits from the half's middle, away from the divider."""
    hollow: float = 0.25
    glint: float = 0.3
    glint_size: float = 0.22
    sheen: float = 0.0
    """A broad reflection of the room, on the side away from the glint."""
    rim: float = 0.0
    squareness: float = 2.0
    """The exponent of the pip's superellipse: 2 is round, 1 a diamond."""
    wear: float = 0.0
    empty_dimples: float = 0.0
    """How visible the unpainted dimples of a moulded set are."""
    pattern: int = 0
    crosswise: bool = False
    """Whether rows of pips run across the tile."""
    on_lattice: bool = False
    """Whether ten pips or more fill part of a grid, in place of a usual pattern."""
    lone_radius: float = 0.0
    """Of the pip of a 1, where that is larger than the others."""


@dataclass(frozen=True)
class Dots:
    arrangements: tuple[str, ...] = DOT_ARRANGEMENTS
    size_spread: float = 0.0
    mixed_colours: bool = False


@dataclass(frozen=True)
class Numerals:
    font: str | None = None
    """A font file; None is the one that comes with Pillow."""
    height: float = 0.52
    stretch: float = 1.0
    weight: float = 0.0
    squareness: float = 0.0
    tracking: float = 0.07
    quarter_turns: tuple[int, int] = (0, 0)
    underlined: bool = False
    """Whether a lone 6 or 9 has a line under it, in place of the dot."""
    marked: bool = True
    """Whether a lone 6 or 9 has either."""
    empty_blank: bool = False
    """Whether a blank is left empty, and not written as 0."""


@dataclass(frozen=True)
class SetStyle:
    marking: Marking = Marking.PIPS
    body: Colour = _IVORY
    back: Colour = _IVORY
    side: Colour = _IVORY
    material: str = "plain"
    grain: float = 0.0
    dirt: float = 0.0
    width: float = 0.99
    thickness: float = 0.33
    corner: float = 0.11
    bevel: float = 0.04
    bevel_light: float = 0.2
    bevel_shade: float = 0.12
    border: tuple[Colour, float, float] | None = None
    """A printed line round the face: its colour, inset and width."""
    half_tints: tuple[Colour, ...] = ()
    back_design: str = "plain"
    seed: int = 0
    divider: Divider = Divider()
    pips: Pips = Pips()
    dots: Dots = Dots()
    numerals: Numerals = Numerals()


def random_style(rng: Generator, marking: Marking, fonts: Sequence[str | None] = (None,)) -> SetStyle:
    card = rng.random() < {Marking.PIPS: 0.12, Marking.DOTS: 0.8, Marking.NUMERALS: 0.4}[marking]
    material, body = _body(rng, pale=marking is not Marking.PIPS and rng.random() < 0.7)
    ink = _ink_for(rng, body)
    back = pick(rng, [body, any_colour(rng), _INK], [6, 2, 1.5])
    pips = _pips(rng, body, ink, card, marking)
    if marking is Marking.PIPS and rng.random() < (0.5 if lightness(body) < 70 else 0.04):
        pips = replace(pips, empty_dimples=rng.uniform(0.3, 1))
    border = (
        pick(rng, [ink, any_colour(rng)]),
        pick(rng, [0, rng.uniform(0, 0.05)]),
        rng.uniform(0.01, 0.035),
    )
    tinted = card and lightness(body) > 190 and rng.random() < 0.15
    return SetStyle(
        marking=marking,
        body=body,
        back=back,
        side=pick(rng, [body, back, shade(body, 0.8)], [6, 1.5, 2]),
        material=material,
        grain=rng.uniform(0.01, 0.11),
        dirt=pick(rng, [0, rng.random()]),
        width=pick(rng, [rng.uniform(0.95, 1.03), rng.uniform(0.86, 1.14)], [4, 1]),
        thickness=rng.uniform(0.005, 0.08) if card else rng.uniform(0.15, 0.52),
        corner=pick(rng, [rng.uniform(0.005, 0.04), rng.uniform(0.04, 0.2)], [1.5 if card else 0.35, 1]),
        bevel=0.01 if card else rng.uniform(0.015, 0.08),
        bevel_light=rng.uniform(0, 0.1 if card else 0.45),
        bevel_shade=rng.uniform(0.05, 0.3 if card else 0.65),
        border=border if rng.random() < (0.55 if card else 0.04) else None,
        half_tints=tuple(mix(body, hsv(rng.random(), 1, 1), 0.1) for _ in range(7)) if tinted else (),
        back_design=pick(rng, ["plain", "logo", "text", "relief", "hatch"], [4, 2, 1.5, 1.5, 1]),
        seed=int(rng.integers(2**31)),
        divider=_divider(rng, body, ink, card, moulded=pips.empty_dimples > 0),
        pips=pips,
        dots=Dots(size_spread=pick(rng, [0, rng.uniform(0.1, 0.45)]), mixed_colours=rng.random() < 0.5),
        numerals=_numerals(rng, fonts),
    )


def _body(rng: Generator, pale: bool) -> tuple[str, Colour]:
    white = hsv(rng.random(), rng.uniform(0, 0.07), rng.uniform(0.82, 1))
    ivory = hsv(rng.uniform(0.07, 0.18), rng.uniform(0.06, 0.42), rng.uniform(0.75, 1))
    black = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.04, 0.22))
    resin = hsv(
        pick(rng, [0, 0.4, 0.62, rng.random()]) + rng.normal(0, 0.03),
        rng.uniform(0.5, 1),
        rng.uniform(0.3, 0.9),
    )
    wood = hsv(rng.uniform(0.05, 0.11), rng.uniform(0.25, 0.7), rng.uniform(0.3, 0.92))
    bodies = [("plain", white), ("plain", ivory), ("plain", black), ("plain", resin), ("wood", wood)]
    material, colour = pick(rng, bodies, [1, 1, 0, 0, 0] if pale else [2.6, 2.6, 2, 1.7, 1.1])
    return ("marble" if rng.random() < 0.08 else material), colour


def _ink_for(rng: Generator, body: Colour) -> Colour:
    dark = lightness(body) < rng.uniform(105, 150)
    if rng.random() < 0.12:
        return bright_against(rng, body)
    return hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.75, 1) if dark else rng.uniform(0.02, 0.22))


def bright_against(rng: Generator, body: Colour) -> Colour:
    """A colour that shows on the body, though perhaps by hue alone, as yellow does on ivory."""
    while True:
        colour = pick(
            rng,
            [
                hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.3, 1)),
                hsv(rng.uniform(0.08, 0.16), rng.uniform(0.6, 1), rng.uniform(0.85, 1)),
                hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.1, 0.95)),
            ],
            [7, 1.3, 1.7],
        )
        in_one_channel = max(abs(a - b) for a, b in zip(colour, body, strict=True))
        if in_one_channel / 2 + abs(lightness(colour) - lightness(body)) > 85:
            return colour


def _pips(rng: Generator, body: Colour, ink: Colour, flat: bool, marking: Marking) -> Pips:
    coloured = rng.random() < (0.6 if marking is Marking.DOTS else 0.38)
    radius = rng.triangular(0.055, 0.115, 0.145)
    across = min(rng.uniform(0.23, 0.39), 0.47 - radius)
    along = min(across * rng.uniform(0.8, 1.1), 0.455 - radius)
    flat = flat or rng.random() < 0.15
    return Pips(
        colours=tuple(bright_against(rng, body) for _ in range(13)) if coloured else (ink,),
        radius=radius,
        spread=(along, across),
        outward=rng.uniform(-0.015, min(0.045, 0.475 - radius - along)),
        hollow=0 if flat else rng.uniform(0, 0.6),
        glint=0 if flat else pick(rng, [0, rng.uniform(0.1, 1.1)], [1, 3]),
        glint_size=log_uniform(rng, 0.12, 0.5),
        sheen=0 if flat else pick(rng, [0, rng.uniform(0.05, 0.4)]),
        rim=pick(rng, [0, rng.uniform(-0.6, 0.5)], [2, 1]),
        squareness=pick(rng, [2, rng.uniform(1.1, 5)], [30, 1]),
        wear=pick(rng, [0, rng.uniform(0, 0.55)], [2.5, 1]),
        pattern=pick(rng, [0, 1, 2], [6, 1, 0.7]),
        crosswise=rng.random() < 0.15,
    )


def _divider(rng: Generator, body: Colour, ink: Colour, card: bool, moulded: bool) -> Divider:
    plain = _INK if lightness(body) > 110 else _WHITE
    faint = mix(
        body, pick(rng, [_INK, _WHITE], [3 if lightness(body) > 50 else 0.7, 1]), rng.uniform(0.06, 0.3)
    )
    is_faint = rng.random() < (0.7 if moulded else 0.12)
    missing = rng.random() < (0.6 if moulded else 0.06)
    metal = pick(
        rng, [hsv(0.12, rng.uniform(0.3, 0.8), rng.uniform(0.35, 0.9)), hsv(0, 0, rng.uniform(0.2, 0.85))]
    )
    return Divider(
        colour=faint if is_faint else pick(rng, [ink, plain, bright_against(rng, body)], [6, 3, 1]),
        width=log_uniform(rng, 0.014, 0.05 if card or is_faint else 0.12),
        length=0
        if missing
        else pick(rng, [1, rng.uniform(0.6, 0.93)], [1.5 if card else 0.05 if is_faint else 0.25, 1]),
        groove=0 if card else pick(rng, [0, rng.uniform(0.05, 0.6)]),
        rivet_radius=rng.uniform(0.035, 0.095) if not (card or missing) and rng.random() < 0.3 else 0,
        rivet_colour=metal,
    )


def _numerals(rng: Generator, fonts: Sequence[str | None]) -> Numerals:
    return Numerals(
        font=pick(rng, fonts),
        height=rng.uniform(0.36, 0.72),
        stretch=log_uniform(rng, 0.75, 1.2),
        weight=pick(rng, [0, rng.uniform(0, 0.045)]),
        squareness=pick(rng, [0, rng.uniform(0.2, 1)], [2, 1]),
        tracking=rng.uniform(0.02, 0.18),
        quarter_turns=pick(rng, [(0, 0), (1, 1), (0, 2), (1, 3), (3, 1)], [5, 3.5, 0.4, 0.5, 0.5]),
        underlined=rng.random() < 0.1,
    )
