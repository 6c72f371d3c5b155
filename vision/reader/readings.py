"""From the nets' evidence to readings, each with a confidence and its runners-up."""

from collections.abc import Sequence

import numpy as np

from referee.values import Guess, Sighting, TileSet
from vision.drawing.paint import Array
from vision.reader.quads import half_centres, stacked

SURE_CONFIDENCE = 0.95
_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.001
# Neither of these can overturn a clear reading, so a stray or repeated tile is still read as what it is.
_NOT_IN_SET_WEIGHT = 0.03
_REPEATED_WEIGHT = 0.15


def sightings_from(
    quads: Sequence[Array],
    chances: Sequence[Array],
    wild: Sequence[float],
    there: Sequence[float],
    tile_set: TileSet | None,
) -> tuple[Sighting, ...]:
    """Takes each tile's outline, and its chance of each pair of values, of being wild, and of being there."""
    if tile_set is not None and chances:
        chances = _weighed_by_set(chances, tile_set)
    if tile_set is None or not tile_set.has_wild:
        wild = [0.0] * len(quads)
    centres = half_centres(stacked(quads))
    return tuple(_sighting(*tile) for tile in zip(quads, centres, chances, wild, there, strict=True))


def _weighed_by_set(chances: Sequence[Array], tile_set: TileSet) -> list[Array]:
    weights = np.full(chances[0].shape, _NOT_IN_SET_WEIGHT)
    for tile in tile_set.tiles:
        high, low = tile.faces or (9, 9)
        if high < len(weights):
            weights[high, low] = weights[low, high] = 1
    weighed = [each * weights / (each * weights).sum() for each in chances]
    if tile_set.repeats:
        return weighed
    either_way = [np.maximum(each, each.T) for each in weighed]
    seen = np.sum(either_way, axis=0)
    if tile_set.has_wild:  # wilds are read as 9-9 too
        seen[9, 9] = 0
    weighed = [
        each * (1 - (1 - _REPEATED_WEIGHT) * np.clip(seen - own, 0, 1))
        for each, own in zip(weighed, either_way, strict=True)
    ]
    return [each / each.sum() for each in weighed]


def _sighting(quad: Array, centres: Array, chances: Array, wild: float, there: float) -> Sighting:
    likeliest = np.argpartition(-chances, _ALTERNATIVES, axis=None)[: _ALTERNATIVES + 1]
    guesses = [
        Guess(divmod(int(n), len(chances)), float(chances.flat[n]) * (1 - wild) * there) for n in likeliest
    ]
    best, *others = sorted([*guesses, Guess(None, wild * there)], key=lambda guess: -guess.confidence)
    (x1, y1), (x2, y2) = centres.tolist()
    return Sighting(
        faces=best.faces,
        centres=((x1, y1), (x2, y2)),
        outline=tuple((x, y) for x, y in quad.tolist()),
        confidence=best.confidence,
        unsure=best.confidence < SURE_CONFIDENCE,
        alternatives=tuple(
            guess for guess in others[:_ALTERNATIVES] if guess.confidence >= _LEAST_ALTERNATIVE
        ),
    )
