"""Sets as families own them, which the simulator's own styles do not cover."""

from dataclasses import replace

from numpy.random import Generator

from referee.values import Marking
from vision.drawing.backs import PRINTS
from vision.drawing.paint import hsv, pick
from vision.drawing.styles import SetStyle, bright_against


def with_printed_backs(rng: Generator, style: SetStyle) -> SetStyle:
    return replace(style, back_design=pick(rng, list(PRINTS), [4, 2.5, 2, 1.5]))


def with_coloured_numerals(rng: Generator, style: SetStyle) -> SetStyle:
    """A Mexican Train set: each number has its colour, and the two halves often face apart."""
    numerals = replace(
        style.numerals,
        height=rng.uniform(0.38, 0.74),
        quarter_turns=pick(rng, [(0, 0), (1, 1), (0, 2), (1, 3), (3, 1)], [2, 3, 0.5, 2, 2]),
        underlined=rng.random() < 0.6,
        marked=rng.random() < 0.8,
        empty_blank=rng.random() < 0.55,
    )
    pips = replace(style.pips, colours=tuple(bright_against(rng, style.body) for _ in range(16)))
    thickness = rng.uniform(0.2, 0.45) if rng.random() < 0.7 else style.thickness
    return replace(style, marking=Marking.NUMERALS, numerals=numerals, pips=pips, thickness=thickness)


def with_room_for_many_pips(rng: Generator, style: SetStyle) -> SetStyle:
    pips = replace(style.pips, empty_dimples=0, pattern=int(rng.integers(12)), on_lattice=rng.random() < 0.3)
    return replace(style, pips=pips)


def as_playing_cards(rng: Generator, style: SetStyle) -> SetStyle:
    """Domino cards are long and narrow, with pips as large as will fit."""
    body = hsv(
        rng.uniform(0.1, 0.17), pick(rng, [rng.uniform(0, 0.2), rng.uniform(0.5, 1)]), rng.uniform(0.8, 1)
    )
    ink = pick(rng, [hsv(0, rng.uniform(0.7, 1), rng.uniform(0.65, 0.95)), (25, 25, 25)], [3, 1])
    pips = replace(
        style.pips,
        colours=(ink,),
        radius=rng.uniform(0.12, 0.19),
        lone_radius=pick(rng, [0, rng.uniform(0.18, 0.3)]),
        spread=(rng.uniform(0.22, 0.3), rng.uniform(0.22, 0.28)),
        **dict.fromkeys(("outward", "hollow", "glint", "sheen", "empty_dimples"), 0),
    )
    divider = replace(style.divider, colour=ink, length=pick(rng, [1, 0.85]), rivet_radius=0, groove=0)
    flat = {"thickness": 0.01, "bevel": 0.01, "bevel_light": 0.02, "material": "plain", "half_tints": ()}
    return replace(
        style, body=body, side=body, width=rng.uniform(0.76, 1.05), pips=pips, divider=divider, **flat
    )
