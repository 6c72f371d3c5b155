"""The kinds of picture that the reader is scored on. Each trial renders one, and names its set."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.random import Generator

from referee.values import Faces, Marking, Tile, TileSet, tile_set
from training import clutter, holding, materials, owned
from training.scenes import Extras, Scene, packed_tiles, photo_surface, random_tiles, shoot
from vision.drawing import markers
from vision.drawing.camera import Camera
from vision.drawing.paint import lightness, log_uniform, pick
from vision.drawing.patterns import HELD_OUT_ARRANGEMENTS
from vision.drawing.stage import Laid, Lamp, Posture, Stage, in_perspective
from vision.drawing.styles import SetStyle, random_style
from vision.photos import encode_jpeg

_LEAST_CONTRAST = 45
_ANY_NUMBERS = TileSet(
    "numerals", tuple(Tile(a, b) for a in range(1, 100) for b in range(1, a + 1)), Marking.NUMERALS, True
)


@dataclass(frozen=True)
class Conditions:
    harshness: float = 0
    half_pixels: tuple[float, float] = (32, 80)
    tilt_degrees: tuple[float, float] = (0, 40)


Trial = Callable[[Generator, Conditions], tuple[Scene, TileSet]]
Restyling = Callable[[Generator, SetStyle], SetStyle]


def _ordinary(style: SetStyle) -> bool:
    """Whether a maker would sell it: plain marks, and a divider that is not like the crack between tiles."""
    inks = (*style.pips.colours, style.divider.colour)
    clear = min(abs(lightness(ink) - lightness(style.body)) for ink in inks) > _LEAST_CONTRAST
    return clear and 0 < style.divider.length < 1


def stage_for(
    rng: Generator,
    marking: Marking,
    conditions: Conditions,
    halves_across: int = 11,
    things: float = 0.5,
    restyle: Restyling | None = None,
    hub: bool = False,
) -> Stage:
    styles = (random_style(rng, marking, pick(rng, materials.typefaces(held_out=True))) for _ in count())
    restyled = (restyle(rng, each) for each in styles) if restyle else styles
    style = next(each for each in restyled if conditions.harshness or _ordinary(each))
    style = replace(style, dots=replace(style.dots, arrangements=HELD_OUT_ARRANGEMENTS))
    half = log_uniform(rng, *conditions.half_pixels)
    side = int(half * halves_across)
    camera = Camera(
        (side, side), half, log_uniform(rng, 14, 50), rng.uniform(*conditions.tilt_degrees), style.thickness
    )
    surface = photo_surface(rng, pick(rng, materials.photos(held_out=True)), side)
    for _ in range(rng.poisson(things)):
        clutter.strew(rng, surface, half)
    if hub:
        markers.hub(rng, surface, rng.uniform(0.2, 0.8, 2) * side, half)
    return Stage(style, camera, Lamp.random(rng), in_perspective(surface, camera, rng.uniform(0, 6.3)))


def shuffled(rng: Generator, chosen: TileSet, style: SetStyle) -> list[Faces]:
    stock = [chosen.tiles[n].faces for n in rng.permutation(len(chosen.tiles))]
    if (
        style.pips.empty_dimples and style.marking is Marking.PIPS
    ):  # such sets have room for no more than nine pips
        return [faces for faces in stock if not faces or max(faces) < 10]
    return stock


def face_up(rng: Generator, stage: Stage, stock: list[Faces], reach: float = 4) -> list[Laid]:
    places = random_tiles(rng, stage.style, reach)
    return [
        replace(tile, faces=faces, posture=Posture.FACE_UP)
        for tile, faces in zip(places, stock, strict=False)
    ]


def _dealt_from(chosen: TileSet, wild_share: float = 0, restyle: Restyling | None = None) -> Trial:
    def trial(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
        stage = stage_for(rng, chosen.marking, conditions, restyle=restyle)
        stock = shuffled(rng, chosen, stage.style)
        laid = []
        for tile, faces in zip(random_tiles(rng, stage.style, 4), stock, strict=False):
            laid.append(
                replace(tile, faces=pick(rng, [None, (9, 9)]) if rng.random() < wild_share else faces)
            )
        return shoot(rng, stage, laid, harshness=conditions.harshness), chosen

    return trial


def _clutter(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    stage = stage_for(rng, Marking.PIPS, conditions, halves_across=14, things=5)
    backs: list[Laid] = [
        replace(tile, posture=Posture.FACE_DOWN) for tile in random_tiles(rng, stage.style, 5)[:4]
    ]
    with_dice, with_hand = rng.random() < 0.6, rng.random() < 0.3
    return shoot(rng, stage, backs, with_dice, with_hand, conditions.harshness), tile_set("double-twelve")


def moulded(rng: Generator, style: SetStyle) -> SetStyle:
    while not style.pips.empty_dimples:
        style = random_style(rng, Marking.PIPS)
    return style


def _nines(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    """Tight blocks of the highest tiles."""
    stage, chosen = stage_for(rng, Marking.PIPS, conditions), tile_set("double-nine")
    stock = sorted(shuffled(rng, chosen, stage.style), key=lambda faces: -Tile.of(faces).high)
    places = packed_tiles(rng, stage.style, 4)
    laid = [replace(tile, faces=faces) for tile, faces in zip(places, stock, strict=False)]
    return shoot(rng, stage, laid, harshness=conditions.harshness), chosen


def _backs(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    stage = stage_for(rng, Marking.PIPS, conditions, restyle=owned.with_printed_backs)
    chosen = tile_set("double-six")
    laid = face_up(rng, stage, shuffled(rng, chosen, stage.style))
    laid[::2] = [replace(tile, posture=Posture.FACE_DOWN) for tile in laid[::2]]
    return shoot(rng, stage, laid, harshness=conditions.harshness), chosen


def _in_hand(racked: bool) -> Trial:
    def trial(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
        seated = replace(conditions, tilt_degrees=(35, 60) if racked else (10, 55))
        stage, chosen = stage_for(rng, Marking.PIPS, seated, halves_across=16), tile_set("double-six")
        stock, count = shuffled(rng, chosen, stage.style), rng.integers(1, 8 if racked else 6)
        extras = Extras(stock[:count], holding.rack if racked else holding.fist)
        laid = face_up(rng, stage, stock[count:])
        return shoot(rng, stage, laid, harshness=conditions.harshness, extras=extras), chosen

    return trial


def _trains(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    stage, chosen = stage_for(rng, Marking.PIPS, conditions, hub=True), tile_set("double-twelve")
    laid = face_up(rng, stage, shuffled(rng, chosen, stage.style))
    return shoot(rng, stage, laid, harshness=conditions.harshness, extras=Extras(markers=3)), chosen


def _close(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    """One tile or card, and the picture ends just beyond it."""
    restyle = owned.as_playing_cards if rng.random() < 0.3 else None
    near = replace(conditions, half_pixels=(90, 220), tilt_degrees=(0, 25))
    stage = stage_for(rng, Marking.PIPS, near, halves_across=4, things=0, restyle=restyle)
    chosen, angle = tile_set("double-six"), rng.integers(4) * np.pi / 2 + rng.normal(0, 0.06)
    x, y = np.cos(angle) / 2, np.sin(angle) / 2
    laid = Laid(shuffled(rng, chosen, stage.style)[0], ((-x, -y), (x, y)))
    scene = shoot(rng, stage, [laid], harshness=conditions.harshness)
    (truth,) = scene.truths
    margins = rng.uniform(0, 0.25, (2, 2)) * scene.half_pixels
    left, top = corner = (truth.quad.min(axis=0) - margins[0]).astype(int)
    right, bottom = (truth.quad.max(axis=0) + margins[1]).astype(int)
    jpeg = encode_jpeg(scene.picture()[top:bottom, left:right], 95)
    return replace(scene, jpeg=jpeg, truths=[replace(truth, quad=truth.quad - corner)]), chosen


TRIALS: dict[str, Trial] = {
    "pips": _dealt_from(tile_set("double-twelve")),
    "mathable": _dealt_from(tile_set("mathable")),
    "numerals": _dealt_from(_ANY_NUMBERS),
    "dots": _dealt_from(tile_set("gone-dotty")),
    "wilds": _dealt_from(tile_set("wild"), wild_share=0.6),
    "clutter": _clutter,
    "coloured-numerals": _dealt_from(tile_set("double-twelve"), restyle=owned.with_coloured_numerals),
    "fifteen": _dealt_from(tile_set("double-fifteen"), restyle=owned.with_room_for_many_pips),
    "fifteen-numerals": _dealt_from(tile_set("double-fifteen"), restyle=owned.with_coloured_numerals),
    "dimples": _dealt_from(tile_set("double-nine"), restyle=moulded),
    "nines": _nines,
    "backs": _backs,
    "held": _in_hand(racked=False),
    "racked": _in_hand(racked=True),
    "trains": _trains,
    "close": _close,
}
