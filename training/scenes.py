"""One rendered photo of a table, with the truth about each tile in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

import cv2
import numpy as np
from numpy.random import Generator

from referee.values import Faces, Marking, tile_set
from training import clutter, holding, materials, owned
from training.exposure import photograph
from training.layouts import Spot, packed_layout, random_layout
from vision.drawing import markers
from vision.drawing.blocks import CORNERS, Block
from vision.drawing.camera import Camera
from vision.drawing.paint import Array, any_colour, fill, lightness, log_uniform, mix, pick, turned
from vision.drawing.patterns import CLOSE_PAIRS, DOT_ARRANGEMENTS, HUDDLES
from vision.drawing.stage import Laid, Lamp, Posture, Stage, in_perspective, surface_to_picture
from vision.drawing.styles import Numerals, SetStyle, random_style
from vision.drawing.surfaces import board, cloth, flowers, lace, random_surface, spots, stripes
from vision.photos import encode_jpeg
from vision.reader.quads import mapped, points_on
from vision.reader.selection import on_any

_PROBES = np.array([(x, y) for x in np.linspace(-0.9, 0.9, 8) for y in np.linspace(-0.8, 0.8, 4)])
_MATHABLE_NUMBERS = [value for tile in tile_set("mathable").tiles for value in (tile.high, tile.low)]


class Theme(Enum):
    ANY = auto()
    CLUTTER = auto()
    """Many things, and no tile face up."""
    BLANKS = auto()
    """Blank halves, in sets whose dimples or marbling can pass for pips, or whose divider is faint."""
    DIMPLES = auto()
    """Moulded sets, where a 7 or an 8 shows its unpainted dimples and can pass for a worn 9."""
    PACKED = auto()
    """Tight blocks of high tiles: one field of pips, in which any four can pass for a smaller half."""
    NUMERALS = auto()
    """Sets with coloured numerals in place of pips."""
    NUMBERS = auto()
    """Sets with numbers up to 99."""
    LARGE = auto()
    """Double-fifteen and double-eighteen sets."""
    BACKS = auto()
    """Printed backs, among tiles that are face up."""
    PLAY = auto()
    """Low cameras, tiles in fists and on racks, markers and hubs, and domino cards."""
    DOTS = auto()
    """Dot cards, some with their dots in a huddle."""
    JOINS = auto()
    """Tight blocks of a set whose divider is missing, faint, or just like the crack between two tiles."""
    CAMOUFLAGE = auto()
    """A few tiles on a patterned cloth of their own colour."""
    DOT_JOINS = auto()
    """Dot cards with such a divider as in JOINS. One with few dots is much like a back."""


_MARKINGS = {
    Theme.ANY: (6.2, 2.1, 1.7),
    Theme.CLUTTER: (6.2, 2.1, 1.7),
    Theme.CAMOUFLAGE: (8, 1, 1),
    Theme.JOINS: (5, 2.5, 2.5),
    Theme.NUMERALS: (0, 1, 0),
    Theme.NUMBERS: (0, 1, 0),
    Theme.DOTS: (0, 0, 1),
    Theme.DOT_JOINS: (0, 0, 1),
}
"""The odds of pips, numerals and dots. Other themes have only pips."""


class Kind(IntEnum):
    TILE = 0
    STANDING = 1
    NOT_A_TILE = 2
    """A back, or a tile that is mostly hidden."""
    DOUBTFUL = 3
    """Either answer could be defended, so nothing is learnt from it."""
    HELD = 4
    """In a fist or on a rack."""
    MARKED = 5
    """A marker hides some of its pips, so it cannot be read for sure."""


@dataclass(frozen=True)
class Truth:
    kind: Kind
    faces: Faces
    quad: Array
    """The face's corners in the picture, in the order of CORNERS."""
    marks: Array
    """Its pips or dots, in the picture."""
    depth: Array
    """From the face's middle to the back's, in the picture."""
    hard: bool = False
    """Whether the nets have been seen to doubt or misread it."""


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    half_pixels: float
    marking: Marking
    numerals: Numerals
    truths: list[Truth]
    distractions: list[Array]
    """Where dice lie, in the picture."""
    decoys: tuple[Array, ...] = ()
    """Outlines that look like tiles and are not."""
    mined: tuple[Array, ...] = ()
    """Those that have been seen to fool the nets."""

    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


@dataclass(frozen=True)
class Extras:
    """What people who are playing add to a table."""

    hand: Sequence[Faces] = ()
    holder: Callable[[Generator, Stage, Array, Sequence[Faces], Array], list[Block]] = holding.fist
    markers: int = 0


def training_scene(rng: Generator, theme: Theme = Theme.ANY, harshness: float = 1) -> Scene:
    return training_photos(rng, theme, [harshness])[0]


def training_photos(rng: Generator, theme: Theme, harshness: Sequence[float]) -> list[Scene]:
    """One table, photographed at each harshness: another photo costs a fifth of another drawing."""
    cluttered = theme is Theme.CLUTTER
    marking = pick(rng, [Marking.PIPS, Marking.NUMERALS, Marking.DOTS], _MARKINGS.get(theme, (1, 0, 0)))
    fonts = pick(rng, materials.typefaces(held_out=False))
    while not _suits(theme, style := random_style(rng, marking, fonts)):
        pass
    style, highest = _owned(rng, theme, style)
    half = log_uniform(rng, 19 if marking is Marking.PIPS and theme is not Theme.LARGE else 23, 52)
    dotted = theme in (Theme.DOTS, Theme.DOT_JOINS)  # a dot of two pixels teaches nothing
    half *= 1.3 if dotted else 1
    side = int(min(half * 10, 400))
    tilt = pick(rng, [rng.uniform(0, 20), rng.uniform(20, 45 if cluttered or dotted else 60)], [1, 1])
    if theme is Theme.PLAY and rng.random() < 0.4:
        tilt, half, side = rng.uniform(55, 73), rng.uniform(38, 56), 400
    camera = Camera((side, side), half, log_uniform(rng, 10, 50), tilt, style.thickness)
    surface, cells = _surface(rng, side, half, style, theme)
    if theme in (Theme.PLAY, Theme.CLUTTER) and rng.random() < 0.15:
        cells = markers.hub(rng, surface, rng.uniform(0.3, 0.7, 2) * side, half)
    empty, angle = cluttered or rng.random() < 0.05, rng.uniform(0, 6.3)
    for _ in range(rng.poisson(4.5 if empty else 0.6)):
        clutter.strew(rng, surface, half)
    stage = Stage(style, camera, Lamp.random(rng), in_perspective(surface, camera, angle))
    standing = rng.random() < (0.45 if tilt > 20 else 0.1)
    layout = packed_layout if theme is Theme.JOINS else random_layout
    laid = [] if empty else random_tiles(rng, style, side / half / 2, standing, highest, layout)
    if theme is Theme.CAMOUFLAGE:
        laid = laid[: pick(rng, [1, 3, 6])]
    if theme is Theme.PACKED:
        laid = packed_tiles(rng, style, side / half / 2)
    if cluttered and rng.random() < 0.4:
        laid = [replace(tile, posture=Posture.FACE_DOWN) for tile in random_tiles(rng, style, 3)[:8]]
    if theme is Theme.BACKS:
        laid = [replace(tile, posture=Posture.FACE_DOWN) if rng.random() < 0.5 else tile for tile in laid[:9]]
    if theme is Theme.BLANKS:
        few = laid[: pick(rng, [1, 3, 9])]
        laid = [
            replace(t, faces=pick(rng, [(0, 0), (0, int(rng.integers(7))), t.faces], [3, 2, 1])) for t in few
        ]
    with_dice, with_hand = rng.random() < (0.7 if empty else 0.1), rng.random() < 0.07
    decoys = tuple(mapped(quad, surface_to_picture(surface, camera, angle)) for quad in cells)
    extras = Extras()
    if theme is Theme.PLAY and rng.random() < 0.35:
        hand = [(_value(rng, marking, 6), _value(rng, marking, 6)) for _ in range(rng.integers(1, 5))]
        extras = Extras(hand, pick(rng, [holding.fist, holding.rack], [2, tilt > 35]))
    elif theme in (Theme.PLAY, Theme.NUMERALS) and rng.random() < (0.5 if theme is Theme.PLAY else 0.1):
        extras = Extras(markers=int(rng.integers(2, 6)))
    picture, scene = _drawn(rng, stage, laid, with_dice, with_hand, extras)
    hidden = on_any(decoys, [truth.quad for truth in scene.truths])
    scene = replace(scene, decoys=tuple(quad for quad, gone in zip(decoys, hidden, strict=True) if not gone))
    return [_photographed(rng, picture, scene, each) for each in harshness]


def _owned(rng: Generator, theme: Theme, style: SetStyle) -> tuple[SetStyle, int | None]:
    """The style made over for the theme, and the highest value of its set if the theme fixes that."""
    if theme is Theme.BACKS or rng.random() < 0.4:
        style = owned.with_printed_backs(rng, style)
    if theme is Theme.NUMERALS:
        return owned.with_coloured_numerals(rng, style), pick(rng, [9, 12, 15])
    if style.marking is Marking.DOTS:
        arrangements = (*DOT_ARRANGEMENTS, *HUDDLES, CLOSE_PAIRS)
        return replace(style, dots=replace(style.dots, arrangements=arrangements)), None
    if theme is Theme.LARGE:
        return owned.with_room_for_many_pips(rng, style), pick(rng, [15, 18], [4, 1])
    if theme is Theme.PLAY and rng.random() < 0.15:
        return owned.as_playing_cards(rng, style), 6
    return style, None


def _suits(theme: Theme, style: SetStyle) -> bool:
    faint = abs(lightness(style.divider.colour) - lightness(style.body)) < 40
    if theme in (Theme.JOINS, Theme.DOT_JOINS):
        return faint or not 0 < style.divider.length < 1
    if theme is Theme.BLANKS:
        return bool(
            style.divider.length and (faint or style.pips.empty_dimples or style.material == "marble")
        )
    return theme is not Theme.DIMPLES or style.pips.empty_dimples > 0


def _surface(
    rng: Generator, side: int, half: float, style: SetStyle, theme: Theme
) -> tuple[Array, list[Array]]:
    """With it, for a board, some pairs of cells: they look much like a 0-0."""
    if theme is Theme.CAMOUFLAGE:
        colour = mix(style.body, any_colour(rng), rng.uniform(0, 0.3))
        return pick(rng, [stripes, stripes, spots, flowers, lace, cloth])(rng, (side, side), half, colour), []
    kind = pick(rng, ["photo", "board", "any"], [1.4, 1.2, 7.4])
    if kind == "photo":
        return photo_surface(rng, pick(rng, materials.photos(held_out=False)), side), []
    if kind == "any":
        return random_surface(rng, (side, side), half, style.body), []
    step = half * rng.uniform(0.85, 1.25)
    pair = (CORNERS + 1) * (1, 0.5)
    cells = [(pair + rng.integers(1, int(side / step) - 2, 2)) * step for _ in range(12)]
    return board(rng, (side, side), half, any_colour(rng), step), cells


def photo_surface(rng: Generator, photo: Array, side: int) -> Array:
    reach = int(min(photo.shape[:2]) * rng.uniform(0.35, 1))
    top, left = (rng.integers(length - reach + 1) for length in photo.shape[:2])
    patch = photo[top : top + reach, left : left + reach, rng.permutation(3)]
    return cv2.resize(patch, (side, side))


def random_tiles(
    rng: Generator,
    style: SetStyle,
    reach: float,
    standing: bool = False,
    highest: int | None = None,
    layout: Callable[[Generator, float, float], list[Spot]] = random_layout,
) -> list[Laid]:
    counting = highest is not None  # its numerals, if it has them, run from 0 like pips
    highest = highest or pick(rng, [6, 9, 12], [4, 6, 0] if style.pips.empty_dimples else [4, 2, 4])
    face_down, wilds = pick(rng, [0, 0.1, 0.5, 1], [6, 2, 1.2, 0.9]), pick(rng, [0, 0.25], [6, 1])
    laid, upright = [], pick(rng, [0.3, 0.9], [2, 1])
    for seed, spot in enumerate(layout(rng, reach, style.width)):
        faces: Faces = (_value(rng, style.marking, highest), _value(rng, style.marking, highest))
        if counting:
            lowest = pick(rng, [0, 10]) if highest > 12 and style.marking is Marking.PIPS else 0
            faces = (int(rng.integers(lowest, highest + 1)), int(rng.integers(lowest, highest + 1)))
        if faces and rng.random() < 0.08:
            faces = (
                pick(rng, [(faces[0], faces[0]), (9, 9) if wilds else (0, 0)])
                if style.marking is Marking.PIPS
                else faces
            )
        if style.marking is Marking.PIPS and rng.random() < wilds:
            faces = None
        posture = Posture.FACE_DOWN if rng.random() < face_down else Posture.FACE_UP
        if standing and style.thickness > 0.15 and rng.random() < upright:
            posture = Posture.STANDING
        laid.append(_laid(rng, faces, spot, posture, seed))
    return laid


def packed_tiles(rng: Generator, style: SetStyle, reach: float) -> list[Laid]:
    highest = 9 if style.pips.empty_dimples else pick(rng, [9, 12])
    lowest, nines = pick(rng, [0, 4, 7]), pick(rng, [0, rng.uniform(0.3, 0.9)], [1, 1.5])
    laid = []
    for seed, spot in enumerate(packed_layout(rng, reach, style.width)):
        first, second = rng.integers(lowest, highest + 1, 2).tolist()
        faces = pick(rng, [None, (9, 9)]) if rng.random() < nines else (first, second)
        laid.append(_laid(rng, faces, spot, Posture.FACE_UP, seed))
    return laid


def _laid(rng: Generator, faces: Faces, spot: Spot, posture: Posture, seed: int) -> Laid:
    middle, angle = spot
    (x1, y1), (x2, y2) = turned(np.array([(-0.5, 0), (0.5, 0)]), angle + np.pi * rng.integers(2)) + middle
    return Laid(faces, ((x1, y1), (x2, y2)), posture, seed)


def shoot(
    rng: Generator,
    stage: Stage,
    laid: list[Laid],
    with_dice: bool = False,
    with_hand: bool = False,
    harshness: float = 1,
    extras: Extras | None = None,
) -> Scene:
    return _photographed(rng, *_drawn(rng, stage, laid, with_dice, with_hand, extras or Extras()), harshness)


def _photographed(rng: Generator, picture: Array, scene: Scene, harshness: float) -> Scene:
    quality = pick(rng, [int(rng.integers(80, 96)), int(rng.integers(40, 80))], [3, harshness])
    return replace(scene, jpeg=encode_jpeg(photograph(rng, picture, scene.half_pixels, harshness), quality))


def _drawn(
    rng: Generator, stage: Stage, laid: list[Laid], with_dice: bool, with_hand: bool, extras: Extras
) -> tuple[Array, Scene]:
    """The clean picture, and its scene with no photo yet."""
    camera, half = stage.camera, stage.camera.half_pixels
    blocks = [stage.block(tile) for tile in laid]
    dice = clutter.dice(rng, rng.uniform(-3, 3, 2), half) if with_dice else []
    dice = [die for die in dice if all(np.linalg.norm((die.origin - b.origin)[:2]) > 1.5 for b in blocks)]
    picture = stage.draw_blocks(blocks + dice)
    covered = clutter.hand(rng, picture, half) if with_hand else np.zeros(picture.shape[:2], np.uint8)
    upright = [block for block, tile in zip(blocks, laid, strict=True) if tile.posture is Posture.STANDING]
    marked = np.zeros_like(covered)
    for n in rng.permutation(len(blocks))[: extras.markers] if extras.markers else ():
        place = pick(rng, [(0.5, 0), (-0.5, 0), (0, 0), (1.6, 0), (0, 2)]) + rng.normal(0, (0.12, 0.2))
        markers.marker(rng, picture, camera.project(blocks[n].at(place[None]))[0], half, marked)
    held = extras.holder(rng, stage, picture, extras.hand, covered) if extras.hand else []
    truths = [
        _truth(stage, tile, block, covered, upright + dice) for tile, block in zip(laid, blocks, strict=True)
    ]
    truths = [_under(truth, marked) for truth in truths] if extras.markers else truths
    for faces, block in zip(extras.hand, held, strict=True):
        truth = _truth(stage, Laid(faces, ((0, 0), (1, 0))), block, np.zeros_like(covered), [])
        truths.append(replace(truth, kind=Kind.HELD if truth.kind is Kind.TILE else Kind.DOUBTFUL))
    places = [camera.project(die.origin) for die in dice]
    return picture, Scene(b"", half, stage.style.marking, stage.style.numerals, truths, places)


def _value(rng: Generator, marking: Marking, highest: int) -> int:
    if marking is Marking.NUMERALS:
        return pick(
            rng, [int(rng.integers(1, 100)), pick(rng, _MATHABLE_NUMBERS), pick(rng, [6, 9])], [5, 4, 0.7]
        )
    return int(rng.integers(13 if marking is Marking.DOTS else highest + 1))


def _truth(stage: Stage, tile: Laid, block: Block, covered: Array, tall: list[Block]) -> Truth:
    camera, style = stage.camera, stage.style
    quad = camera.project(block.at(CORNERS))
    marks = camera.project(block.at(block.face.marks / (1, style.width / 2)))
    distance = np.linalg.norm(block.origin - camera.position)
    for other in tall:
        in_front = (
            tile.posture is not Posture.STANDING or np.linalg.norm(other.origin - camera.position) < distance
        )
        if other is not block and in_front and np.linalg.norm(other.origin - block.origin) < 3.2:
            covered = covered.copy()
            fill(covered, other.silhouette(camera), 255)
    seen = _visible(camera.project(block.at(_PROBES)), covered).mean()
    unmarked = tile.faces == (0, 0) and not (style.divider.length or style.divider.rivet_radius)
    across_pixels = (
        cv2.contourArea(quad.astype(np.float32)) / np.linalg.norm(np.diff(quad, axis=0), axis=1).max()
    )
    depth = camera.project(block.origin + block.depth) - camera.project(block.origin)
    turned_away = (
        tile.posture is Posture.STANDING and np.dot(block.along[:2], np.subtract(*tile.centres[::-1])) < 0
    )
    if tile.posture is Posture.FACE_DOWN or turned_away or seen < 0.72:
        kind = Kind.NOT_A_TILE
    elif seen < 0.87 or unmarked or not _visible(marks, covered).all() or across_pixels < 9:
        kind = Kind.DOUBTFUL
    else:
        kind = Kind.STANDING if tile.posture is Posture.STANDING else Kind.TILE
    return Truth(kind, tile.faces, quad.astype(np.float32), marks, depth)


def _under(truth: Truth, marked: Array) -> Truth:
    """A marker over a place where a mark is, or could be, leaves the value in doubt."""
    places = [(x + dx, 0.5 + dy) for x in (0.5, 1.5) for dx in (-0.25, 0, 0.25) for dy in (-0.25, 0, 0.25)]
    hides = truth.kind is Kind.TILE and not _visible(points_on(truth.quad, np.array(places)), marked).all()
    return replace(truth, kind=Kind.MARKED) if hides else truth


def _visible(points: Array, covered: Array) -> Array:
    inside = ((points >= 0) & (points < covered.shape[::-1])).all(axis=1)
    x, y = (points * inside[:, None]).astype(int).T
    return np.asarray(inside & (covered[y, x] < 128))
