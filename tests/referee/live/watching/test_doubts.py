import pytest

from referee.live import commands
from referee.rules.notation import read_faces
from referee.values import Guess, Tile
from tests.referee.live.watching.evening import BOTTOM_EDGE, LEFT, TOP_EDGE, Evening


@pytest.fixture
def table():
    return Evening().play_line("6-4 4-1 1-5")


def answer(table, **how):
    (question,) = table.questions
    table.table.apply(commands.Answer(question=question.id, **how))
    return table.said()


def test_an_unsure_tile_that_clears_up_in_a_later_view_is_no_question(table):
    assert table.put("4-3", 6, maybe="5-3", views=2).look() == []
    assert table.reread(6, "5-3").look(0.2) == ["2 5-3"]
    assert not table.questions


def test_a_foul_waits_for_several_views_and_a_legal_tile_for_none(table):
    for views in (1, 2, 3):
        assert (table.change(6, views=views) if views > 1 else table.put("4-3", 6, views=1)).look(0.3) == []
    assert table.change(6, views=4).look(0.3) == ["2 4-3 no-match"]
    assert table.lift(6).put("5-3", 6, views=1).look() == ["take-back 4-3", "2 5-3"]


def test_a_sure_misreading_that_later_views_outvote_is_never_a_foul(table):
    assert table.put("4-3", 6, views=3).look() == []
    assert table.reread(6, "5-3").look() == ["2 5-3"]


def test_a_foul_waits_while_the_tile_that_it_touches_is_being_read_again(table):
    assert table.change(4, views=0).put("4-3", 6).look() == []
    assert table.change(4, views=4).look() == ["2 4-3 no-match"]


def test_later_views_correct_a_sure_reading(table):
    assert table.put("5-2", 6, views=1).look() == ["2 5-2"]
    assert table.reread(6, "5-3").look() == ["correct 5-3"]
    assert table.put("3-3", 8).look() == ["1 3-3"]


@pytest.mark.parametrize(("last", "misread"), [("3-3", "2-3"), ("3-0", "2-0")])
def test_two_neighbours_that_were_misread_alike_are_put_right_with_no_foul(table, last, misread):
    assert table.put("5-2", 6, views=1).look() == ["2 5-2"]
    assert len(table.put(misread, 8, views=1).look()) == 1
    said = table.reread(6, "5-3", views=4).reread(8, last, views=4).wait()
    assert said == [f"take-back {Tile.of(read_faces(misread))}", "correct 5-3", f"1 {last}"]


def test_a_glint_just_after_the_ruling_makes_no_foul(table):
    assert table.reread(4, "2-5").wait(3) == []
    assert table.reread(4, "1-5").wait() == []


def test_later_views_never_make_a_foul_of_a_tile_that_has_long_been_accepted(table):
    table.wait()
    assert table.reread(4, "2-5").wait() == []


@pytest.mark.parametrize(
    ("how", "said"),
    [({"choice": 1}, ["2 5-3"]), ({"choice": 0}, ["2 4-3 no-match"]), ({"tile": "2-5"}, ["2 5-2"])],
)
def test_a_possible_foul_is_asked_about_before_it_is_called(table, how, said):
    assert table.put("4-3", 6, maybe="5-3").wait() == []
    assert answer(table, **how) == said
    assert table.look() == []


def test_a_question_lapses_when_its_tile_is_lifted(table):
    table.put("4-3", 6, maybe="5-3").wait()
    assert table.lift(6).look() == []
    assert not table.questions


def test_play_does_not_wait_for_an_answer(table):
    table.put("4-3", 6, maybe="5-3").wait()
    assert table.put("3-3", 8).look() == ["2 4-3?", "1 3-3"]


def test_a_legal_best_reading_is_ruled_on_and_then_asked_about(table):
    assert table.put("5-3", 6, maybe="5-2").wait() == ["2 5-3?"]
    assert answer(table, choice=1) == ["correct 5-2"]
    assert table.put("2-2", 8).look() == ["1 2-2"]


def test_with_nobody_to_ask_a_doubtful_foul_is_not_called_and_not_made_legal():
    table = Evening(can_ask=False).play_line("6-4 4-1 1-5")
    assert table.put("4-3", 6, maybe="5-3").wait() == []
    assert table.put("3-3", 8).look() == ["2 4-3?", "1 3-3"]


def test_a_foul_is_called_if_no_reading_of_it_would_be_legal(table):
    assert table.put("4-3", 6, maybe="4-2").look() == ["2 4-3? no-match"]


def test_a_reading_that_is_already_on_the_table_gives_way_to_the_next_best(table):
    assert table.put("6-4", -1, LEFT, maybe="6-2").wait() == ["2 6-2?"]


def test_a_sure_misreading_as_a_laid_tile_is_mended_by_the_tile_that_is_played_on_it(table):
    assert table.put("6-4", 6, arm=TOP_EDGE).wait() == []
    assert table.put("2-6", -2, arm=BOTTOM_EDGE).look()[-1] == "1 6-2"
    assert table.put("3-0", 8, arm=TOP_EDGE).wait() == ["correct 5-3", "2 3-0"]


def test_a_tile_that_the_set_lacks_is_asked_about_however_clear_it_looks(table):
    assert table.put("5-8", 6, arm=TOP_EDGE).wait() == []
    assert answer(table, choice=0) == ["2 8-5 not-in-set"]


def test_a_logged_tile_that_is_misread_once_changes_nothing(table):
    assert table.put("1-3", 4).look() == []
    assert table.put("1-5", 4).put("5-3", 6).look() == ["2 5-3"]


def test_a_misread_end_is_corrected_before_it_can_make_a_foul(table):
    table.put("1-3", 4).look()
    assert table.put("3-2", 6).look() == ["correct 3-1", "2 3-2"]


def test_a_persons_correction_outlasts_what_the_camera_reads(table):
    table.table.apply(commands.Correct(move=3, tile="1-3"))
    table.said()
    assert table.put("3-2", 6).look() == ["2 3-2"]


def test_a_tile_that_a_person_named_is_not_swapped_for_the_reading_by_the_next_arm(table):
    table.put("4-3", 6, maybe="5-3").wait()
    answer(table, tile="5-2")
    assert table.put("2-2", 8, arm=BOTTOM_EDGE).look() == ["1 2-2"]


def test_in_photos_a_foul_may_be_swapped_for_an_unsure_tile():
    table = Evening(can_ask=False, photos=True).play_line("6-4 4-1 1-5")
    table.put("3-2", 6).look()
    assert table.put("5-0", 6, maybe="5-1").look() == ["take-back 3-2", "2 5-0?"]


def test_an_unsure_blank_that_no_arm_brought_is_neither_a_foul_nor_a_question(table):
    table.put("0-0", 6, maybe="1-0", reach=None)
    assert table.wait() == []
    assert not table.questions
    assert table.put("3-2", 6).look() == ["2 3-2 no-match"]


def test_an_unsure_blank_leads_only_once_a_tile_joins_it():
    table = Evening()
    assert table.put("0-0", 0, arm=BOTTOM_EDGE, maybe="1-0").wait() == []
    assert table.reread(0, "0-0").put("0-4", 2).look() == ["1 0-0", "2 4-0"]


@pytest.mark.parametrize("slid", [0.4j, 0.65j])
def test_a_glint_on_a_tile_that_was_covered_and_slid_does_not_replace_it_by_a_foul(table, slid):
    table.wait()
    assert table.lift(4).put("2-5", 4 + slid, arm=TOP_EDGE).look() == []
    assert table.reread(4 + slid, "1-5").wait() == []


def test_a_doubt_about_the_far_half_of_a_neighbour_does_not_hold_back_a_foul(table):
    table.reread(4, "1-5", maybe="2-5").change(4, confidence=0.6).look()
    assert table.put("4-3", 6).look() == ["2 4-3 no-match"]


def test_a_glint_on_a_line_that_is_slid_and_found_again_a_tile_at_a_time_makes_no_move():
    table = Evening().play_line("6-4 4-1 1-5 5-2", -4, (BOTTOM_EDGE, TOP_EDGE))
    assert table.change(hidden=True).look(0.2) == []
    for name, place in (("6-4", -4), ("4-1", -2), ("1-5", 0), ("5-3", 2)):
        assert table.put(name, place + 1.1, views=1).look(0.2) == []
    assert table.lift(-4, -2, 0, 2).reread(3.1, "5-2", views=4).wait() == []
    assert table.put("2-0", 5.1, arm=BOTTOM_EDGE).look() == ["1 2-0"]


def test_a_foul_does_not_wait_for_new_views_of_a_neighbour_that_was_proven_before():
    table = Evening().play_line("6-4 4-1", arms=(BOTTOM_EDGE, TOP_EDGE))
    table.lift(2).put("4-1", 2, views=1).look()
    assert table.put("3-2", 4, arm=BOTTOM_EDGE).look() == ["1 3-2 no-match"]


def test_a_foul_is_called_though_it_was_seen_before_the_tile_that_it_was_laid_on():
    table = Evening().play_line("6-4 4-1", arms=(BOTTOM_EDGE, TOP_EDGE))
    assert table.put("3-2", 6, arm=TOP_EDGE).look() == []
    table.put("1-5", 4, arm=BOTTOM_EDGE, since=table.lying[6][0].since - 1)
    assert table.look() == ["1 5-1", "2 3-2 no-match"]


def test_dots_on_the_cloth_that_would_fit_are_no_play_until_a_tile_is_laid_on_them():
    table = Evening().play_line("6-4 4-1", arms=(BOTTOM_EDGE, TOP_EDGE))
    assert table.put("1-5", 4, unsure=True, confidence=0.5).wait() == []
    assert table.put("5-3", 6, arm=TOP_EDGE).look() == ["1 5-1?", "2 5-3"]


def test_a_glint_that_comes_before_the_first_reading_is_proven_makes_no_foul(table):
    assert table.put("5-3", 6, views=3).look(0.3) == ["2 5-3"]
    assert table.reread(6, "4-3", views=6).wait(3) == []
    assert table.reread(6, "5-3").wait() == []


def test_a_play_goes_back_to_its_first_track_when_a_later_one_is_dropped(table):
    assert table.change(4, hidden=True).put("1-5", 4.1).look() == []
    assert table.lift(4.1).change(4, hidden=False).wait(2) == []
    assert table.put("5-3", 6).look() == ["2 5-3"]
    assert [each.move for each in table.table.state.snapshot.sightings] == [1, 2, 3, 4]


def with_a_tile_read_late(table):
    assert table.put("5-1", 6, arm=TOP_EDGE).look(1.5)[-1] == "2 5-1"
    assert table.put("0-3", 8, arm=BOTTOM_EDGE).look(0.5) == []
    return table


def test_no_foul_rests_on_a_pip_of_a_tile_that_was_hidden_until_a_glint_may_have_begun():
    table = with_a_tile_read_late(Evening().play_line("6-4 4-2 2-5"))
    assert table.reread(6, "5-0").look() == ["correct 5-0", "1 3-0"]


def test_such_a_foul_is_called_once_no_glint_could_have_lasted():
    assert with_a_tile_read_late(Evening().play_line("6-4 4-2 2-5")).wait(4) == ["1 3-0 no-match"]


def test_no_foul_rests_on_a_pip_of_its_own_tile_if_that_was_read_late(table):
    assert table.put("4-3", 6, arm=TOP_EDGE).look(1.5) + table.wait(3) == []
    assert table.reread(6, "5-3").look() == ["2 5-3"]


@pytest.mark.parametrize(("name", "seconds"), [("4-3", 5), ("3-2", 0)])
def test_a_foul_that_was_read_late_waits_only_as_long_as_a_glint_could_explain_it(table, name, seconds):
    said = table.put(name, 6, arm=TOP_EDGE).look(1.5) + table.wait(seconds)
    assert said == [f"2 {name} no-match"]


def test_a_glint_on_a_proven_tile_does_not_clear_the_foul_that_is_laid_against_it():
    table = Evening().play_line("6-2 2-1 1-5")
    assert table.put("4-3", 6, arm=TOP_EDGE, views=1).reread(4, "1-4", maybe="1-5").look(0.3) == []
    assert table.change(6, views=4).wait(2) == []
    assert table.put("5-3", 6, arm=TOP_EDGE).reread(4, "1-5").look(0.2) == [
        "2 4-3 no-match",
        "take-back 4-3",
        "2 5-3",
    ]


def test_such_a_foul_goes_on_the_record_if_its_player_mends_it_first():
    table = with_a_tile_read_late(Evening().play_line("6-4 4-2 2-5"))
    assert table.put("1-3", 8, arm=BOTTOM_EDGE).look(0.2) == ["1 3-0 no-match", "take-back 3-0", "1 3-1"]


def test_an_unsure_tile_that_no_hand_brought_is_no_foul(table):
    assert table.put("1-0", 6, unsure=True, confidence=0.8).wait() == []


def test_a_double_blank_with_nothing_on_it_is_inferred_from_one_tile_beyond_it(table):
    table.put("5-0", 6, arm=TOP_EDGE).look()
    assert table.put("0-6", 10, arm=TOP_EDGE).wait(3) == ["1 0-0?", "2 6-0"]


def test_no_other_tile_is_inferred_from_one_alone(table):
    assert table.put("3-6", 8, arm=TOP_EDGE).wait(3) == []


def test_a_copy_of_a_laid_tile_that_no_hand_brought_is_no_move():
    table = Evening().play_line("1-5 5-4 4-1")
    assert table.put("1-5", 6).wait() == []


def test_a_tip_that_is_slid_under_a_glint_is_not_played_again(table):
    table.lift().put("6-4", 1).put("4-1", 3).put("1-6", 5, arm=TOP_EDGE)
    assert table.look(0.5) == []
    assert table.reread(5, "1-5").wait() == []


def test_no_tile_is_inferred_from_doubtful_ones():
    table = Evening().play_line("6-4 4-1 1-5", arms=(BOTTOM_EDGE, TOP_EDGE))
    table.put("3-2", 8, arm=TOP_EDGE, unsure=True, confidence=0.6).look()
    assert table.put("2-2", 10, arm=TOP_EDGE, unsure=True, confidence=0.6).wait(3) == []


@pytest.mark.parametrize(("confidence", "said"), [(0.96, []), (0.995, ["2 3-2 no-match"])])
def test_no_foul_rests_on_a_neighbour_that_is_only_just_sure(table, confidence, said):
    table.change(4, confidence=confidence, alternatives=(Guess((1, 3), 0.004),))
    assert table.put("3-2", 6, arm=TOP_EDGE).wait() == said


def test_a_new_tile_that_first_looks_like_a_lost_one_is_not_taken_for_it(table):
    table.lift(0).look()
    assert table.put("6-4", 6, arm=TOP_EDGE, views=2).look(0.3) == []
    assert table.reread(6, "5-4", views=4).look()[-1] == "2 5-4"


def test_no_foul_rests_on_a_tile_that_was_found_far_from_its_line():
    table = Evening().play_line("2-2 2-0 0-3 3-6 6-4 4-1 1-5", -8, (BOTTOM_EDGE, TOP_EDGE))
    table.lift(2).put("4-1", 9j).wait(2)
    assert table.put("1-3", 2 + 9j, arm=TOP_EDGE).wait(2) == []


def test_a_lost_tile_is_not_found_again_in_something_faint_far_away(table):
    table.lift(4).put("1-5", 12 + 8j, unsure=True, confidence=0.2).wait(2)
    assert table.put("5-3", 6, arm=TOP_EDGE).look()[-1] == "2 5-3"


def test_what_may_be_no_tile_at_all_is_no_foul_though_a_hand_has_just_left_it(table):
    assert table.put("4-2", 6, arm=TOP_EDGE, unsure=True, confidence=0.6).wait() == []


def test_a_foul_that_was_too_doubtful_to_call_is_borne_out_by_being_lifted(table):
    table.reread(4, "1-5", maybe="1-3")
    assert table.put("3-2", 6, arm=TOP_EDGE).wait(3) == []
    assert table.lift(6).wait(3) == ["2 3-2 no-match", "take-back 3-2"]


def test_a_doubted_foul_that_is_only_slid_along_is_not_called(table):
    table.reread(4, "1-5", maybe="1-3").put("3-2", 6, arm=TOP_EDGE).wait(3)
    assert table.lift(6).put("3-2", 6 + 0.3j, arm=TOP_EDGE).wait() == []


def test_a_foul_that_looked_legal_at_a_glance_is_borne_out_by_being_lifted(table):
    assert table.put("5-3", 6, arm=TOP_EDGE, views=1).look(0.2) == ["2 5-3"]
    assert table.reread(6, "4-3", views=5).wait(2) == []
    assert table.lift(6).wait(3) == ["correct 4-3", "take-back 4-3"]
    assert len(table.game.layout.tiles) == 3


def test_a_legal_tile_that_is_lost_from_sight_under_a_glint_stays_legal(table):
    assert table.reread(4, "2-5").look() == []
    assert table.lift(4).wait() == []


def test_a_doubted_foul_is_forgotten_with_its_round(table):
    table.reread(4, "1-5", maybe="1-3").put("3-2", 6, arm=TOP_EDGE).wait(3)
    table.lift().wait(5)
    assert table.put("6-5", 4, arm=BOTTOM_EDGE).put("5-0", 6 - 1j, arm=TOP_EDGE).lift(6 - 1j).wait() == [
        "round [0, 0]",
        "1 6-5",
    ]


def test_a_lost_tile_is_not_found_again_in_a_sure_reading_that_lies_by_itself(table):
    table.lift(4).put("1-5", 12 + 8j).wait(2)
    assert table.put("5-3", 6, arm=TOP_EDGE).look()[-1] == "2 5-3"


def test_a_doubtful_reading_gives_way_when_that_tile_is_surely_laid_elsewhere(table):
    assert table.put("5-6", 6, arm=TOP_EDGE, maybe="5-3").look() == ["2 6-5?"]
    assert table.put("5-6", -2, arm=BOTTOM_EDGE).look() == ["correct 5-3", "1 6-5"]


def test_such_a_reading_does_not_come_back_while_its_plainer_copy_lies_unplayed(table):
    assert table.put("5-6", 6, arm=TOP_EDGE, maybe="5-3").look() == ["2 6-5?"]
    assert table.put("5-6", -4 + 6j, arm=BOTTOM_EDGE).wait(3) == ["correct 5-3"]


def test_a_plain_tile_bears_out_a_faint_one_that_it_is_laid_on_though_they_do_not_read_alike(table):
    assert table.put("2-2", 6, arm=TOP_EDGE, unsure=True, confidence=0.2).wait(3) == []
    assert table.put("0-6", 8, arm=BOTTOM_EDGE).wait(3) == ["2 2-2?", "correct 5-0", "1 6-0"]


def test_no_foul_rests_on_a_neighbour_that_was_first_proven_to_fit(table):
    assert table.reread(4, "1-3").look() == ["correct 3-1"]
    assert table.put("5-2", 6, arm=TOP_EDGE).wait(3) == []


def test_a_doubted_foul_that_is_turned_round_goes_on_the_record_before_the_play(table):
    table.reread(4, "1-5", maybe="1-3").put("3-5", 6, arm=TOP_EDGE).wait(3)
    assert table.put("5-3", 6, arm=TOP_EDGE).look() == ["2 5-3 wrong-way-round", "take-back 5-3", "2 5-3"]


def test_a_suspicion_ends_with_the_first_view_that_disagrees(table):
    table.reread(4, "1-5", maybe="1-3").put("3-2", 6, arm=TOP_EDGE).wait(3)
    table.change(6, views=0).look()
    assert table.lift(6).wait() == []


def test_a_lead_that_a_glint_made_a_double_for_a_while_is_put_right_again():
    table = Evening().put("4-3", 0, arm=BOTTOM_EDGE, views=1)
    table.look()
    table.put("5-4", -2, arm=TOP_EDGE).look()
    assert table.reread(0, "4-4", views=3).look() == ["correct 4-4"]
    assert table.reread(0, "4-3", views=6).look() == ["correct 4-3"]


def test_a_tile_under_a_glint_is_not_suspected_when_the_tile_that_it_looked_like_is_laid(table):
    assert table.put("5-3", 6, arm=TOP_EDGE, views=3).look(0.2) == ["2 5-3"]
    table.reread(6, "4-3", views=5).look()
    table.change(6, hidden=True).look(0.2)
    assert table.put("3-4", 8, arm=BOTTOM_EDGE).look() == ["1 4-3"]


def test_an_unsure_tile_too_becomes_a_foul_only_by_a_reading_that_outlasts_a_glint(table):
    assert table.put("5-3", 6, arm=TOP_EDGE, maybe="4-3").look(0.2) == ["2 5-3?"]
    assert table.reread(6, "4-3").wait(3) == []
    assert table.wait(3) == ["correct 4-3"]


@pytest.mark.parametrize(("copies", "said"), [("5-5", ["4-3 no-match"]), ("5-5 5-1", [])])
def test_no_foul_is_called_in_a_layout_that_has_two_tiles_too_many(copies, said):
    table = Evening().play_line("6-4 4-1 1-5 5-5", -8)
    for n, name in enumerate([*copies.split(), "1-2" if " " in copies else "5-2"]):
        table.put(name, 2 * n, arm=BOTTOM_EDGE).wait(3)
    assert len(table.table.state.now.laid) == 6 + (" " in copies)
    assert [line[2:] for line in table.put("4-3", 2 * n + 2, arm=TOP_EDGE).wait(3)] == said


@pytest.mark.parametrize(("place", "way", "lead"), [(2, 1, "6-5"), (-1, LEFT, "5-6")])
def test_a_lead_that_a_glint_made_a_double_is_put_right_whichever_end_was_played_on(place, way, lead):
    table = Evening().play_line("5-5")
    assert table.put("5-2", place, way, arm=TOP_EDGE).look() == ["2 5-2"]
    assert table.reread(0, lead).look() == ["correct 6-5"]


def test_a_foul_that_is_read_just_before_the_tile_that_it_was_laid_against_is_called(table):
    table.put("2-3", 8, arm=BOTTOM_EDGE).look(0.2)
    said = table.put("5-0", 6, arm=TOP_EDGE, since=table.lying[8][0].since).wait(3)
    assert said == ["2 5-0", "1 3-2 no-match"]


def test_a_sure_reading_gives_way_to_a_plainer_copy_once_the_tile_reads_otherwise(table):
    assert table.put("5-6", 6, arm=TOP_EDGE).look() == ["2 6-5"]
    assert table.reread(6, "5-3", unsure=True, confidence=0.7).look() == []
    assert table.put("5-6", -4 + 6j, arm=BOTTOM_EDGE).wait(3) == ["correct 5-3"]


@pytest.mark.parametrize(
    ("then", "said"), [("5-3", ["2 5-3 wrong-way-round", "take-back 5-3", "2 5-3"]), ("5-6", ["2 6-5"])]
)
def test_two_sure_views_of_a_foul_are_borne_out_only_by_its_being_turned_round(table, then, said):
    assert table.put("3-5", 6, arm=TOP_EDGE, views=2).look() == []
    assert table.put(then, 6, arm=TOP_EDGE).look() == said


def test_unsure_views_that_outlast_any_glint_correct_a_glimpse(table):
    assert table.put("5-6", 6, arm=TOP_EDGE, views=1).look() == ["2 6-5"]
    assert table.reread(6, "5-0", unsure=True, confidence=0.7, views=4).wait(3) == []
    assert table.wait(3) == ["correct 5-0"]


def test_a_sure_neighbour_that_reads_as_nothing_else_does_not_hold_up_a_foul(table):
    table.change(4, confidence=0.85)
    assert table.put("3-2", 6, arm=TOP_EDGE).look() == ["2 3-2 no-match"]


def test_a_foul_that_a_glint_on_its_neighbour_cleared_is_called_when_it_is_turned_round(table):
    assert table.put("5-3", 6, arm=TOP_EDGE, views=2).look() == ["2 5-3"]
    assert table.reread(6, "5-4", views=7).put("4-3", 8, arm=BOTTOM_EDGE).look() == ["correct 5-4", "1 4-3"]
    said = table.change(6, views=0).put("3-4", 8, arm=BOTTOM_EDGE).look()
    assert said == ["correct 5-3", "take-back 4-3", "1 4-3"]
    assert [e.ruling.reason for e in table.table.state.now.entries_back() if e.taken_back] == [
        "wrong-way-round"
    ]


def test_a_waiting_foul_that_is_next_seen_a_pip_away_was_a_glint_and_no_swap(table):
    assert table.put("4-2", 6, arm=TOP_EDGE).look(1.5) == []
    assert table.put("5-2", 6, arm=TOP_EDGE).look(0.3) == ["2 5-2"]


def test_an_unsure_blank_is_no_foul_while_it_lies_there_or_when_it_goes(table):
    assert table.put("0-0", 6, arm=TOP_EDGE, unsure=True, confidence=0.7).wait() == []
    assert table.lift(6).wait() == []


def test_an_unsure_blank_that_does_not_fit_is_not_made_a_play_by_a_play_at_the_other_end(table):
    table.put("0-0", 6, arm=TOP_EDGE, unsure=True, confidence=0.7).wait(3)
    assert table.put("2-6", -2, arm=TOP_EDGE).wait(3) == ["2 6-2"]
    assert table.lift(6).put("5-3", 6, arm=BOTTOM_EDGE).wait(3) == ["1 5-3"]


def test_no_foul_is_called_on_an_end_that_only_a_doubtful_misfit_covers_wherever_that_has_gone(table):
    table.put("4-3", 6, arm=TOP_EDGE, maybe="5-3").wait(3)
    assert table.put("2-6", -2, arm=BOTTOM_EDGE).wait(3)[0].startswith("2 4-3?")
    table.lying[6 + 2.8j] = table.lying.pop(6)
    table.look()
    assert table.put("5-2", 6, arm=TOP_EDGE).wait(3) == []


def test_a_tile_that_a_glint_changed_is_changed_back_when_the_one_it_looked_like_is_laid(table):
    assert table.reread(4, "1-6").look() == ["correct 6-1"]
    table.put("1-6", -2, arm=TOP_EDGE).wait(2)
    assert [str(entry.ruling.tile) for entry in table.table.state.now.laid] == ["6-4", "4-1", "5-1", "6-1"]


def test_a_play_is_not_found_again_in_a_copy_that_was_in_view_along_with_it():
    table = Evening().play_line("6-4 4-1")
    lay_at = table.table.state.now.laid[0].pose
    assert table.put("6-4", -2).wait(2) == table.lift(0).wait(2) == []
    assert table.table.state.now.laid[0].pose == lay_at
