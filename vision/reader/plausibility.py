"""Settles the doubtful tiles of a whole picture by what they would read as.

A wrong pairing often gives itself away: it repeats a tile, or faces its numerals unlike the rest of the set.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.values import Marking, Plane, TileSet
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, outlines
from vision.reader.dividers import unlike_examples
from vision.reader.faces import Face
from vision.reader.levels import CONVINCING_LOGIT, raised_logits
from vision.reader.nets import sigmoid
from vision.reader.numerals import facing_logits
from vision.reader.plane import misfits
from vision.reader.quads import distances, half_centres, half_sizes
from vision.reader.selection import SAME_PLACE_HALVES, clashes, overlapping, presences, same_places
from vision.reader.sets import in_set_chances, likeliest_values, repeats
from vision.reader.tilings import best_tiling, tile_chances

WEIGHTS = {
    "tile_logit": 0.71,
    "below_the_others": 0.09,
    "heat": 3.02,
    "out_of_place": -0.36,
    "misfit": -2.94,
    "other_tiles": 0.18,
    "legible": 1.3,
    "in_set": 0.58,
    "repeated": -2.65,
    "facing": 1.96,
    "numerals": 2.18,
    "blank_halves": -0.82,
    "blank": 2.08,
    "unlike_dividers": -1.94,
    "unlike_cracks": 1.32,
    "constant": -0.5,
}
"""Of each of the `terms`. `python -m training.weigh` fits them."""
_CAUTION_LOGITS = 0.5
"""Real tables have more that can pass for a tile than rendered ones."""
_CONCEIVABLE_LOGIT = -6.0
_BEYOND_DOUBT_LOGITS = 12.0
"""A candidate is not worth reading if it clashes with a tile that is this much likelier."""
_MOST_RIVALS = 80
_LEAST_CHANCE = 0.01
_GOOD_RIVAL_LOGIT = 3.0


class Presence(NamedTuple):
    logit: float
    """That it is a tile, if it had no rivals."""
    paired: float = 1.0
    """The chance that its halves belong together, and not each with a neighbour."""


def at_face_value(tiles: Sequence[Candidate], plane: Plane | None) -> dict[Candidate, Presence]:
    return dict(zip(tiles, map(Presence, presences(tiles, plane).tolist()), strict=True))


def in_doubt(tiles: Sequence[Candidate], rivals: Sequence[Candidate], plane: Plane) -> bool:
    return bool(rivals or (presences(tiles, plane) < CONVINCING_LOGIT).any())


def rivals_of(tiles: Sequence[Candidate], candidates: Sequence[Candidate], plane: Plane) -> list[Candidate]:
    """The likeliest of the other candidates, one for each place."""
    logits = presences(candidates, plane)
    order = [n for n in np.argsort(-logits) if logits[n] > _CONCEIVABLE_LOGIT and candidates[n] not in tiles]
    quads, theirs = outlines(candidates)[order], outlines(tiles)
    outdone = presences(tiles, plane) > logits[order, None] + _BEYOND_DOUBT_LOGITS
    known = same_places(quads, theirs) | overlapping(quads, theirs, among=outdone)
    again = np.tril(same_places(quads, quads), -1)
    return [
        candidates[order[n]] for n in np.flatnonzero(~np.hstack([known, again]).any(axis=1))[:_MOST_RIVALS]
    ]


def terms(
    candidates: Sequence[Candidate],
    chosen: Array,
    faces: Sequence[Face],
    plane: Plane,
    tile_set: TileSet | None,
) -> Array:
    """The evidence for each. It is judged beside those `chosen` so far that could be there with it."""
    quads, chances = outlines(candidates), [face.chances for face in faces]
    clash = clashes(quads)
    others = chosen & ~clash & ~np.eye(len(quads), dtype=bool)
    logits = np.array([each.tile_logit for each in candidates])
    usual = [np.median(logits[row]) if row.any() else own for row, own in zip(others, logits, strict=True)]
    evidence = {
        "tile_logit": logits,
        "below_the_others": np.minimum(logits - usual, 0),
        "heat": [each.heat for each in candidates],
        "out_of_place": [each.out_of_place for each in candidates],
        "misfit": misfits(quads, plane),
        "other_tiles": np.log1p(others.sum(axis=1)),
        # Dots are as easy to count in a wrong pairing as in the right one.
        "legible": [
            (face.marking is not Marking.DOTS) * np.log(face.chances.max() + _LEAST_CHANCE) for face in faces
        ],
        "in_set": np.log(in_set_chances(chances, tile_set)),
        "repeated": (repeats(chances, tile_set) & others).any(axis=1),
        "facing": facing_logits([face.facing for face in faces], others),
        "numerals": [face.marking is Marking.NUMERALS for face in faces],
        "blank_halves": [likeliest_values(each).count(0) for each in chances],
        "blank": [each.blank for each in candidates],
        "constant": np.ones(len(quads)),
    }
    so_far = np.column_stack(list(evidence.values())) @ [WEIGHTS[name] for name in evidence]
    evidence |= _divider_terms(candidates, clash, so_far)
    return np.column_stack([evidence[name] for name in WEIGHTS])


def _divider_terms(candidates: Sequence[Candidate], clash: Array, logits: Array) -> dict[str, Array]:
    """Likely tiles show what this set's divider is like, and unlikely pairings of their halves its cracks."""
    quads, features = outlines(candidates), np.array([each.divider for each in candidates])
    chances, halves = tile_chances(logits, clash), half_centres(quads).reshape(-1, 2)
    same = distances(halves, halves) < SAME_PLACE_HALVES * np.repeat(half_sizes(quads), 2)[:, None]
    both_taken = np.minimum((same @ np.repeat(chances, 2)).reshape(-1, 2).prod(axis=1), 1)
    # Two that have a good rival in common stand or fall together, so neither can vouch for the other.
    rivals = clash[:, logits > _GOOD_RIVAL_LOGIT]
    apart, tiles = ~(clash | rivals @ rivals.T | np.eye(len(quads), dtype=bool)), chances**2
    examples = np.stack([apart * tiles, apart * both_taken * (1 - chances) ** 2])
    unlike_dividers, unlike_cracks = unlike_examples(features, examples, tiles)
    return {"unlike_dividers": unlike_dividers, "unlike_cracks": unlike_cracks}


def likeliest(candidates: Sequence[Candidate], evidence: Array, plane: Plane) -> dict[Candidate, Presence]:
    """Those that lie on the table."""
    quads, logits = outlines(candidates), evidence @ list(WEIGHTS.values()) - _CAUTION_LOGITS
    clash = clashes(quads)
    chosen = best_tiling(logits, clash)
    chosen[chosen] = raised_logits(quads[chosen], plane) < 0
    paired = tile_chances(logits, clash) / sigmoid(logits)
    return {candidates[n]: Presence(logits[n], paired[n]) for n in np.flatnonzero(chosen).tolist()}
