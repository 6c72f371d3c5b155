from dataclasses import replace
from itertools import combinations

import numpy as np

from referee.values import Reach, Sighting
from vision.sources import Frame
from vision.tracker.table_plane import TablePlane
from vision.tracker.track import State, Track
from vision.tracker.view import View

VIEW = View(Frame(np.zeros((1080, 1920, 3), np.uint8), 0.0), np.eye(3), np.eye(3), None)
FACES = combinations(range(16), 2)
SLANT = 0.6


def seen(place, way, half, squash=1.0, faces=None):
    """With its first half at this pixel. A slanted view squashes what lies on the table."""

    def pixel(offset):
        offset *= way * half
        return place.real + offset.real, place.imag + offset.imag * squash

    corners = (-0.5 - 0.5j, 1.5 - 0.5j, 1.5 + 0.5j, -0.5 + 0.5j)
    return Sighting(faces or next(FACES), (pixel(0), pixel(1)), tuple(map(pixel, corners)))


def fitted_to(*groups):
    plane, tracks = TablePlane(), []
    for group in groups:
        tracks += [Track(each, VIEW) for each in group]
        for track, each in zip(tracks[-len(group) :], group, strict=True):
            track.state, track.reach = State.VISIBLE, each.reach
        plane.fit(tracks, VIEW)
    return plane


LINE = [seen(700 + 100 * n + 540j, 1, 50, SLANT) for n in range(3)]
HELD = [seen(1500 + 1j * (500 + 63 * n), 1, 63) for n in range(3)]
HELD_OPPOSITE = [seen(1000 + 63 * n + 250j, 1j, 63) for n in range(3)]


def test_tiles_held_side_by_side_do_not_hide_the_slant_of_the_table():
    corner = seen(1000 + 540j, 1j, 50, SLANT)
    plane = fitted_to(HELD + HELD_OPPOSITE, LINE[:1], LINE[1:])
    assert plane.is_trusted
    assert plane.lying([*LINE, corner, *HELD, *HELD_OPPOSITE], VIEW) == [*LINE, corner]


def test_the_lead_is_not_looked_for_at_the_size_of_held_tiles():
    assert not fitted_to(HELD).is_likely
    assert fitted_to(HELD, LINE[:1]).is_likely


def test_a_hand_with_its_middle_tile_unread_is_no_layout():
    assert not fitted_to(HELD[::2] + HELD_OPPOSITE[::2]).is_trusted


def test_a_racked_tile_has_no_say_once_a_hand_has_laid_one():
    racked, arm = seen(900 + 830j, 1, 56, 0.45), Reach(((0, 0),), (1.0,))
    cross = [seen(975 + 500j, 1, 50, 0.75), seen(1000 + 462j, -1j, 50, 0.75), seen(1000 + 538j, 1j, 50, 0.75)]
    plane = fitted_to([racked], *([replace(each, reach=arm)] for each in cross[:2]))
    assert plane.is_likely and plane.lying(cross, VIEW) == cross


def test_a_row_of_held_tiles_that_are_paired_wrongly_is_no_layout():
    arm = Reach(((0, 0),), (1.0,))
    upright, across = seen(800 + 800j, 1j, 85), seen(885 + 800j, 1, 85)
    plane = fitted_to([replace(upright, reach=arm), replace(across, reach=arm)])
    assert not plane.is_trusted


def test_a_long_line_shows_up_a_tile_that_is_held_only_a_little_above_the_table():
    line, held = [seen(600 + 100 * n + 540j, 1, 50) for n in range(6)], seen(900 + 900j, 1, 63)
    assert fitted_to(line).lying([*line, held], VIEW) == line


def test_a_row_of_backs_that_all_read_alike_says_nothing_of_the_table():
    backs = [seen(500 + 140 * n + 150j, 1, 70, faces=(1, 1)) for n in range(6)]
    assert fitted_to(LINE[:1], backs, LINE[1:]).lying([*LINE, *backs], VIEW) == LINE


def test_a_doubtful_scrap_of_a_rack_does_not_make_the_lead_seem_held():
    arm = Reach(((0, 0),), (1.0,))
    scrap = replace(seen(900 + 830j, 1, 33, 0.7), confidence=0.8, reach=arm)
    lead = replace(seen(960 + 520j, 1j, 50, 0.8), reach=arm)
    assert fitted_to([scrap], [lead]).lying([scrap, lead], VIEW) == [lead]


def test_a_tile_that_is_too_long_is_held_only_if_it_is_too_wide_as_well():
    plane = fitted_to([seen(500 + 100 * n + 540j, 1, 50) for n in range(7)])
    long, held = seen(1200 + 515j, 1j, 50, 1.25), seen(800 + 700j, 1j, 62)
    assert plane.is_exact and plane.lying([long, held], VIEW) == [long]
