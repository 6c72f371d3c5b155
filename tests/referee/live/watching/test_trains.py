"""Hubs, trains, markers and feet, as a camera sees them."""

import cmath

import pytest

from referee.live import commands
from tests.referee.live.watching.evening import (
    BOTTOM_EDGE,
    DOWN,
    LEFT,
    LEFT_EDGE,
    RIGHT,
    RIGHT_EDGE,
    TOP_EDGE,
    UP,
    Evening,
)

ENGINE = -0.5
SLOT = 2.4
DIAGONAL = cmath.rect(1, -cmath.pi / 4)


def hub(players=2, **options):
    table = Evening("mexican-train", players, set="double-nine", **options)
    assert table.put("9-9", ENGINE, arm=BOTTOM_EDGE).look() == ["- 9-9"]
    return table


def started():
    table = hub()
    assert table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 9-4"]
    assert table.put("9-5", SLOT * UP, UP, arm=TOP_EDGE).look() == ["2 9-5"]
    return table


def trains(table):
    return [placed.train for placed in table.game.layout.tiles[1:]]


def test_tiles_in_a_hubs_slots_join_the_engine_and_one_that_points_at_nobody_is_mexican():
    table = started()
    assert table.put("9-1", SLOT * DIAGONAL, DIAGONAL, arm=BOTTOM_EDGE).look() == ["1 9-1"]
    assert trains(table) == [1, 2, "mexican"]


def test_a_wrong_tile_in_a_slot_is_a_foul():
    assert hub().put("8-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 8-4 no-match"]


def test_a_run_that_comes_at_once_is_one_seats_in_the_order_of_its_chain():
    table = hub()
    for step, name in reversed(list(enumerate(["9-4", "4-2", "2-7", "7-0"]))):
        table.put(name, (SLOT + 2 * step) * DOWN, DOWN)
    assert table.look() == ["1 9-4", "1 4-2", "1 7-2", "1 7-0"]


def test_a_first_turn_with_no_arm_belongs_to_the_seat_that_it_points_to():
    table = hub(4)
    assert table.put("9-4", SLOT * UP, UP).look() == ["3 9-4"]


def test_a_later_start_is_the_open_train_of_the_seat_that_it_points_to():
    table = hub(4)
    for name, way, arm in (("9-4", DOWN, BOTTOM_EDGE), ("9-5", UP, TOP_EDGE), ("9-6", RIGHT, RIGHT_EDGE)):
        table.put(name, SLOT * way, way, arm=arm).look()
    assert table.put("9-1", SLOT * LEFT, LEFT, arm=BOTTOM_EDGE).look() == ["1 9-1"]
    assert trains(table) == [1, 3, 4, 2]


def test_the_mexican_train_may_lie_apart_and_is_withdrawn_if_it_was_only_a_loose_tile():
    table = started()
    assert table.put("1-9", 7 + 2j, arm=BOTTOM_EDGE).wait(2) == ["1 9-1"]
    assert trains(table)[-1] == "mexican"
    assert table.lift(7 + 2j).wait(2) == ["take-back 9-1"]


def test_a_loose_tile_among_the_hands_starts_no_train():
    assert started().put("1-9", 11j, arm=BOTTOM_EDGE).wait(3) == []


def test_a_play_on_a_closed_train_is_a_question_and_no_foul():
    table = started()
    table.put("4-3", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    table.put("5-3", (SLOT + 2) * UP, UP, arm=TOP_EDGE).look()
    assert table.put("3-8", (SLOT + 4) * UP, UP, arm=BOTTOM_EDGE).look() == ["1 8-3"]
    (question,) = table.questions
    table.table.apply(commands.Answer(question=question.id, choice=1))
    assert table.table.state.now.fouls[0].ruling.reason == "train-closed"


def test_a_tile_between_two_tips_goes_where_it_is_legal_and_asks_if_that_is_both():
    table = started()
    table.put("9-3", SLOT + 0j, RIGHT, arm=BOTTOM_EDGE).look()
    table.put("5-2", (SLOT + 2) * UP, UP, arm=TOP_EDGE).look()
    table.put("4-6", 1 + (SLOT + 1) * DOWN, RIGHT, arm=BOTTOM_EDGE).look()
    table.put("3-6", SLOT + 1 + 1j, DOWN, arm=TOP_EDGE).look()
    assert table.put("6-1", 3.2 + 3.2j, DOWN, arm=BOTTOM_EDGE).look() == ["1 6-1"]
    (question,) = table.questions
    before = trains(table)[-1]
    table.table.apply(commands.Answer(question=question.id, choice=1))
    assert {before, trains(table)[-1]} == {1, "mexican"}


def test_a_tip_keeps_its_value_under_a_marker():
    table = started().put("9-7", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE)
    assert table.wait() == []
    assert table.put("4-3", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 4-3"]


@pytest.mark.parametrize("looks_like", ["9-4", "3-2"])
def test_a_marker_that_makes_a_double_look_like_another_tile_changes_nothing(looks_like):
    table = hub()
    assert table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 9-4"]
    across = (SLOT + 2) * DOWN - 0.5
    assert table.put("4-4", across, arm=BOTTOM_EDGE).look() == ["1 4-4"]
    assert table.put(looks_like, across, arm=BOTTOM_EDGE, maybe="5-4").wait() == []
    assert table.put("4-2", (SLOT + 3) * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 4-2"]


def test_a_camera_that_starts_late_gives_each_train_to_the_seat_that_it_points_to():
    table = Evening("mexican-train", 2, set="double-nine").put("9-9", ENGINE)
    table.put("9-5", SLOT * UP, UP).put("5-2", (SLOT + 2) * UP, UP).put("9-4", SLOT * DOWN, DOWN).look()
    assert {str(each.tile): each.train for each in table.game.layout.tiles[1:]} == {
        "9-5": 2,
        "5-2": 2,
        "9-4": 1,
    }


def foot():
    table = Evening("chicken-foot", 4)
    table.put("9-9", 0.5 * UP, DOWN, arm=BOTTOM_EDGE).look()
    arms = (BOTTOM_EDGE, LEFT_EDGE, TOP_EDGE, RIGHT_EDGE)
    for name, place, way, arm in zip(
        ("9-4", "9-1", "9-2", "9-3"), (1, -1, 1.5j, -1.5j), (RIGHT, LEFT, DOWN, UP), arms, strict=True
    ):
        table.put(name, place, way, arm=arm).look()
    assert table.put("4-4", 3 + 0.5 * UP, DOWN, arm=BOTTOM_EDGE).look() == ["1 4-4"]
    return table


@pytest.mark.parametrize("gap", [0, 0.5])
def test_a_slanting_toe_joins_its_foot_from_up_to_half_a_tile_away(gap):
    toe = 3.7 - 1j + (0.5 + gap) * DIAGONAL
    assert foot().put("4-6", toe, DIAGONAL, arm=LEFT_EDGE).look() == ["2 6-4"]


def test_a_tile_elsewhere_is_a_foul_while_a_foot_is_open():
    assert foot().put("1-6", -3, LEFT, arm=LEFT_EDGE).look() == ["2 6-1 double-open"]


def test_no_foul_rests_on_a_double_that_few_views_have_shown():
    table = foot().change(3 + 0.5 * UP, views=1)
    assert table.put("1-6", -3, LEFT, arm=LEFT_EDGE).look(0.3) == []


def test_an_open_foot_that_people_play_past_is_called_only_once():
    table = foot()
    assert table.put("1-6", -3, LEFT, arm=LEFT_EDGE).look() == ["2 6-1 double-open"]
    assert table.put("6-5", -5, LEFT, arm=TOP_EDGE).look() == ["overrule 6-1", "3 6-5"]
    assert table.put("5-0", -7, LEFT, arm=RIGHT_EDGE).look() == ["4 5-0"]


def test_a_marker_that_comes_along_with_the_hand_changes_nothing():
    table = started()
    assert table.put("9-7", SLOT * UP, UP, arm=TOP_EDGE, since=0.0).wait() == []


def test_a_line_of_matador_is_found_by_its_sums():
    table = Evening("matador").put("6-5", -2).put("2-3", 0).put("4-4", 2).put("3-1", 4)
    assert len(table.look()) == len(table.game.layout.tiles) == 4


def test_a_train_that_was_taken_for_a_seats_is_the_mexican_once_that_seat_starts_its_own():
    table, askew = hub(4), cmath.rect(1, cmath.pi * 0.86)
    for name, way, arm in (("9-4", DOWN, BOTTOM_EDGE), ("9-5", UP, TOP_EDGE), ("9-6", RIGHT, RIGHT_EDGE)):
        table.put(name, SLOT * way, way, arm=arm).look()
    table.put("9-1", SLOT * askew, askew, arm=BOTTOM_EDGE).look()
    assert trains(table)[-1] == 2
    table.put("9-2", SLOT * LEFT - 0.2j, LEFT, arm=LEFT_EDGE).look()
    assert trains(table)[-2:] == ["mexican", 2]


def test_a_foul_that_matches_what_a_marker_looks_like_does_not_change_the_tile_under_it():
    table = started()
    table.lift(SLOT * DOWN).put("9-3", SLOT * DOWN, DOWN).wait()
    assert "correct 9-3" not in table.put("3-1", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    assert table.game.layout.tiles[1].faces == (9, 4)


def test_a_tip_that_a_marker_makes_look_like_a_lost_tile_is_not_taken_for_it():
    table = started()
    assert table.put("4-0", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).look()[-1] == "1 4-0"
    assert table.put("5-4", (SLOT + 2) * UP, UP, arm=TOP_EDGE).look()[-1] == "2 5-4"
    assert table.put("4-1", (SLOT + 4) * UP, UP, arm=TOP_EDGE).look()[-1] == "2 4-1"
    laid = [each.faces for each in table.game.layout.tiles]
    assert table.lift((SLOT + 2) * DOWN).put("4-0", (SLOT + 4) * UP, UP).wait(3) == []
    assert table.put("4-0", (SLOT + 2) * DOWN, DOWN).wait(3) == []
    assert [each.faces for each in table.game.layout.tiles] == laid
    assert all(each.move for each in table.table.state.snapshot.sightings)


def test_a_slanting_toe_belongs_to_its_foot_though_it_brushes_the_tip_of_another():
    table = foot()
    assert table.put("4-5", 4.05, cmath.rect(1, -0.1), arm=LEFT_EDGE).look() == ["2 5-4"]
    assert table.put("4-6", 4.5 - 1.45j, DIAGONAL, arm=TOP_EDGE).look() == ["3 6-4"]


def test_a_train_that_another_player_starts_while_it_seems_closed_is_still_its_owners():
    table = hub(4)
    table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    table.put("9-1", SLOT * LEFT, LEFT, arm=LEFT_EDGE).look()
    table.put("9-5", SLOT * UP, UP, arm=TOP_EDGE).look()
    table.put("9-3", 7 + 7j, RIGHT, arm=RIGHT_EDGE).wait(2)
    assert table.put("9-7", SLOT + 0j, RIGHT, arm=BOTTOM_EDGE).look()[-1] == "1 9-7"
    assert trains(table) == [1, 2, 3, "mexican", 4]


@pytest.mark.parametrize(("variant", "slot"), [("mexican-train", SLOT), ("chicken-foot", 1.5)])
def test_a_blank_engine_with_nothing_on_it_is_inferred_from_the_first_tile(variant, slot):
    table = Evening(variant, set="double-nine", **{"first-engine": 0})
    assert table.put("0-4", slot * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["- 0-0?", "1 4-0"]
    assert table.put("0-5", slot * UP, UP, arm=TOP_EDGE).wait() == ["2 5-0"]


def first_train_started_by_the_other_seat():
    table = hub()
    table.put("9-5", SLOT * UP, UP, arm=TOP_EDGE).look()
    table.put("5-5", (SLOT + 2) * UP - 0.5, arm=TOP_EDGE).look()
    table.put("5-6", (SLOT + 3) * UP, UP, arm=BOTTOM_EDGE).look()
    table.put("9-0", SLOT * DOWN, DOWN, arm=TOP_EDGE).wait(2)
    return table


def test_a_train_that_seemed_closed_is_named_for_its_seat_once_the_mexican_train_starts():
    table = first_train_started_by_the_other_seat()
    table.put("0-2", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    table.put("9-8", SLOT + 0j, RIGHT, arm=TOP_EDGE).wait(2)
    assert trains(table) == [2, 2, 2, 1, 1, "mexican"]


@pytest.mark.parametrize(
    "doubt", [{"unsure": True, "confidence": 0.85}, {"hidden": True}], ids=["unsure", "under a hand"]
)
def test_no_foul_rests_on_an_open_double_far_away_that_is_in_doubt(doubt):
    table = foot()
    table.wait(4)
    assert table.change(3 + 0.5 * UP, **doubt).put("1-6", -3, LEFT, arm=LEFT_EDGE).wait(2) == []


def test_a_tile_that_nobody_saw_laid_may_have_come_before_the_open_double():
    table = foot()
    table.put("1-6", -3, LEFT).wait(2)
    assert "6-1" in [str(placed.tile) for placed in table.game.layout.tiles]
    assert not any(entry.is_foul for entry in table.table.state.now.entries())


def test_the_mexican_train_may_start_while_a_first_turn_seems_to_go_on():
    table = hub()
    table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    assert table.put("9-3", -7 - 3j, LEFT, arm=BOTTOM_EDGE).wait(2) == ["1 9-3"]
    assert table.put("3-5", -9 - 3j, LEFT, arm=TOP_EDGE).look()[-1] == "2 5-3"
    assert trains(table) == [1, "mexican", "mexican"]


def test_a_train_that_was_taken_for_the_mexican_is_renamed_when_that_starts_apart():
    table = first_train_started_by_the_other_seat()
    table.put("9-8", -7 - 3j, LEFT, arm=BOTTOM_EDGE).wait(2)
    assert trains(table) == [2, 2, 2, 1, "mexican"]


def test_an_engine_that_comes_out_from_under_a_hand_with_a_glint_on_it_was_not_swapped():
    table = hub()
    assert table.put("9-8", ENGINE, arm=BOTTOM_EDGE).look() == []
    assert table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look() == ["1 9-4"]


def test_an_engine_that_is_seen_only_along_with_the_next_tile_still_leads():
    table = Evening("chicken-foot", 4)
    table.look()
    table.put("9-4", 1, arm=BOTTOM_EDGE, since=1.9)
    assert table.put("9-9", 0.5 * UP, DOWN, since=2.0).look() == ["- 9-9", "1 9-4"]


@pytest.mark.parametrize("looks_like", ["9-1", "3-2"])
def test_a_marker_that_is_surely_misread_on_the_tips_own_track_changes_nothing(looks_like):
    assert started().reread(SLOT * DOWN, looks_like).wait() == []


def test_a_marker_is_never_a_foul_that_was_swapped_for_the_tip():
    assert started().put("3-2", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).wait() == []


def test_a_tip_that_was_proven_wrongly_is_corrected_by_the_tile_that_stays_on_it():
    table = started().reread(SLOT * DOWN, "9-3")
    assert table.put("3-1", (SLOT + 2) * DOWN, DOWN, arm=BOTTOM_EDGE).wait(6) == ["correct 9-3", "1 3-1"]


def test_the_end_of_a_run_starts_no_mexican_train_while_the_tile_before_it_is_hidden():
    table = hub()
    table.put("9-4", SLOT * LEFT, LEFT, arm=BOTTOM_EDGE).look(0.2)
    assert table.put("9-2", (SLOT + 4) * LEFT, LEFT, arm=BOTTOM_EDGE).wait(2) == []


def test_a_tile_in_the_middle_of_a_chain_starts_no_mexican_train():
    table = started().put("3-9", 7 + 3j, arm=BOTTOM_EDGE).put("9-1", 9 + 3j, arm=BOTTOM_EDGE)
    assert table.wait(3) == []


def test_an_open_double_binds_no_seat_that_has_yet_to_play():
    table = hub(4)
    table.put("9-4", SLOT * DOWN, DOWN, arm=BOTTOM_EDGE).look()
    table.put("9-6", SLOT + 0j, RIGHT, arm=RIGHT_EDGE).look()
    table.put("6-6", SLOT + 2 + 0.5 * UP, DOWN, arm=RIGHT_EDGE).look()
    table.put("9-5", SLOT * UP, UP, arm=TOP_EDGE).wait(4)
    assert trains(table) == [1, 4, 4, 3]
    assert not any(entry.is_foul for entry in table.table.state.now.entries())


def test_a_foul_waits_for_the_last_toe_if_a_seat_seems_to_have_passed():
    table = foot()
    table.put("4-5", 4, arm=LEFT_EDGE).look()
    table.put("4-6", 4.2 - 1.5j, DIAGONAL, arm=TOP_EDGE).look()
    assert table.put("1-6", -3, LEFT, arm=BOTTOM_EDGE).look() == []
    toe = {"arm": RIGHT_EDGE, "since": table.lying[-3][0].since - 1}
    assert table.put("4-7", 4.2 + 1.5j, DIAGONAL.conjugate(), **toe).look(0.2) == ["4 7-4", "1 6-1"]


def test_a_blank_foot_with_nothing_on_it_is_found_by_a_slanting_toe_and_takes_the_others():
    table = Evening("chicken-foot", 4)
    table.put("9-9", 0.5 * UP, DOWN, arm=BOTTOM_EDGE).look()
    for name, place, way in (("9-0", 1, RIGHT), ("9-1", -1, LEFT), ("9-2", 1.5j, DOWN), ("9-3", -1.5j, UP)):
        table.put(name, place, way).look()
    table.put("0-6", 4.2 - 1.5j, DIAGONAL, arm=LEFT_EDGE).wait(2)
    table.put("0-7", 4.2 + 1.5j, DIAGONAL.conjugate(), arm=TOP_EDGE).wait(2)
    assert [str(each.tile) for each in table.game.layout.tiles[5:]] == ["0-0", "6-0", "7-0"]


def test_a_blank_engine_with_a_glint_on_it_is_not_taken_for_the_first_tile():
    table = Evening("mexican-train", set="double-nine", **{"first-engine": 0})
    assert table.put("0-1", ENGINE, arm=BOTTOM_EDGE, views=1).look(0.3) == []
    assert table.reread(ENGINE, "0-0", views=4).look() == ["- 0-0"]
