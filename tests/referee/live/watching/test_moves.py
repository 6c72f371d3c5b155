import cmath

import pytest

from referee.live import commands
from referee.values import Advice, Plane
from tests.referee.live.watching.evening import (
    BOTTOM_EDGE,
    DOWN,
    LEFT,
    LEFT_EDGE,
    RIGHT_EDGE,
    TOP_EDGE,
    UP,
    Evening,
)


@pytest.fixture
def table():
    """6|4 4|1 1|5 from 0 to 5, and it is seat 2's turn."""
    return Evening().play_line("6-4 4-1 1-5", arms=(BOTTOM_EDGE, TOP_EDGE))


@pytest.mark.parametrize(
    ("name", "place", "way", "said"),
    [
        pytest.param("5-3", 5 + 1j, DOWN, ["2 5-3"], id="round a corner"),
        pytest.param("5-5", 6 - 0.5j, DOWN, ["2 5-5"], id="a crosswise double"),
        pytest.param("5-3", 6.7, 1, ["2 5-3"], id="across a wide gap"),
        pytest.param("5-3", 5 + 1j, LEFT, ["2 5-3"], id="doubling back along the line"),
        pytest.param("3-5", 6, 1, ["2 5-3 wrong-way-round"], id="the wrong way round"),
        pytest.param("3-5", 6 + 0.2j, UP, ["2 5-3 wrong-way-round"], id="the right half only near"),
        pytest.param("4-3", 2 + 1j, DOWN, ["2 4-3 end-covered"], id="on the middle of the line"),
        pytest.param("3-2", 6.7, 1, [], id="near an end that it does not match"),
        pytest.param("5-3", 8, 1, [], id="apart"),
    ],
)
def test_a_new_tile_is_ruled_on_once(table, name, place, way, said):
    assert table.put(name, place, way).look() == said
    assert table.look() == []


def test_a_spinners_sides_are_the_first_face_covered_and_the_one_opposite():
    table = Evening("all-fives").put("5-5", 0, DOWN)
    assert table.look() == ["1 5-5"]
    assert table.put("5-2", 2j, DOWN).look() == ["2 5-2"]
    assert table.put("5-3", 1 + 0.5j).look() == ["1 5-3 spinner-sides-first"]
    assert table.lift(1 + 0.5j).put("5-3", -1j, UP).look() == ["take-back 5-3", "1 5-3"]
    assert table.put("5-6", 1 + 0.5j).put("5-4", -1 + 0.5j, LEFT).look() == ["2 6-5", "1 5-4"]
    assert table.game.layout.count == 15


def test_dot_cards_join_free_sides_and_may_repeat():
    table = Evening("gone-dotty").put("8-7", 0)
    table.look()
    assert table.put("7-3", 2).look() == ["- 8-7", "1 7-3"]
    assert table.put("7-3", 1 + 1j, DOWN).look() == ["2 7-3"]


def test_the_two_wilds_are_told_apart_when_one_is_missed():
    table = Evening("wild").play_line("6-4 wild 4-1")
    assert table.lift(2).put("wild", -2).look() == ["2 wild"]
    assert table.put("wild", 2).look() == []


def test_moves_between_two_views_are_ordered_by_their_arms(table):
    assert table.put("6-2", -1, LEFT, arm=TOP_EDGE).put("5-3", 6, arm=BOTTOM_EDGE).look() == [
        "2 6-2",
        "1 5-3",
    ]


def test_with_no_arms_the_order_is_one_that_makes_no_foul():
    table = Evening("all-fives").put("5-5", 0, DOWN)
    table.look()
    table.put("5-4", 2j, DOWN).put("5-3", -1 + 0.5j, LEFT).look()
    assert table.put("5-6", 1 + 0.5j).put("5-2", -1j, UP).look()[-1].endswith(("6-5", "5-2"))
    assert not table.table.state.now.fouls


def test_a_foul_turned_round_in_place_is_a_new_play(table):
    table.put("3-5", 6).look()
    assert table.put("5-3", 6).look() == ["take-back 5-3", "2 5-3"]


def test_a_foul_that_is_only_nudged_is_not_called_again(table):
    table.put("3-2", 6.4 + 0.3j).look()
    assert table.lift(6.4 + 0.3j).put("3-2", 6 - 0.3j).look() == []


def test_a_foul_that_is_played_on_stands_and_is_asked_about_once(table):
    table.put("3-2", 6).look()
    assert table.put("2-2", 8).look() == ["overrule 3-2", "1 2-2"]
    assert table.put("2-0", 10).look() == ["2 2-0"]
    assert [question.kind for question in table.questions] == ["played-past"]


def test_a_foul_stands_when_the_next_player_goes_on_at_the_other_end(table):
    table.put("3-2", 6, arm=TOP_EDGE).look()
    assert table.put("6-2", -1, LEFT, arm=BOTTOM_EDGE).look() == ["overrule 3-2", "1 6-2"]


def test_a_player_may_lay_the_right_tile_before_lifting_the_wrong_one(table):
    table.put("3-2", 6, arm=TOP_EDGE).look()
    assert table.put("6-2", -1, LEFT, arm=TOP_EDGE).look() == ["2 6-2"]
    assert table.lift(6).look() == ["take-back 3-2"]


def test_a_mismatch_left_with_a_gap_is_called_once_it_is_played_on(table):
    table.put("3-2", 6.7).look()
    assert table.put("2-2", 8.7).look() == ["2 3-2 no-match", "overrule 3-2", "1 2-2"]


def test_second_thoughts_move_the_last_tile_to_the_other_end(table):
    table.put("5-6", 6).look()
    assert table.lift(6).put("6-5", -1, LEFT).look() == ["take-back 6-5", "2 6-5"]


def test_a_missing_tile_is_taken_back_only_when_another_takes_its_place(table):
    assert table.lift(4).look() == []
    assert table.put("1-3", 3 + 1j, DOWN).look() == ["take-back 5-1", "1 3-1"]


def test_a_tile_may_be_laid_on_one_that_the_reader_missed(table):
    assert table.lift(4).put("5-3", 6).look() == ["2 5-3"]


def test_the_line_may_grow_up_to_a_tile_left_at_the_side(table):
    table.put("2-2", 8).look()
    assert table.put("5-3", 6).look() == ["2 5-3"]


def test_a_hand_turned_up_against_the_line_is_no_foul(table):
    assert table.hand("3-2 2-0 6-3", 1 + 1j).look() == []


def test_a_nudged_camera_makes_no_moves_and_keeps_a_foul(table):
    table.put("3-2", 6).look()
    table.slide, table.turn = 2 + 1j, cmath.rect(1, 0.3)
    assert table.look(plane=Plane.overhead(47)) == []
    assert table.lift(6).put("5-3", 6).look() == ["take-back 3-2", "2 5-3"]


def test_a_straightened_line_makes_no_moves(table):
    table.put("5-3", 5 + 1j, DOWN).look()
    table.put("3-3", 5 + 3j, DOWN).look()
    assert table.lift(5 + 1j, 5 + 3j).put("5-3", 6).put("3-3", 8).look() == []
    assert table.put("3-0", 10).look() == ["2 3-0"]


def test_tiles_under_an_arm_or_in_the_dark_have_not_gone(table):
    table.put("3-2", 6).look()
    assert table.change(4, 6, hidden=True).wait() == []
    assert table.look(sightings=(), advice=(Advice.MORE_LIGHT,)) == []
    assert table.change(hidden=False).look() == []


def test_a_blocked_view_in_mid_round_harms_nothing(table):
    assert table.change(hidden=True).wait() == []
    assert table.change(hidden=False).put("5-3", 6).look() == ["2 5-3"]


def test_a_tile_entered_by_tap_is_confirmed_and_not_doubled(table):
    table.table.apply(commands.Play(tile="5-3"))
    assert table.said() == ["2 5-3"]
    assert table.put("5-3", 6).look() == []
    assert table.put("3-3", 8).look() == ["1 3-3"]


def test_an_undone_tile_is_ignored_until_it_is_moved(table):
    table.table.apply(commands.Undo())
    table.said()
    assert table.look() == []
    assert table.lift(4).put("1-5", 3 + 1j, DOWN).look()[-1] == "1 5-1"


def test_an_undone_tile_is_put_back_when_play_goes_on_from_it(table):
    table.table.apply(commands.Undo())
    table.said()
    assert table.put("5-3", 6).look() == ["restore 5-1", "2 5-3"]


def test_a_seat_that_is_passed_over_gets_a_skip(table):
    assert table.put("5-3", 6, arm=BOTTOM_EDGE).look() == ["2 skip", "1 5-3"]


def test_an_arm_from_no_seat_is_taken_for_whoever_has_the_turn(table):
    assert table.put("5-3", 6, arm=LEFT_EDGE).look() == ["2 5-3"]


def test_where_people_really_sit_is_learned_from_their_turns():
    table = Evening().play_line("6-4 4-1 1-5 5-3 3-3", -4, arms=(LEFT_EDGE, RIGHT_EDGE))
    assert table.put("3-0", 6, arm=LEFT_EDGE).look() == ["2 skip", "1 3-0"]


def test_the_first_plays_propose_that_play_goes_anticlockwise():
    table = Evening("block", 4)
    arms = (RIGHT_EDGE, TOP_EDGE, LEFT_EDGE, BOTTOM_EDGE, RIGHT_EDGE)
    for index, name in enumerate(["6-4", "4-1", "1-5", "5-3", "3-3"]):
        table.put(name, 2 * index - 4, arm=arms[index]).look()
    counted = [entry.ruling for entry in table.table.state.now.entries() if entry.counts]
    assert [(ruling.kind, ruling.seat) for ruling in counted] == [("play", seat) for seat in (2, 3, 4, 1, 2)]
    assert [question.kind for question in table.questions] == ["direction"]


def test_a_tile_entered_by_tap_is_moved_to_the_end_where_it_lies(table):
    table.table.apply(commands.Play(tile="5-6", place=commands.Place(on=3, half=1)))
    table.put("6-5", -1, LEFT).look()
    assert sorted(end.value for end in table.game.layout.open_ends) == [5, 5]
    assert len(table.game.layout.tiles) == 4


def test_a_tile_that_is_never_seen_is_known_by_its_neighbours(table):
    assert table.put("3-2", 8).look() == []
    assert table.put("2-0", 10).look() == ["2 5-3?", "1 3-2", "2 2-0"]
    assert [question.kind for question in table.questions] == ["tile"]


def test_play_goes_on_when_the_middle_of_the_line_is_lifted_to_make_room():
    table = Evening("double-nine").play_line("6-4 4-1 1-5 5-3 3-3 3-0 0-9", -7)
    assert table.lift(-5, -3, -1, 1, 3).look() == []
    assert table.put("9-9", 7).look() == ["2 9-9"]


def test_a_line_that_is_moved_a_part_at_a_time_makes_no_moves():
    names = "6-4 4-1 1-5 5-3 3-3 3-0"
    table = Evening().play_line(names, -6)
    for index, name in enumerate(names.split()):
        table.lift(2 * index - 6).put(name, 4 * index - 12 + 4j).look()
    for index, name in enumerate(names.split()):
        assert table.lift(4 * index - 12 + 4j).put(name, 2 * index - 6 - 3j).look() == []
    assert table.put("0-2", 6 - 3j).look() == ["1 2-0"]
