import pytest

from dominoref.cli.commentary import commentary
from referee.live import commands
from referee.live.watching import Watcher
from referee.records.events import Stopped
from referee.rules import Out
from referee.values import Reach
from tests.referee.live.watching.evening import BOTTOM_EDGE, LEFT, LEFT_EDGE, RIGHT_EDGE, TOP_EDGE, Evening

AT_THE_TOP, AT_THE_BOTTOM = -11j, 10j
ARMS = (BOTTOM_EDGE, TOP_EDGE)


def one_is_out(variant, **options):
    """By the count, seat 1 is out and seat 2 holds one tile. The ends are 6 and 3."""
    return Evening(variant, deal=3, **options).play_line("6-4 4-1 1-5 5-2 2-3", -4, ARMS)


def test_a_count_of_zero_only_proposes_and_another_tile_withdraws_that():
    table = one_is_out("draw")
    assert table.table.state.proposal == Out(1)
    assert table.put("3-3", 6).look() == ["2 3-3"]
    assert table.table.state.proposal != Out(1)


def test_a_hand_that_is_turned_up_is_counted_and_the_next_lead_starts_a_round():
    table = one_is_out("block")
    assert table.hand("6-6", AT_THE_TOP).wait(2) == ["1 out", "2 shows 6-6", "round [12, 0]"]
    assert table.lift().wait(3) == []
    assert table.put("4-1", 0, arm=TOP_EDGE).look() == ["2 4-1"]
    assert table.game.round_number == 2


def test_a_hand_of_unknown_size_is_counted_once_it_has_stopped_growing():
    table = one_is_out("draw")
    assert table.hand("6-6", AT_THE_TOP).look() == []
    assert table.hand("6-6 1-0", AT_THE_TOP).wait() == [
        "1 out",
        "2 shows 6-6 1-0",
        "round [13, 0]",
    ]


def test_a_tile_turned_up_late_is_added_to_the_score():
    table = one_is_out("draw")
    table.hand("6-6", AT_THE_TOP).wait()
    table.hand("6-6 1-0", AT_THE_TOP).wait()
    assert table.game.scores == (13, 0)


def test_a_player_who_had_drawn_shows_that_it_is_a_block():
    table = one_is_out("draw")
    assert table.hand("1-0", AT_THE_TOP).look() == table.look(2) == []
    said = table.hand("5-5", AT_THE_BOTTOM).wait()
    assert said == ["1 shows 5-5", "2 shows 1-0", "round [0, 10]"]


def test_hands_with_no_tile_that_fits_end_the_round_as_blocked():
    table = Evening("block", deal=3).play_line("6-4 4-1 1-5", arms=ARMS)
    assert table.hand("2-2", AT_THE_BOTTOM).look() == []
    assert table.hand("3-3 2-0", AT_THE_TOP).wait(2) == ["1 shows 2-2", "2 shows 3-3 2-0", "round [8, 0]"]


def test_hands_laid_face_up_in_mid_round_end_nothing():
    table = Evening("block", deal=3).play_line("6-4 4-1 1-5", arms=ARMS)
    assert table.hand("2-2", AT_THE_BOTTOM).hand("5-3 2-0", AT_THE_TOP).wait() == []


def test_a_tile_left_at_the_side_is_no_part_of_a_hand():
    table = Evening("block", deal=3).put("5-5", -18 + 10j).play_line("6-4 4-1 1-5 5-2 2-3", -4, ARMS)
    assert table.look() == []
    assert table.hand("6-6", AT_THE_TOP).wait(2)[-1] == "round [12, 0]"


def test_a_tile_drawn_into_a_hand_that_lies_open_settles_nothing():
    table = Evening(deal=3, photos=True).hand("6-6 1-0", AT_THE_TOP).play_line("6-4 4-1 1-5 5-2 2-3", -4)
    assert table.hand("6-6 1-0 4-2", AT_THE_TOP).look() == []
    assert table.put("4-2", 6).look() == ["2 4-2 no-match"]


def test_open_hands_are_counted_as_they_lie():
    table = Evening("block", deal=2, open_hands=True).hand("6-6", AT_THE_TOP).hand("1-5", AT_THE_BOTTOM)
    table.play_line("6-4 4-1", arms=ARMS)
    said = table.lift(AT_THE_BOTTOM).put("1-5", 4, arm=BOTTOM_EDGE).wait(2)
    assert said == ["1 5-1", "1 out", "2 shows 6-6", "round [12, 0]"]


def test_a_hand_tossed_into_the_middle_belongs_to_the_arm_that_brought_it():
    table = one_is_out("block")
    assert table.put("6-6", 3j, arm=TOP_EDGE).wait(2)[-1] == "round [12, 0]"


def test_the_shuffle_settles_a_proposal_and_the_next_lead_starts_a_new_game():
    table = one_is_out("double-six")
    first = table.table.game_id
    assert table.lift().wait(3) == ["1 out", "round [0, 0]", "game [0, 0]"]
    assert table.put("4-1", 0).look() == ["1 4-1"]
    assert table.table.game_id != first


def test_the_last_tile_to_be_turned_over_does_not_lead():
    table = one_is_out("block")
    table.lift(-4, -2, 2, 4).look()
    assert table.look() == []
    assert table.game.round_number == 1


def test_a_round_that_was_ended_too_soon_goes_on_with_the_next_tile():
    table = one_is_out("double-six")
    table.look(3, sightings=())
    table.look()
    assert table.put("3-3", 6).look() == ["undo out", "2 3-3"]


def test_a_layout_that_is_gone_for_a_moment_ends_no_round():
    table = one_is_out("double-six")
    assert table.look(sightings=()) == []
    assert table.look() == []


def test_an_end_that_was_turned_down_is_not_settled():
    table = one_is_out("draw")
    table.table.apply(commands.Confirm(accept=False))
    assert table.hand("6-6", AT_THE_TOP).wait() == []


def test_the_end_of_the_input_settles_a_proposal_and_nothing_else():
    assert one_is_out("double-six").finish() == ["1 out", "round [0, 0]", "game [0, 0]"]
    assert Evening().play_line("6-4 4-1").finish() == []


def test_in_photos_the_last_to_play_is_out_wherever_they_sit():
    table = Evening("block", deal=2, photos=True).play_line("6-4 4-1 1-5")
    assert table.hand("6-6", AT_THE_BOTTOM).look() == ["1 out", "2 shows 6-6", "round [12, 0]"]


@pytest.mark.parametrize("tap", [commands.NextRound(), commands.SameAgain()])
def test_a_layout_that_still_lies_there_after_a_tap_is_not_played_again(tap):
    table = one_is_out("block")
    table.hand("6-6", AT_THE_TOP).look()
    table.table.apply(tap)
    table.said()
    assert table.look() == table.lift().look() == []
    assert table.put("4-1", 0, arm=TOP_EDGE).look() == ["2 4-1"]


def test_tiles_laid_beyond_an_unseen_one_after_a_false_end_are_entered_once_play_goes_on():
    table = one_is_out("draw")
    table.hand("5-5", AT_THE_TOP).wait()
    table.put("0-1", 8).wait()
    table.put("1-1", 10).wait()
    table.put("6-6", -5, LEFT).wait()
    heard = table.put("1-2", 12).look()
    assert [line.split()[1] for line in heard] == ["3-0?", "1-0", "1-1", "2-1"]


def test_a_player_who_took_back_a_foul_is_not_out_until_that_tile_is_laid():
    table = Evening("draw", deal=3).play_line("6-4 4-1 1-5 5-2", -4, ARMS)
    assert table.put("3-0", 4, arm=BOTTOM_EDGE).look() == ["1 3-0 no-match"]
    assert table.lift(4).put("2-3", 4, arm=BOTTOM_EDGE).look() == ["take-back 3-0", "1 3-2"]
    assert table.hand("6-6", AT_THE_TOP).wait() == []


def test_a_doubtful_copy_of_a_shown_tile_is_not_counted():
    table = one_is_out("block").put("6-6", AT_THE_BOTTOM, maybe="6-5", confidence=0.9, reach=None)
    assert table.hand("6-6", AT_THE_TOP).wait(2) == ["1 out", "2 shows 6-6", "round [12, 0]"]


def test_a_dotted_cloth_adds_nothing_to_a_hand():
    table = one_is_out("block")
    for place, confidence in ((9 + 5j, 0.1), (-9 + 5j, 0.2), (AT_THE_TOP + 1.5, 0.6)):
        table.put("1-0", place, unsure=True, confidence=confidence)
    assert table.hand("6-6", AT_THE_TOP).wait(2) == ["1 out", "2 shows 6-6", "round [12, 0]"]


def test_two_tiles_of_a_cleared_layout_that_meet_again_do_not_hold_up_the_next_round():
    table = one_is_out("block")
    table.hand("6-6", AT_THE_TOP).wait(2)
    table.lift().wait(3)
    assert table.put("1-5", 8 - 10j).put("5-2", 10 - 10j).wait(3) == []
    assert table.put("4-0", 0, arm=TOP_EDGE).look() == ["2 4-0"]


def test_a_block_with_one_hand_unseen_keeps_the_others_and_says_which_is_missing():
    table = Evening("block", 3, deal=3).play_line("6-4", arms=[BOTTOM_EDGE])
    table.put("4-1", 2, arm=LEFT_EDGE).look()
    table.hand("2-2 3-0", AT_THE_BOTTOM).hand("3-3 2-0", -17 - 6j).wait()
    assert table.lift().wait()[:2] == ["1 shows 3-0 2-2", "2 shows 3-3 2-0"]
    assert table.game.missing_hands == ((1, 3),)


def test_a_racked_tile_that_passed_for_a_lying_one_does_not_make_a_shown_hand_an_open_one():
    table = Evening("draw", deal=3).put("1-0", AT_THE_TOP, 1j).play_line("6-4 4-1 1-5 5-2 2-3", -4, ARMS)
    assert table.hand("6-6 5-5 4-4 2-2", AT_THE_TOP + 1.05).wait(3)[-1] == "round [35, 0]"


def won_on_a_guess():
    """The last tile reaches the target in mid-round, but nobody saw whose it was."""
    table = Evening("multiple", 4, base=5, target=3).play_line("5-5 5-1", -4, (BOTTOM_EDGE, LEFT_EDGE))
    table.put("1-2", 0, arm=TOP_EDGE).look()
    table.put("2-5", 2).wait(2)
    assert table.table.state.now.unconfirmed_win
    return table


def test_sweeping_up_in_mid_round_bears_out_a_win_that_rests_on_a_guess():
    table = won_on_a_guess()
    table.lift().wait(3)
    table.finish()
    assert table.table.state.sheet.state == "finished"
    assert table.table.state.now.guessed_points


def test_the_next_lead_finds_such_a_game_finished():
    table, logged = won_on_a_guess(), []
    table.table.follow(logged.append)
    table.lift().wait(3)
    assert table.put("5-5", 0, arm=BOTTOM_EDGE).look() == ["1 5-5"]
    assert [each.state for each in logged if isinstance(each, Stopped)] == ["finished"]


def test_the_commentary_announces_such_a_win_as_a_guess(monkeypatch):
    seen, see = [], Watcher.see
    monkeypatch.setattr(Watcher, "see", lambda self, snapshot: (seen.append(snapshot), see(self, snapshot)))
    won_on_a_guess().lift().wait(3)
    again = Evening("multiple", 4, base=5, target=3).table
    *_, last = (event for _, said in commentary(again, tuple(seen)) for event in said)
    assert (last["event"], list(last["winners"]), last["guessed"]) == ("game", [4], ["score"])


def test_such_a_win_waits_while_the_tiles_lie_there():
    table = won_on_a_guess()
    table.finish()
    assert table.table.state.sheet.state == "playing"


def test_a_player_with_a_tile_left_by_the_count_is_not_out_as_soon_as_the_other_hand_shows():
    table = Evening("block", deal=3).play_line("6-4 4-1 1-5", -4, ARMS)
    assert table.hand("6-6 5-5", AT_THE_TOP).wait(3) == []
    assert table.put("6-0", -5, LEFT, arm=TOP_EDGE).look() == ["2 6-0"]


def test_a_tile_that_is_misread_while_the_hands_are_swept_up_changes_no_score():
    table = Evening("block", deal=3).play_line("6-4 4-1", -4, ARMS)
    table.put("1-5", 0, arm=BOTTOM_EDGE).look()
    table.put("5-2", 2, arm=BOTTOM_EDGE).look()
    assert table.hand("6-6 6-3", AT_THE_TOP).wait(2)[-1] == "round [21, 0]"
    table.change(AT_THE_TOP, hidden=True).reread(AT_THE_TOP + 1.05, "0-0")
    assert table.wait(3) == []


def test_the_sweep_does_not_settle_which_of_two_players_with_one_tile_laid_the_last():
    table = Evening("block", 3, deal=2).play_line("6-4 4-1 1-5", -4, (BOTTOM_EDGE, LEFT_EDGE, RIGHT_EDGE))
    between = Reach((BOTTOM_EDGE, LEFT_EDGE), (0.3, 0.7))
    table.put("5-2", 2, arm=BOTTOM_EDGE, reach=between).look()
    table.lift().wait(4)
    assert table.table.state.now.laid[-1].seen.seat_guessed


def test_a_win_waits_for_three_views_and_is_taken_back_if_later_ones_disagree():
    table = Evening("multiple", 2, base=5, target=3).play_line("5-5 5-1", -4, ARMS)
    assert table.put("1-0", 0, arm=BOTTOM_EDGE, views=1).look(0.3) == []
    assert table.change(0, views=3).look(0.5)[-1] == "game [4, 0]"
    assert table.reread(0, "1-2", views=4).look() == ["correct 2-1"]
    assert table.put("2-2", 2, arm=TOP_EDGE).look() == ["2 2-2"]


def test_the_last_tile_is_corrected_though_the_hands_were_counted_first():
    table = Evening("block", deal=3).play_line("6-4 4-1 1-5 5-2", -4, ARMS)
    table.put("2-3", 4, arm=BOTTOM_EDGE, views=1).look()
    assert table.hand("6-6", AT_THE_TOP).wait(2)[-1] == "round [12, 0]"
    assert table.reread(4, "2-4", views=5).look() == ["correct 4-2"]
