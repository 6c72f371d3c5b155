from tests.vision.reader.tables import PLANE, candidate
from vision.reader.finder import Proposal
from vision.reader.gaps import across_joins, unexplained
from vision.reader.quads import half_centres


def pairs(proposals):
    return {frozenset(map(tuple, (half_centres(each.quad) / 40).round(2).tolist())) for each in proposals}


def test_each_half_of_a_doubtful_tile_is_tried_with_the_halves_against_it():
    tiles = [candidate((0, 0), (1, 0), 0.5), candidate((0, 1), (1, 1), 9), candidate((2, 0), (2, 1), 9)]
    assert pairs(across_joins(tiles, PLANE)) == {
        frozenset({(0, 0), (0, 1)}),
        frozenset({(1, 0), (1, 1)}),
        frozenset({(1, 0), (2, 0)}),
    }


def test_no_other_pairing_is_tried_for_clear_tiles_or_across_a_gap():
    clear = [candidate((0, y), (1, y), 9) for y in (0, 1)]
    assert across_joins([*clear, candidate((2.4, 0), (3.4, 0), 0.5)], PLANE) == []
    assert across_joins([], PLANE) == []


def test_a_glimpse_is_worth_a_look_if_it_is_warm_fits_the_table_and_has_a_free_half():
    def glimpse(first, second, heat):
        return Proposal(candidate(first, second, 0).quad, heat, agreed=False)

    free, half_free = glimpse((0, 3), (1, 3), 0.5), glimpse((1, 0), (2, 0), 0.9)
    taken, cold, huge = (
        glimpse((0, 0), (1, 0), 0.9),
        glimpse((0, 5), (1, 5), 0.2),
        glimpse((5, 5), (7, 5), 0.9),
    )
    wanted = unexplained([free, taken, cold, huge, half_free], [candidate((0, 0), (1, 0), 9)], PLANE)
    assert [each.heat for each in wanted] == [0.9, 0.5]
    assert pairs(wanted) == pairs([free, half_free])
    assert unexplained([], [], PLANE) == []
