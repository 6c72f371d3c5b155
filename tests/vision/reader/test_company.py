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
