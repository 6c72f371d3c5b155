import numpy as np
import pytest

from referee.values import Plane
from tests.vision.reader.tables import PLANE, candidate
from vision.reader.company import lying_chances

SLANTED = Plane(PLANE.matrix, 44)


@pytest.mark.parametrize(
    ("beside", "lies"), [(((2, 0), (3, 0)), True), (((0, 1), (1, 1)), False), (((5, 5), (6, 5)), False)]
)
def test_a_tile_that_seems_to_stand_lies_if_it_is_end_to_end_with_a_known_one(beside, lies):
    tile = candidate((0, 0), (1, 0), 2)
    tile.depth = np.array([0, -0.1])
    (chance,) = lying_chances([tile], SLANTED, (640, 480), [candidate(*beside, 30)])
    assert (chance > 0.5) == lies


@pytest.mark.parametrize(("usual", "lie"), [(-6, True), (6, False)])
def test_from_overhead_the_tiles_of_one_plane_all_lie_or_all_stand(usual, lie):
    tiles = [candidate((0, row), (1, row), 8) for row in (0, 2, 4)]
    for tile, standing in zip(tiles, (usual, usual, -usual / 2), strict=True):
        tile.verdicts[1] = standing
    assert (lying_chances(tiles, PLANE, (640, 480)) > 0.5).tolist() == [lie] * 3
