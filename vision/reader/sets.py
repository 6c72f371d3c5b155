"""What the chosen set says of a reading."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from referee.values import TileSet
from vision.drawing.paint import Array

_HIGHEST_OF_ANY_SET = 15
# None of these can overturn a clear reading, so a stray or repeated tile is still read as what it is.
_NOT_IN_SET_WEIGHT = 0.03
_REPEATED_WEIGHT = 0.15
_MANY_COPIES, _MANY_COPIES_LOGITS = (2, 5), 5.0
_RARE_ABOVE = 12
_RARE_WEIGHT = 0.3


def highest_in(tile_set: TileSet | None) -> int:
    return max(tile.high for tile in tile_set.tiles) if tile_set else _HIGHEST_OF_ANY_SET


def likeliest_values(chances: Array) -> tuple[int, int]:
    return divmod(int(chances.argmax()), len(chances))


def weighed_by_set(chances: Sequence[Array], tile_set: TileSet | None) -> list[Array]:
    """Each tile's chances of each pair of values, with the same sum as before."""
    weights = {values: _weights(tile_set, values) for values in set(map(len, chances))}
    weighed = [_reweighed(each, weights[len(each)]) for each in chances]
    if tile_set is None or tile_set.repeats or len(chances) < 2:
        return weighed
    either_way = [np.maximum(each, each.T) for each in weighed]
    seen = np.sum(either_way, axis=0)
    if tile_set.has_wild:  # wilds are read as 9-9 too
        seen[9, 9] = 0
    return [
        _reweighed(each, 1 - (1 - _REPEATED_WEIGHT) * np.clip(seen - own, 0, 1))
        for each, own in zip(weighed, either_way, strict=True)
    ]


def surplus_logits(chances: Sequence[Array], tile_set: TileSet | None) -> Array:
    """Logits lost by each tile for being one of many that read alike, as printed backs do."""
    copies = repeats(chances, tile_set).sum(axis=1)
    return np.asarray(np.interp(copies, _MANY_COPIES, (0, _MANY_COPIES_LOGITS)))


def repeats(chances: Sequence[Array], tile_set: TileSet | None) -> Array:
    """For each two tiles, whether they read as the same one, of which the set has no second."""
    if tile_set is None or tile_set.repeats:
        return np.zeros((len(chances), len(chances)), bool)
    read = np.sort([likeliest_values(each) for each in chances])
    may_be_wild = (read == 9).all(axis=1) & tile_set.has_wild
    return np.asarray((read == read[:, None]).all(axis=2) & ~may_be_wild)


def in_set_chances(chances: Sequence[Array], tile_set: TileSet | None) -> Array:
    """For each tile, how well what it may read as suits the set."""
    return np.array([np.average(_weights(tile_set, len(each)), weights=each + 1e-30) for each in chances])


def _reweighed(chances: Array, weights: Array) -> Array:
    weighed = chances * weights
    return np.asarray(weighed * chances.sum() / (weighed.sum() + 1e-30))


@lru_cache(maxsize=16)
def _weights(tile_set: TileSet | None, values: int) -> Array:
    if tile_set is None:
        half = np.interp(np.arange(values), [_RARE_ABOVE, _RARE_ABOVE + 1], [1, _RARE_WEIGHT])
        half[_HIGHEST_OF_ANY_SET + 1 :] = _NOT_IN_SET_WEIGHT
        return np.outer(half, half)
    weights = np.full((values, values), _NOT_IN_SET_WEIGHT)
    for tile in tile_set.tiles:
        high, low = tile.faces or (9, 9)
        if high < values:
            weights[high, low] = weights[low, high] = 1
    return weights
