import cmath
from random import Random

import pytest

from referee.rules import NextRound
from referee.values import tile_set
from tests.referee.live.watching.evening import BOTTOM_EDGE, DOWN, LEFT, RIGHT_EDGE, TOP_EDGE, Evening


def test_the_lone_tile_nearest_the_middle_leads():
    table = Evening().put("5-4", -18 + 2j).put("6-1", -18 + 4j).put("4-4", 1)
    assert table.look() == ["1 4-4"]


def test_an_open_hand_never_leads_though_two_of_its_tiles_match():
    table = Evening().hand("6-5 6-1 3-2", -1 + 10j).put("4-2", -17 - 9j).put("2-0", -15 - 9j)
    assert table.look() == table.look() == []
    assert table.put("3-3", 0).look() == ["1 3-3"]


def test_two_matching_tiles_that_lay_well_out_from_the_first_are_no_layout_until_played_on():
    table = Evening().put("6-4", 6.5j).put("4-2", 2 + 6.5j)
    assert table.look() == []
    table.put("2-1", 4 + 6.5j, arm=TOP_EDGE).look()
    assert [str(each.tile) for each in table.game.layout.tiles] == ["6-4", "4-2", "2-1"]


def test_an_open_hand_is_no_layout_though_its_tiles_fit_and_one_lies_across_its_end():
    table = Evening("block").put("2-6", -16.5 - 8j, DOWN)
    for row, name in enumerate(["6-1", "3-1", "3-5", "4-5"]):
        table.put(name, -16.5 + (row * 1.05 - 5.95) * 1j)
    assert table.look() == []
    assert table.put("5-5", 0, arm=BOTTOM_EDGE).look() == ["1 5-5"]


def test_a_faint_blank_leads_once_a_tile_is_matched_to_it():
    table = Evening("block", can_ask=False)
    assert table.put("0-0", 0, arm=BOTTOM_EDGE, unsure=True, confidence=0.2).wait() == []
    assert table.put("0-3", 2, arm=TOP_EDGE).wait() == ["1 0-0?", "2 3-0"]


def test_a_lead_near_the_edge_is_ruled_on_once_a_tile_joins_it():
    table = Evening()
    assert table.put("6-4", 14, arm=TOP_EDGE).look() == []
    assert table.put("6-1", 13, LEFT, arm=BOTTOM_EDGE).look() == ["2 6-4", "1 6-1"]


def test_a_foul_on_a_lead_that_was_not_yet_clear_is_called():
    table = Evening().put("6-4", 0).put("2-2", 3j)
    assert table.look() == []
    assert table.put("5-1", 2, arm=TOP_EDGE).look() == ["1 6-4", "2 5-1 no-match"]


def test_a_lone_tile_gives_up_the_lead_to_two_that_join():
    table = Evening()
    assert table.put("5-5", -5).look() == ["1 5-5"]
    assert table.put("6-4", 4).look() == []
    assert table.put("4-1", 6).look() == ["take-back 5-5", "1 6-4", "2 4-1"]


def test_a_lead_that_is_picked_up_is_taken_back():
    table = Evening().play_line("5-5")
    assert table.lift().look() == ["take-back 5-5"]


def test_cards_turned_up_to_see_who_starts_do_not_lead():
    table = Evening("gone-dotty")
    assert table.put("8-7", 0).look() == table.put("9-2", 4j).look() == table.lift().look() == []
    assert table.put("7-6", 0).look() == []
    assert table.put("6-6", 2, arm=TOP_EDGE).look() == ["- 7-6", "2 6-6"]


def test_a_wrong_lead_is_a_foul_until_it_is_swapped():
    table = Evening("partners", 4)
    assert table.put("5-5", 0, arm=BOTTOM_EDGE).look() == ["1 5-5 wrong-lead"]
    assert table.put("6-6", 0, arm=BOTTOM_EDGE).look() == ["take-back 5-5", "1 6-6"]


def test_a_wrong_lead_stands_once_it_is_played_on():
    table = Evening("partners", 4)
    assert table.put("5-5", 0, arm=BOTTOM_EDGE).look() == ["1 5-5 wrong-lead"]
    assert table.put("5-2", 2, arm=RIGHT_EDGE).look()[:1] == ["overrule 5-5"]
    assert [str(each.tile) for each in table.game.layout.tiles] == ["5-5", "5-2"]


def test_a_lead_from_another_seat_than_the_rules_name_is_no_foul():
    table = Evening("venezuelan", 4).play_line("6-6 6-1", arms=[BOTTOM_EDGE, RIGHT_EDGE])
    with table.table.writing() as writer:
        writer.act(NextRound())
    assert table.game.turn == 2
    table.lift().wait()
    assert table.put("4-2", 0, arm=BOTTOM_EDGE).look() == ["1 4-2"]


def test_two_loose_tiles_that_fit_are_no_game_when_the_rest_are_turned_over():
    table = Evening().put("2-1", 0).put("1-1", 2)
    others = [-6, -3 + 3j, 3j, 5 - 3j, 6 + 2j, -4 - 3j]
    for name, place in zip(["6-5", "4-3", "5-0", "3-3", "6-0", "4-4"], others, strict=True):
        table.put(name, place)
    assert table.wait() == table.change(*others, hidden=True).wait() == []


def test_a_game_under_way_is_joined_with_no_foul_and_no_points():
    table = Evening("all-fives")
    for index, name in enumerate(["6-4", "4-1", "1-5", "3-2", "2-0", "0-4"]):
        table.put(name, 2 * index - 6)
    assert sorted(table.look()) == ["- 2-0", "- 3-2", "- 4-0", "- 4-1", "- 5-1", "- 6-4"]
    assert table.put("4-4", 6 - 0.5j, DOWN, arm=TOP_EDGE).look() == ["2 4-4"]
    assert table.game.layout.count == 14


def test_a_grid_under_way_is_joined():
    table = Evening("mathable").put("54-27", 0).put("2-28", -1, -1j).put("42-14", -2j, LEFT)
    assert sorted(table.look()) == ["- 28-2", "- 42-14", "- 54-27"]
    assert table.put("81-9", 2).look() == ["1 81-9"]


def test_tiles_being_shuffled_face_up_are_no_moves():
    table = Evening().hand("6-5 4-1 3-2 0-0", -2 - 3j).hand("2-2 6-6 5-0", 2j).put("3-1", 4).put("1-1", 6)
    assert table.look() == []


def test_after_a_restart_the_moves_made_meanwhile_are_found():
    table = Evening().play_line("6-4 4-1 1-5")
    table.slide = 2 - 1j
    assert table.restart().put("5-3", 6).put("3-3", 8).look() == ["2 5-3", "1 3-3"]


def test_thirty_loose_tiles_that_nobody_plays_have_no_lead():
    rng = Random(1)
    for _ in range(20):
        table, tiles = Evening("double-nine"), rng.sample(tile_set("double-nine").tiles, 30)
        for tile, cell in zip(tiles, rng.sample(range(54), 30), strict=True):
            place = complex(cell % 9 - 4, cell // 9 - 2.5) * 2.4
            table.put(str(tile), place, cmath.rect(1, rng.uniform(0, 6.3)))
        assert table.wait(2) == table.finish() == []


def test_a_lead_among_tiles_that_have_long_lain_loose_is_seen():
    table = Evening().put("6-5", -6).put("3-1", 5j).put("2-0", 6 - 3j).put("4-4", -5 - 5j)
    assert table.wait() == []
    assert table.put("5-5", 1, arm=TOP_EDGE).look() == ["2 5-5"]


def test_a_chain_at_the_very_side_is_no_game():
    table = Evening("block")
    for index, name in enumerate(["6-4", "4-1", "1-5", "5-2", "2-0", "0-4"]):
        table.put(name, 2 * index - 6 + 10j)
    assert table.wait() == []
    assert table.put("3-3", 0, arm=BOTTOM_EDGE).look() == ["1 3-3"]


def test_tiles_that_were_taken_for_a_game_give_way_to_the_one_that_is_played():
    table = Evening("block")
    for index, name in enumerate(["6-4", "4-1", "1-5", "5-2", "2-0"]):
        table.put(name, 2 * index - 6 + 4.5j)
    assert len(table.look()) == 5
    assert table.put("3-3", 0, arm=BOTTOM_EDGE).look()[-1] == "1 3-3"
    assert table.put("3-0", 2, arm=TOP_EDGE).look() == ["2 3-0"]
    assert len(table.game.layout.tiles) == 2


@pytest.mark.parametrize("other", ["5-4", "3-1"])
def test_a_lone_tile_may_be_swapped_for_another(other):
    table = Evening().play_line("5-5", arms=[BOTTOM_EDGE])
    assert table.put(other, 0, arm=BOTTOM_EDGE).look() == ["take-back 5-5", f"1 {other}"]


def test_a_loose_tile_that_went_out_of_sight_before_the_lead_is_not_played_on_it():
    table = Evening().put("6-5", 2).put("1-3", 2 + 2j).change(hidden=True)
    assert table.wait() == []
    assert table.put("6-6", 0, arm=BOTTOM_EDGE).put("2-6", -2, arm=TOP_EDGE).look() == ["1 6-6", "2 6-2"]


def test_a_racked_tile_that_no_hand_laid_is_no_lead_and_no_foul():
    assert Evening().put("5-1", 6.5j).wait() == []
    assert Evening("cross").put("5-1", 3j).wait() == []


def test_a_chain_that_is_put_down_whole_toward_the_side_is_no_game():
    table = Evening()
    for index, name in enumerate(["6-4", "4-1", "1-5", "5-2", "2-0"]):
        table.put(name, 2 * index - 4 - 6.5j, arm=TOP_EDGE)
    assert table.change(since=0.0).wait() == []
    assert table.put("3-3", 0, arm=BOTTOM_EDGE).look() == ["1 3-3"]


def test_a_lead_that_becomes_quite_another_tile_was_swapped_though_no_arm_was_seen():
    table = Evening().play_line("0-0", arms=[BOTTOM_EDGE])
    assert table.put("5-4", 0).look() == ["take-back 0-0", "1 5-4"]


def test_a_lead_may_be_swapped_where_a_tile_that_was_swept_away_is_still_remembered():
    table = Evening()
    table.put("0-3", 2, hidden=True, since=-9).wait()
    assert table.put("6-2", 0, arm=BOTTOM_EDGE).look() == ["1 6-2"]
    assert table.lift(0).put("6-0", 0, arm=BOTTOM_EDGE).look() == ["take-back 6-2", "1 6-0"]


def test_two_fresh_tiles_with_room_for_a_hidden_one_between_them_are_one_line():
    table = Evening()
    assert table.put("5-3", 4, arm=TOP_EDGE).look(0.2) == ["2 5-3"]
    assert table.put("0-4", 0, arm=BOTTOM_EDGE).look(0.2) == []


def test_no_lead_is_called_wrong_by_a_rule_that_rests_on_a_round_whose_end_was_missed():
    table = Evening("jamaican", 4).play_line("6-6 6-4 4-1 1-5", -4)
    table.lift().wait()
    said = table.put("5-3", 0, arm=BOTTOM_EDGE).wait()
    assert said[0].startswith("round") and said[-1] == "1 5-3"


def test_a_lead_that_seems_gone_under_the_next_arm_is_kept_for_the_tile_that_joins_it():
    table = Evening("venezuelan", 4)
    assert table.put("6-6", 0, arm=BOTTOM_EDGE).look() == ["1 6-6"]
    assert table.lift().look(0.3) == []
    assert table.put("6-0", 2, arm=RIGHT_EDGE).look(0.2) == ["2 6-0"]


def test_a_proven_lead_was_swapped_though_the_new_one_is_seen_only_with_the_next_tile():
    table = Evening()
    table.put("6-1", 0, arm=BOTTOM_EDGE).look()
    table.lift().put("3-1", 0, arm=BOTTOM_EDGE).put("1-5", 2, arm=TOP_EDGE)
    assert table.look() == ["take-back 6-1", "1 3-1", "2 5-1"]


def test_a_tile_that_is_dealt_onto_a_rack_does_not_lead_the_next_round():
    table = Evening("draw").play_line("6-4 4-1 1-5", arms=(BOTTOM_EDGE, TOP_EDGE))
    table.lift().wait()
    assert table.put("5-0", 6.5j, arm=BOTTOM_EDGE).wait() == []
    assert table.put("3-2", 0, arm=TOP_EDGE).look()[-1] == "2 3-2"


def test_a_racked_hand_that_happens_to_be_a_chain_does_not_open_the_next_round():
    table = Evening("draw").play_line("6-4 4-1 1-5", arms=(BOTTOM_EDGE, TOP_EDGE))
    table.lift().wait()
    for index, name in enumerate(["5-5", "5-0", "0-3"]):
        table.put(name, 2 * index - 2 + 9j, arm=BOTTOM_EDGE)
    assert table.wait() == []
    assert table.put("3-2", 0, arm=TOP_EDGE).look()[-1] == "2 3-2"


def test_a_swapped_lead_that_is_unsure_at_first_is_a_new_play_and_no_correction():
    table = Evening().play_line("6-4", arms=[BOTTOM_EDGE])
    assert table.put("1-2", 0, arm=BOTTOM_EDGE, maybe="1-3", views=3).look(0.5) == []
    assert table.reread(0, "1-3").look(0.5) == ["take-back 6-4", "1 3-1"]


@pytest.mark.parametrize("confidence", [0.55, 0.8])
def test_what_may_be_a_dotted_cloth_or_part_of_a_held_hand_does_not_lead_alone(confidence):
    assert Evening().put("3-1", 0, arm=BOTTOM_EDGE, unsure=True, confidence=confidence).wait() == []


def test_a_row_that_is_put_at_the_side_within_a_second_is_no_game():
    table = Evening()
    for index, name in enumerate(["4-2", "2-0", "0-3", "3-5", "5-1", "1-4"]):
        table.put(name, 2 * index - 5 - 10j, arm=TOP_EDGE, since=5 + 0.15 * index)
    assert table.wait() == []


def test_a_lead_that_is_swapped_for_an_unsure_blank_is_played_on():
    table = Evening().play_line("6-6", arms=[BOTTOM_EDGE])
    table.put("0-0", 0, arm=BOTTOM_EDGE, unsure=True, confidence=0.8).look(0.5)
    table.put("0-3", 2, arm=TOP_EDGE).wait(2)
    assert [str(placed.tile) for placed in table.game.layout.tiles] == ["0-0", "3-0"]


def test_a_glint_on_the_lead_as_the_next_tile_is_laid_is_no_swap():
    table = Evening().play_line("3-3", arms=(BOTTOM_EDGE,))
    assert table.put("2-3", 0, arm=TOP_EDGE, views=3).look(0.2) == []
    assert table.put("3-1", 2, arm=TOP_EDGE).look(0.2) == ["2 3-1"]


def test_a_held_tile_that_has_moved_away_is_no_lead_for_a_card_that_is_turned_up_where_it_was():
    table = Evening("gone-dotty").put("4-4", 5j)
    assert table.look() == []
    assert table.change(hidden=True).put("1-0", 2 + 5j, arm=BOTTOM_EDGE).wait(3) == []


def test_a_racked_tile_is_no_lead_while_the_loose_ones_are_being_swept_up():
    table = Evening().hand("6-6 5-1 4-2 3-0", -8 - 6j)
    assert table.look() == []
    assert table.change(hidden=True).put("4-0", 7j, arm=BOTTOM_EDGE).wait(3) == []


def test_a_tile_side_by_side_with_a_lone_lead_is_no_foul():
    table = Evening().play_line("4-0", arms=(BOTTOM_EDGE,))
    assert table.put("6-2", 1j, arm=BOTTOM_EDGE).wait() == []


def test_a_lead_is_swapped_for_one_with_a_half_in_common_that_is_unsure_at_first():
    table = Evening().play_line("6-6", arms=(BOTTOM_EDGE,))
    assert table.put("6-2", 0, arm=BOTTOM_EDGE, maybe="5-2", views=3).look(0.3) == []
    assert table.reread(0, "6-2", views=5).look() == ["take-back 6-6", "1 6-2"]


def test_a_line_that_is_put_down_all_at_once_at_the_edge_is_no_game_though_one_tile_came_earlier():
    table = Evening().put("4-4", 4 + 10j, arm=BOTTOM_EDGE)
    table.wait(3)
    for place, name in ((2, "6-4"), (0, "1-6"), (-2, "2-1")):
        table.put(name, place + 10j, arm=BOTTOM_EDGE, since=5)
    assert table.wait(3) == []


def test_a_doubtful_lone_tile_at_the_end_of_a_film_is_no_lead():
    table = Evening().put("5-5", 0, arm=BOTTOM_EDGE, confidence=0.44, unsure=True)
    assert table.look() + table.finish() == []


def test_a_racked_tile_does_not_become_the_lead_by_being_left_alone():
    table = Evening().put("6-5", 6.5j, arm=BOTTOM_EDGE).put("4-4", 2.7 + 6.5j)
    assert table.wait(4) == []
    assert table.change(2.7 + 6.5j, hidden=True).wait(3) == []


def test_a_racked_tile_that_a_hand_uncovers_is_no_foul_on_its_neighbour():
    table = Evening().put("5-6", 6.5j)
    assert table.wait(2) == []
    assert table.put("3-3", 2 + 6.5j, arm=BOTTOM_EDGE).wait() == []


def test_a_racked_tile_that_comes_into_focus_in_the_first_frames_is_no_lead():
    table = Evening()
    table.look()
    assert table.put("3-0", 6.5j, arm=BOTTOM_EDGE, since=1.2).wait() == []


def test_a_lead_is_swapped_for_one_a_pip_away_that_is_unsure_at_first():
    table = Evening().play_line("0-3", arms=(BOTTOM_EDGE,))
    assert table.put("1-3", 0, arm=BOTTOM_EDGE, maybe="1-4", views=3).look(0.3) == []
    assert table.reread(0, "1-3", views=5).look() == ["take-back 3-0", "1 3-1"]


def test_two_tiles_that_are_dealt_onto_a_rack_are_no_lead_and_foul():
    table = Evening().put("3-2", 6.5j, arm=BOTTOM_EDGE).put("4-4", 2 + 6.5j, arm=BOTTOM_EDGE)
    assert table.wait() == []


def test_the_first_tile_to_be_read_of_a_held_hand_is_no_lead():
    table = Evening().put("3-2", -4j, DOWN, views=1)
    assert table.look(0.3) == []
    assert table.hand("5-1 6-4", 1.05 - 4j).change(views=4).wait() == []


def test_a_card_that_is_nudged_aside_does_not_join_its_own_old_track():
    table = Evening("gone-dotty").put("7-5", 0, arm=BOTTOM_EDGE).change(hidden=True)
    assert table.put("5-7", 2, arm=BOTTOM_EDGE).look() == []


def test_open_hands_that_have_only_just_been_read_do_not_hold_up_the_lead():
    table = Evening().hand("6-6 5-1 4-2 3-0 2-2 6-1", -3 - 6.5j)
    assert table.put("4-4", 0, arm=BOTTOM_EDGE).look() == ["1 4-4"]


def test_a_lead_that_is_under_an_arm_when_its_line_is_first_believed_still_leads():
    table = Evening("cross").put("2-2", 0, arm=BOTTOM_EDGE, hidden=True)
    table.put("2-4", 2, arm=TOP_EDGE).put("2-0", -1, LEFT, arm=BOTTOM_EDGE)
    assert table.look(5) == ["1 2-2", "2 4-2", "1 2-0"]
