import cmath

import pytest

from referee.live import commands
from referee.values import Reach
from tests.referee.live.watching.evening import BOTTOM_EDGE, LEFT, LEFT_EDGE, RIGHT_EDGE, TOP_EDGE, Evening

TWO, FOUR = (BOTTOM_EDGE, TOP_EDGE), (BOTTOM_EDGE, LEFT_EDGE, TOP_EDGE, RIGHT_EDGE)


def seats(table):
    return " ".join(f"{e.ruling.seat}{'?' * e.seen.seat_guessed}" for e in table.table.state.now.laid)


def test_a_play_with_no_arm_is_a_guess_until_the_next_one_settles_it():
    table = Evening().play_line("6-4 4-1", arms=TWO)
    table.put("1-5", 4).look()
    assert seats(table) == "1 2 1?"
    table.put("5-3", 6, arm=TOP_EDGE).look()
    assert seats(table) == "1 2 1 2"


def test_a_guess_that_later_plays_show_to_be_wrong_is_mended():
    table = Evening("block", 4)
    assert table.put("6-4", 0).look() == ["1 6-4"]
    assert table.put("4-1", 2, arm=RIGHT_EDGE).look()[-2:] == ["4 4-1", "correct 6-4"]
    table.put("1-5", 4, arm=BOTTOM_EDGE).look()
    assert seats(table).replace("?", "") == "3 4 1"


def test_moves_made_while_the_camera_was_away_take_turns_and_skip_nobody():
    table = Evening("block", 4).play_line("6-4 4-1", -4, FOUR)
    assert table.put("1-5", 0).put("5-3", 2).look(20) == ["3 5-1", "4 5-3"]
    assert seats(table) == "1 2 3? 4?"
    assert table.put("3-0", 4, arm=BOTTOM_EDGE).look() == ["1 3-0"]
    assert seats(table) == "1 2 3 4 1"


def test_unwatched_tiles_at_both_ends_are_in_a_guessed_order():
    table = Evening("all-fives").play_line("6-4 4-1", arms=TWO)
    table.put("1-4", 4).put("6-1", -1, LEFT).lift(4).put("1-5", 4).look(20)
    assert [entry.seen.order_guessed for entry in table.table.state.now.laid] == [False, False, True, True]


def test_a_count_that_rests_on_guessed_seats_ends_nothing():
    table = Evening(deal=3).play_line("6-4 4-1 1-5 5-2 2-3", -4)
    assert table.lift().wait() == table.finish() == []


def test_a_persons_word_on_a_seat_outlasts_later_plays():
    table = Evening().play_line("6-4 4-1", arms=TWO)
    table.put("1-5", 4).look()
    table.table.apply(commands.Correct(move=3, seat=2))
    table.put("5-3", 6, arm=TOP_EDGE).look()
    assert seats(table) == "1 2 2 2"


def test_seats_stay_put_on_the_table_when_the_camera_is_turned_round():
    table = Evening().play_line("6-4 4-1", arms=TWO)
    table.turn = -1
    assert table.look() == []
    assert table.table.view().game.players[0].point == pytest.approx((0.5, 0), abs=0.01)
    assert table.put("1-5", 4, arm=TOP_EDGE).look() == ["1 skip", "2 5-1"]


def test_so_they_do_when_it_was_turned_while_nothing_was_watching():
    table = Evening().play_line("6-4 4-1 1-5", arms=TWO)
    for place, (seen, way) in list(table.lying.items()):
        del table.lying[place]
        table.lying[-place - 0.01] = seen, -way
    assert table.restart().look() == []
    assert table.put("5-3", -6, LEFT, arm=TOP_EDGE).look() == ["2 skip", "1 5-3"]


def test_each_of_eight_neighbours_is_told_apart():
    table = Evening("multiple", 8, set="double-nine", base=4)
    names = ["4-4", "4-1", "1-5", "5-3", "3-0", "0-9", "9-2", "2-7"]
    order = [1, 2, 4, 5, 8, 1, 3, 7]
    for index, (name, seat) in enumerate(zip(names, order, strict=True)):
        way = 1j * cmath.rect(0.7, cmath.tau * (seat - 1) / 8)
        table.put(name, 2 * index - 6, arm=(800 + 1600 * way.real, 500 + 1000 * way.imag)).look()
    assert [entry.ruling.seat for entry in table.table.state.now.laid] == order


def test_at_a_full_table_an_arm_that_sits_off_its_mark_is_known_after_a_pass():
    shoulders = [(900, 1000), (350, 1000), (0, 730), (0, 120), (900, 0), (1400, 0), (1600, 350), (1500, 1000)]
    table = Evening("block", 8, set="double-nine", deal=5).play_line(
        "9-8 8-7 7-6 6-5 5-4 4-3 3-2 2-1 1-0", -9, arms=shoulders
    )
    assert table.put("0-2", 9, arm=shoulders[2]).look() == ["2 skip", "3 2-0"]


def between(table, name, place, one, other):
    """Laid by an arm that could be either seat's."""
    return table.put(name, place, arm=one, reach=Reach((one, other), (0.5, 0.5))).look()


def test_a_seat_that_later_lays_a_tile_that_would_have_fitted_was_not_the_one_skipped():
    table = Evening("block", 4).play_line("6-4 4-1", -8, FOUR)
    between(table, "1-5", -4, TOP_EDGE, RIGHT_EDGE)
    table.play_line("5-3 3-2", -2, FOUR)
    assert seats(table) == "1 2 3? 1 2"
    table.put("2-0", 2, arm=TOP_EDGE).look()
    table.put("0-1", 4, arm=RIGHT_EDGE).look()
    assert seats(table).replace("?", "") == "1 2 4 1 2 3 4"


def test_a_clear_arm_outweighs_a_pass_that_should_not_have_been_made():
    table = Evening("block").play_line("6-4 4-1 1-5 5-6", -4, (BOTTOM_EDGE, BOTTOM_EDGE, TOP_EDGE, TOP_EDGE))
    assert seats(table) == "1 1 2 2"


def test_the_tiles_that_are_left_say_whose_a_doubtful_play_was():
    table = Evening("block", 3, deal=2).play_line("6-4", -4, [BOTTOM_EDGE])
    between(table, "4-1", -2, (0, 100), (1600, 100))
    table.put("1-5", 0, arm=BOTTOM_EDGE).look()
    assert seats(table) == "1 2? 1"
    table.hand("3-3 3-2", -17 - 8j).hand("2-0", 16 - 8j).wait()
    assert seats(table).replace("?", "") == "1 3 1"
    assert table.game.scores == (13, 0, 0)


def test_a_foul_is_given_to_another_seat_on_later_evidence_though_it_has_been_lifted():
    table = Evening("draw", 4).play_line("6-4", arms=FOUR)
    table.put("3-2", 2, arm=LEFT_EDGE, reach=Reach((LEFT_EDGE, TOP_EDGE), (0.25, 0.75))).look()
    table.lift(2).look()
    assert [e.ruling.seat for e in table.table.state.now.entries() if e.is_foul] == [2]
    table.put("4-1", 2, arm=TOP_EDGE).look()
    assert [e.ruling.seat for e in table.table.state.now.entries() if e.is_foul] == [3]


def test_two_early_passes_that_looked_like_play_going_anticlockwise_are_seen_for_what_they_were():
    one, two, three = BOTTOM_EDGE, (0, 100), (1600, 100)
    table = Evening("draw", 3).play_line("6-4 4-1", -8, (two, one))
    table.put("1-5", -4, arm=three).look()
    assert seats(table) == "3 1 2" and [each.kind for each in table.questions] == ["direction"]
    for name, place, arm in (("5-3", -2, one), ("3-2", 0, two), ("2-0", 2, three)):
        table.put(name, place, arm=arm).look()
    assert seats(table) == "2 1 3 1 2 3" and not table.questions
