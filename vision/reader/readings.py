"""From the nets' evidence to readings, each with a confidence and its runners-up."""

from collections.abc import Sequence

import numpy as np

from referee.values import Guess, Sighting, TileSet
from vision.drawing.paint import Array
from vision.reader.quads import half_centres, stacked
from vision.reader.sets import highest_in, weighed_by_set

SURE_CONFIDENCE = 0.95
_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.001
MOST_BEYOND_THE_SET = 0.5
"""However plain a half with more pips than the set has is, a misreading is as likely as the wrong set."""


def sightings_from(
    quads: Sequence[Array],
    chances: Sequence[Array],
    wild: Sequence[float],
    there: Sequence[float],
    tile_set: TileSet | None,
) -> tuple[Sighting, ...]:
    """Takes each tile's outline, and its chance of each pair of values, of being wild, and of being there."""
    within = slice(highest_in(tile_set) + 1)
    trusted = [
        chance * (MOST_BEYOND_THE_SET if each[within, within].sum() < each.sum() / 2 else 1)
        for each, chance in zip(chances, there, strict=True)
    ]
    centres = half_centres(stacked(quads))
    read = zip(quads, centres, weighed_by_set(chances, tile_set), wild, trusted, strict=True)
    return tuple(_sighting(*tile) for tile in read)


def _sighting(quad: Array, centres: Array, chances: Array, wild: float, there: float) -> Sighting:
    likely = np.flatnonzero(chances >= min(_LEAST_ALTERNATIVE, chances.max()))
    likeliest = likely[np.argsort(-chances.ravel()[likely])[: _ALTERNATIVES + 1]]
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
