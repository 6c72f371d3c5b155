import numpy as np
import pytest

from referee.values import Marking, tile_set
from tests.vision.reader.tables import PLANE, candidate
from vision.reader.dividers import FEATURES
from vision.reader.faces import Face
from vision.reader.plausibility import in_doubt, likeliest, rivals_of, terms

DOUBLE_SIX = tile_set("double-six")
ALONG, ACROSS = np.array([0.0, -4, -4, -4, -4, -4]), np.array([-4.0, 0, -4, -4, -4, -4])


def face(values, marking=Marking.PIPS, facing=0.0):
    chances = np.zeros((19, 19))
    chances[values] = 1
    return Face(chances, marking, facing=facing)


def square(row_logit, column_logit):
    """Four halves that pair as rows or as columns, and a plain tile beside them."""
    rows = [candidate((0, y), (1, y), row_logit) for y in (0, 1)]
    columns = [candidate((x, 0), (x, 1), column_logit) for x in (0, 1)]
    return rows, columns, candidate((4, 0), (5, 0), 7)


def settled(tiles, rivals, faces):
    both = tiles + rivals
    return likeliest(both, terms(both, np.arange(len(both)) < len(tiles), faces, PLANE, DOUBLE_SIX), PLANE)


@pytest.mark.parametrize(("beside", "rows_stay"), [((5, 6), True), ((2, 1), False)])
def test_a_pairing_that_repeats_a_tile_gives_way_to_one_that_is_nearly_as_plain(beside, rows_stay):
    rows, columns, plain = square(4, 3.5)
    faces = [face(each) for each in (beside, (1, 2), (3, 4), (1, 3), (2, 4))]
    assert list(settled([plain, *rows], columns, faces)) == [plain, *(rows if rows_stay else columns)]


@pytest.mark.parametrize(("beside", "rows_stay"), [(ALONG, True), (ACROSS, False)])
def test_numerals_are_paired_so_that_they_face_as_the_rest_of_the_set_does(beside, rows_stay):
    rows, columns, plain = square(4, 3.5)
    rest = [plain, candidate((4, 2), (5, 2), 7)]
    read = {(5, 6): beside, (6, 6): beside, (1, 2): ALONG, (3, 4): ALONG, (1, 3): ACROSS, (2, 4): ACROSS}
    faces = [face(values, Marking.NUMERALS, facing) for values, facing in read.items()]
    assert list(settled(rest + rows, columns, faces)) == rest + (rows if rows_stay else columns)


@pytest.mark.parametrize(("column_logit", "sure"), [(2, True), (7, False)])
def test_a_square_that_pairs_nearly_as_well_the_other_way_is_in_doubt(column_logit, sure):
    rows, columns, plain = square(8, column_logit)
    found = settled(
        [plain, *rows], columns, [face(each) for each in ((5, 6), (1, 2), (3, 4), (1, 3), (2, 4))]
    )
    assert [found[each].paired > 0.95 for each in rows] == [sure, sure]


@pytest.mark.parametrize("rows_have_it", [True, False])
def test_a_square_is_paired_across_the_lines_that_look_like_the_sets_divider(rows_have_it):
    rows, columns, _ = square(4, 2)
    rest = [candidate((4, y), (5, y), 7) for y in (0, 2, 4)]
    for each in rest + rows + columns:
        each.divider = np.full(FEATURES, 0.2 if each in rest or (each in rows) == rows_have_it else 0.02)
    faces = [face(each) for each in ((5, 6), (6, 6), (5, 5), (1, 2), (3, 4), (1, 3), (2, 4))]
    assert list(settled(rest + rows, columns, faces)) == rest + (rows if rows_have_it else columns)


def test_a_dot_card_that_is_hard_to_count_is_no_less_a_card():
    card, blurred = candidate((0, 0), (1, 0), 3), Face(np.zeros((19, 19)), Marking.DOTS)
    blurred.chances[1:7, 1:7] = 1 / 36
    assert settled([card], [], [blurred]) == settled([card], [], [face((6, 5), Marking.DOTS)])


def test_a_plain_tile_stays_though_the_table_has_another_like_it():
    tiles = [candidate((x, 0), (x + 1, 0), 7) for x in (0, 3)]
    assert list(settled(tiles, [], [face((1, 2)), face((2, 1))])) == tiles


def test_plain_tiles_leave_no_doubt_until_something_else_might_be_one():
    tiles = [candidate((x, 0), (x + 1, 0), 12) for x in (0, 2)]
    again, across, loose = (candidate((x, y), (x + 1, y), -2) for x, y in ((0.1, 0), (1, 0), (0, 3)))
    assert not in_doubt(tiles, rivals_of(tiles, [*tiles, again, across], PLANE), PLANE)
    assert rivals_of(tiles, [*tiles, again, across, loose], PLANE) == [loose]
    assert in_doubt(tiles, rivals_of(tiles, [*tiles, loose], PLANE), PLANE)
