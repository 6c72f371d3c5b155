"""Whether drawn tiles overlap, at any angle."""

from itertools import combinations

TOLERANCE_HALVES = 0.02


def assert_no_overlap(poses):
    tiles = [(complex(*first), complex(*second)) for first, second in poses]
    near = (pair for pair in combinations(tiles, 2) if abs(sum(pair[0]) - sum(pair[1])) / 2 < 2.25)
    assert [pair for pair in near if _overlap(*pair)] == []


def _overlap(one, other):
    """Two rectangles are apart if they are so along one of their sides."""
    for axis in ((second - first) * turn for first, second in (one, other) for turn in (1, 1j)):
        low, high = sorted(
            ([(corner / axis).real for corner in _corners(*tile)] for tile in (one, other)), key=min
        )
        if max(low) <= min(high) + TOLERANCE_HALVES:
            return False
    return True


def _corners(first, second):
    along = second - first
    return [(first + second) / 2 + along * (x + 0.5j * y) for x in (1, -1) for y in (1, -1)]
