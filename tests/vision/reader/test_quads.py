import numpy as np

from vision.reader.quads import (
    CROP_HALF_PIXELS,
    CROP_MARGIN_PIXELS,
    axes,
    crop_to_picture,
    half_centres,
    half_sizes,
    mapped,
    points_on,
    quad_from,
    stacked,
)

IN_PERSPECTIVE = stacked([[(3, 1), (90, 9), (70, 50), (0, 40)], [(200, 90), (110, 70), (120, 40), (190, 30)]])


def test_places_on_a_tile_in_perspective_are_where_its_crop_shows_them():
    places = np.array([(0, 0), (0.5, 0.5), (2.2, -0.1)])
    in_crop = places * CROP_HALF_PIXELS + CROP_MARGIN_PIXELS - 0.5
    expected = [mapped(in_crop, crop_to_picture(quad)) for quad in IN_PERSPECTIVE]
    np.testing.assert_allclose(points_on(IN_PERSPECTIVE, places), expected, atol=1e-3)


def test_a_stack_of_outlines_gives_back_what_it_was_made_from():
    first, second, across = np.array([[(0, 0), (5, 5)], [(40, 0), (5, 14)], [(0, 40), (-4, 0)]], float)
    quads = quad_from(first, second, across)
    np.testing.assert_allclose(half_centres(quads), np.stack([first, second], axis=1), atol=1e-6)
    np.testing.assert_allclose(axes(quads), [second - first, across], atol=1e-6)
    np.testing.assert_allclose(half_sizes(quads), [40, 6])


def test_an_outline_with_no_area_has_its_halves_at_its_one_point():
    np.testing.assert_allclose(half_centres(np.full((4, 2), 7.0)), 7)
