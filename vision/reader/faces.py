"""What each kind of marking says: for each tile, the chance of each pair of values, and of a wild."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.values import Marking, TileSet
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate
from vision.reader.dimples import DIMPLES, without_bare_dimples, without_faint_nines
from vision.reader.nets import VALUES, Nets, sigmoid, softmax
from vision.reader.numerals import MOSTLY_ALIKE, OFTEN_APART, spell
from vision.reader.pyramid import Pyramid
from vision.reader.sets import highest_in
from vision.reader.spots import Spots, find_spots

_UNLIKELY_MARKING = 0.02
_NO_BLANKS = np.where(np.arange(100) > 0, 1, 0.01)
_COUNTING_NUMBERS = np.where(np.arange(100) < VALUES, 1, 0.01)
_PATTERN_WEIGHT = 0.9
_COUNT = (0.25, 0.01)
"""Its weight and its doubt. It only breaks ties: on a blank half it can take a smudge for a pip."""
_CROWDED_COUNT = (1.0, 0.002)
_CROWDED_PIPS = 12
"""From here up, makers have no common pattern, and the count is the better opinion."""
_CROWDED_IN_LARGER_SETS = 10
"""Those may lay out a ten or an eleven on the grid that their fifteen needs."""
# Pips this motley are as likely a wild's as a 9-9's, and the odds change by e for each step.
_EVEN_MOTLEY = 0.09
_MOTLEY_STEP = 0.012
_WILD_VERDICT_WEIGHT = 0.4
_FEWEST_WILD_PIPS = 7
"""Yellow on ivory may hide a pip or two of a wild."""
_PLAIN_PATTERN = 0.995
_LOST_DOT_CHANCE = 0.04
"""For each half of a card that is washed out, as measured on renders."""


@dataclass
class Face:
    chances: Array
    """Of each pair of values. What they lack of 1 is the chance of a number that no such set has."""
    marking: Marking
    wild: float = 0.0
    facing: Array | float = 0.0
    """Its vote on which way the set's numerals face."""


def read_faces(
    nets: Nets,
    pyramid: Pyramid,
    tiles: Sequence[Candidate],
    tile_set: TileSet | None,
    facing: Array | float = 0.0,
) -> list[Face]:
    """`facing` is the vote of tiles that were seen earlier."""
    marking, quads = tile_set.marking if tile_set else Marking.PIPS, [tile.quad for tile in tiles]
    if marking is Marking.DOTS:
        return [_dots(spots) for spots in find_spots(nets, pyramid, quads)]
    if marking is Marking.NUMERALS:
        spelt = spell(nets, pyramid, quads, MOSTLY_ALIKE + facing, _NO_BLANKS)
        return [Face(chances, marking, facing=vote) for chances, vote in zip(*spelt, strict=True)]
    # Any set of pips is also sold with numerals, so each tile is read by what it is seen to bear.
    shares = {tile: float(sigmoid(tile.verdicts[3])) for tile in tiles}
    pipped = [tile for tile in tiles if shares[tile] < 1 - _UNLIKELY_MARKING]
    faces = dict(zip(pipped, _pips(nets, pyramid, pipped, tile_set), strict=True))
    if written := [tile for tile in tiles if shares[tile] > _UNLIKELY_MARKING]:
        quads = [tile.quad for tile in written]
        spelt = spell(nets, pyramid, quads, OFTEN_APART + facing, _COUNTING_NUMBERS)
        for tile, chances, vote in zip(written, *spelt, strict=True):
            face = Face(chances[:VALUES, :VALUES], Marking.NUMERALS, facing=vote)
            faces[tile] = _either(face, faces[tile], shares[tile]) if tile in faces else face
    return [faces[tile] for tile in tiles]


def _dots(spots: Spots) -> Face:
    lost = _LOST_DOT_CHANCE * spots.washed_out
    first, second = (np.convolve(counts, (1 - lost, lost))[:VALUES] for counts in spots.counts)
    return Face(np.outer(first, second), Marking.DOTS)


def _either(numerals: Face, pips: Face, share: float) -> Face:
    chances = share * numerals.chances + (1 - share) * pips.chances
    return replace(numerals if share > 0.5 else pips, chances=chances)


def _pips(nets: Nets, pyramid: Pyramid, tiles: Sequence[Candidate], tile_set: TileSet | None) -> list[Face]:
    """Two opinions: the pattern, which sees through glare, and a count, which needs no known pattern."""
    wilds = tile_set is not None and tile_set.has_wild
    nines = highest_in(tile_set) >= DIMPLES
    logits = np.array([tile.values for tile in tiles]).reshape(-1, 2, VALUES)
    patterns = softmax(logits)
    fewest = _CROWDED_IN_LARGER_SETS if highest_in(tile_set) > _CROWDED_PIPS else _CROWDED_PIPS
    crowded = patterns[..., fewest:].sum(axis=2) > 1 - _PLAIN_PATTERN
    doubtful = patterns.max(axis=2).prod(axis=1) < _PLAIN_PATTERN
    maybe_wild = wilds & (patterns.argmax(axis=2).min(axis=1) >= _FEWEST_WILD_PIPS)
    doubtful |= (patterns.argmax(axis=2) == DIMPLES).any(axis=1) & (not nines)
    found, counts = {}, patterns.copy()
    if counted := np.flatnonzero(doubtful | crowded.any(axis=1) | maybe_wild).tolist():
        quads = [tiles[n].quad for n in counted]
        found = dict(zip(counted, find_spots(nets, pyramid, quads, patterns[counted]), strict=True))
        counts[counted] = [each.counts for each in found.values()]
    weight, doubt = np.moveaxis(np.where(crowded[..., None], _CROWDED_COUNT, _COUNT), 2, 0)[..., None]
    chances = softmax(_PATTERN_WEIGHT * logits + weight * np.log(counts + doubt))
    faces = []
    for n, (tile, both) in enumerate(zip(tiles, chances, strict=True)):
        (first, second), spots, wild = both, found.get(n), 0.0
        if spots and both[:, DIMPLES].max() > 1 - _PLAIN_PATTERN:
            own, other = spots.marks
            without_bare_dimples(first, own, other, nines)
            without_bare_dimples(second, other, own, nines)
        if not nines and DIMPLES in both.argmax(axis=1):
            without_faint_nines(both, pyramid.crop(tile.quad))
        if spots and wilds:
            coloured = (spots.motley - _EVEN_MOTLEY) / _MOTLEY_STEP + _WILD_VERDICT_WEIGHT * tile.verdicts[2]
            wild = float(sigmoid(coloured) * both[:, _FEWEST_WILD_PIPS:].sum(axis=1).prod())
        faces.append(Face(np.outer(first, second), Marking.PIPS, wild))
    return faces
