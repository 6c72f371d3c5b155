"""Judges each tile by the company that it keeps: its neighbours are of one set, and lie one way."""

from collections.abc import Sequence

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, colours_on_and_off, outlines
from vision.reader.dividers import FEATURES, divider_logits
from vision.reader.levels import rows_of
from vision.reader.nets import sigmoid
from vision.reader.plane import to_table
from vision.reader.pyramid import Pyramid
from vision.reader.quads import distances, half_centres, half_sizes, mapped
from vision.reader.selection import own_evidence

_NEIGHBOURS = 4
_DIVIDER_EXAMPLES = 8
_ITSELF_HALVES = 0.5
_AGAINST_HALVES = 1.25
_CLEAR_TILE_LOGIT = 6.0
_SAME_COLOUR = 0.15
"""As a difference of logarithms. Brightness counts for a third of hue, since shadows change it."""
_COLOUR_LOGITS = 25.0
_MARKED_LOGITS = (-1.5, 3.0)
_BLANK_LOGITS = (1.0, 10.0)
_CLOTH_LOGITS = 8.0
_VOUCHING_TILES = 2
_SHOWING_SHARE = 0.12
_OTHER_MARKING_LOGITS = 7.0
"""Lettering on a back can pass for numerals, but not on a table of pips."""
_ALONE_LOGITS = 3.0
_BLANK_ALONE_LOGITS = 2.0
_STANDING_RARITY_LOGITS = 1.0
"""Training shows the net more standing tiles than a table does."""
_LEANING_DEGREES = 20
_STEEPEST_DEGREES = 48
_ALIKE_WITHIN_DEGREES = (6, 12)
_DEPTH_DOUBT_HALVES = 0.08
"""To look like tiles that lie under a high camera, standing ones would have to be seen from very low."""
_RACKED_DEPTH_HALVES = 0.12
"""Added up along a row."""
_RACKS_SHOW_DEGREES = 26
"""From lower than this, a row that shows its top while other tiles show their near side is on a rack."""
_UPRIGHT_VOTE = np.array([0, 0.4])
_LOGITS_A_HALF_OF_DEPTH = 100
_LYING_LOGITS = (-4.0, 8.0)
_KNOWN_TO_LIE_LOGITS = 10.0
"""The net can be sure that a thick tile stands, if the camera sees much of its side."""


def weigh_company(candidates: Sequence[Candidate], size_known: bool) -> None:
    """Favour what looks like the clear tiles near it, and doubt what does not, or has none.

    A 0-0 has no pips to vouch for it, and two cells of a board look like one, so it is doubted most.
    Where the tiles' size is known, that alone rules out most dice and cards.
    """
    blank = np.array([each.blank for each in candidates], bool)
    clear = np.array([own_evidence(each) > _CLEAR_TILE_LOGIT for each in candidates], bool) & ~blank
    quads, bodies = outlines(candidates), np.array([each.body for each in candidates]).reshape(-1, 3)
    middles = quads.mean(axis=1)
    apart = distances(middles, middles[clear]) / np.maximum(half_sizes(quads), 1)[:, None]
    apart[apart <= _ITSELF_HALVES] = np.inf
    nearest = np.argsort(apart, axis=1)[:, :_NEIGHBOURS]
    there = np.isfinite(np.take_along_axis(apart, nearest, axis=1))
    unlike = unlikeness(bodies[clear][nearest] - bodies[:, None])
    lost = _COLOUR_LOGITS * (unlike.min(axis=1, where=there, initial=np.inf) - _SAME_COLOUR)
    lost = np.where(blank, np.clip(lost, *_BLANK_LOGITS), np.clip(lost, *_MARKED_LOGITS))
    written = np.sign([each.verdicts[3] for each in candidates])  # 0 for a tile that is taken as read
    clarity = np.array([each.tile_logit for each in candidates])[clear]
    usual = np.sign(written[clear] @ clarity**2)
    lost += _OTHER_MARKING_LOGITS * ((written * usual < 0) & ~blank)
    dividers = np.array([each.divider for each in candidates]).reshape(-1, FEATURES)
    lost += divider_logits(dividers, dividers[clear][np.argsort(-clarity)[:_DIVIDER_EXAMPLES]])
    alone = _ALONE_LOGITS * (not size_known) + _BLANK_ALONE_LOGITS * blank
    for each, logits in zip(candidates, np.where(there.any(axis=1), lost, alone).tolist(), strict=True):
        each.out_of_place = logits


def cloth_logits(pyramid: Pyramid, tiles: Sequence[Candidate], set_bodies: Sequence[Array]) -> Array:
    """Logits lost for having the colour of the table round it, and not that of the tiles laid so far."""
    if len(set_bodies) < _VOUCHING_TILES:
        return np.zeros(len(tiles))
    bodies = np.array([tile.body for tile in tiles])
    from_the_set = np.sort(unlikeness(set_bodies - bodies[:, None]))[:, _VOUCHING_TILES - 1]
    if from_the_set.max() <= _SAME_COLOUR:
        return np.zeros(len(tiles))
    faces, beside = colours_on_and_off(np.stack([pyramid.crop(tile.quad) for tile in tiles]))
    from_the_table = unlikeness(np.median(beside, axis=2) - bodies[:, None]).min(axis=1)
    # A dozen large pips may be the table's colour, and leave the set's to show only between them.
    on, off = (
        (unlikeness(each - np.median(set_bodies, axis=0)) < 2 * _SAME_COLOUR).mean(axis=-1)
        for each in (faces, beside)
    )
    lost = np.clip(_COLOUR_LOGITS * (from_the_set - from_the_table - _SAME_COLOUR), 0, _CLOTH_LOGITS)
    return np.asarray(lost * (on < _SHOWING_SHARE + 2 * off.mean(axis=1)))


def unlikeness(differences: Array) -> Array:
    blue, green, red = np.moveaxis(differences, -1, 0)
    hue = np.maximum(np.maximum(blue, green), red) - np.minimum(np.minimum(blue, green), red)
    return np.asarray(hue + np.abs(blue + green + red) / 9)


def lying_chances(
    tiles: Sequence[Candidate],
    plane: Plane | None,
    size: tuple[int, int],
    known: Sequence[Candidate] | None = None,
) -> Array:
    """The chance that each lies flat. With no plane, they are known to have lain flat before.

    Given the `known` tiles, the plane is the table's. From nearly overhead no standing tile can fit it,
    and from any angle one that lies end to end with them does not stand.

    A crop cannot tell which way the camera leans. A lying tile's side shows toward the camera, and a standing
    tile's top away from it, so that is worked out here: from the perspective, from the tiles' own vote, and
    because most pictures are taken upright.
    """
    logits = np.array([tile.verdicts[1] for tile in tiles]) - _STANDING_RARITY_LOGITS
    if plane is None:
        return sigmoid(_KNOWN_TO_LIE_LOGITS - logits)
    if_joined = logits - _KNOWN_TO_LIE_LOGITS
    if plane.tilt_degrees <= _LEANING_DEGREES:
        # No standing tile has a lying shape from here, so those that fit one plane all lie or all stand.
        logits = np.full_like(logits, logits.mean() + _LYING_LOGITS[0] * (known is not None))
    else:
        depths = np.array([tile.depth for tile in tiles]).reshape(-1, 2)
        lengths = rows_of(outlines(tiles)).sum(axis=1)
        votes = np.array([max(tile.tile_logit, 0) for tile in tiles]) / lengths / _CLEAR_TILE_LOGIT @ depths
        votes += to_table(plane)[2, :2] * max(size)
        if plane.tilt_degrees > _STEEPEST_DEGREES:  # likelier a hand that stands, than a camera upside down
            votes /= max(1, 2 * np.hypot(*votes) / np.hypot(*_UPRIGHT_VOTE))
        toward_camera = votes + _UPRIGHT_VOTE
        showing = depths @ toward_camera / (np.hypot(*toward_camera) + 1e-9)
        racked = _racked(outlines(tiles), showing) & (plane.tilt_degrees > _RACKS_SHOW_DEGREES)
        # Away from 45°, a standing tile has another shape than a lying one, so all that fit lie alike.
        alone = np.interp(abs(plane.tilt_degrees - 45), _ALIKE_WITHIN_DEGREES, (1, 0))
        showing = alone * showing + (1 - alone) * np.maximum(showing, showing.mean() if len(tiles) else 0)
        showing += _DEPTH_DOUBT_HALVES * (1 - alone) * (plane.tilt_degrees < 45)
        logits += np.clip(-showing * _LOGITS_A_HALF_OF_DEPTH, *_LYING_LOGITS)
        logits[racked] = _LYING_LOGITS[1]
    return sigmoid(-np.where(_joined(outlines(tiles), outlines(known or ()), plane), if_joined, logits))


def _joined(quads: Array, others: Array, plane: Plane) -> Array:
    """Whether just one half of each lies against the others."""
    halves, theirs = (mapped(half_centres(each), to_table(plane)).reshape(-1, 2) for each in (quads, others))
    against = (distances(halves, theirs) < _AGAINST_HALVES).any(axis=1).reshape(-1, 2)
    return np.asarray(against.sum(axis=1) == 1)


def _racked(quads: Array, showing: Array) -> Array:
    """Takes how much of each tile's body shows toward the camera."""
    racked, away = np.zeros(len(quads), bool), showing < 0
    if away.any():
        rows = rows_of(quads[away])
        racked[away] = (rows.sum(axis=1) > 1) & (rows @ showing[away] < -_RACKED_DEPTH_HALVES)
    return racked if showing[~racked].sum() > 0 else np.zeros_like(racked)
