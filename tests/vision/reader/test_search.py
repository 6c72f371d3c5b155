import numpy as np

from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from referee.values import Plane
from tests.vision.reader.tables import candidate
from vision.reader import Reader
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


def test_a_crowded_tile_that_passes_for_smaller_ones_is_found_at_another_scale():
    script = write_script("chicken-foot", 710001)
    plane = Plane(
        (0.031438, 0.000482, -30.9343, -0.000214, 0.031812, -16.8803, -1.55e-5, 1.03e-4, 0.96673), 10
    )
    picture = Film.varied(script).picture_at(117.5)
    found = Reader(script.variant.tile_set).read_region(picture, (1083, 630, 1243, 802), plane)
    assert (7, 7) in [each.faces for each in found]
