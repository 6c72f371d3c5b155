import numpy as np

from tests.vision.reader.tables import candidate
from vision.reader.candidates import Candidate
from vision.reader.pyramid import Pyramid
from vision.reader.quads import quad_from
from vision.reader.search import Search


def test_poor_slices_of_a_plain_tile_do_not_pass_for_a_low_cameras_view():
    tile = candidate((3, 3), (3, 4), 5)
    slices = [
        Candidate(quad_from(np.array([110, y]), np.array([130, y]), np.array([0, 9])), 0.8, tile_logit=1.4)
        for y in (110, 125, 140, 155)
    ]
    search = Search(
        lambda view: [np.full((1, 7, 4, 4), -9.0)], None, Pyramid(np.zeros((300, 300, 3), np.uint8))
    )
    search.candidates += [tile, *slices]
    tiles, plane = search.everywhere(thoroughly=True)
    assert tiles == [tile]
    assert plane.tilt_degrees < 10
