"""Hands that are hidden, seen short or longer than their count."""

import pytest

from referee.messages import say
from referee.rules import Phase
from tests.referee.rules.scripts import play

ANA_GOES_OUT = "1 6-6\n2 6-1\n3 1-2\n1 2-3\n"
# Every tile is dealt, and after these plays each seat holds two.
TWELVE = "6-6 6-1 2-1 3-2 0-0 1-0 2-0 3-0 4-0 5-0 5-5 4-4"
FOUR_PLAYS = "1 6-6\n2 6-1\n3 1-2\n4 2-3\n"


def partners(script, **options):
    return play("partners", FOUR_PLAYS + script, tiles=TWELVE, draws="untold", **options)


def last_words(played):
    return say(played.of_kind("round")[-1].message)


class TestWorkedOut:
    def test_the_only_tile_left_belongs_to_the_hand_that_was_seen_short(self):
        played = partners("1 shows 5-0 4-0\n2 shows 1-0\n3 shows 4-4 0-0\n4 shows 2-0 3-0")
        assert played.last_round == ((2, 4), (0, 33, 0, 33))
        assert "Player 2 must hold what is left: 5-5." in last_words(played)
        played = partners("1 shows 5-0 4-0\n2 shows 4-4\n3 shows 1-0 0-0\n4 shows 2-0 3-0")
        assert (played.last_round, played.game.missing_hands) == (((1, 3), (33, 0, 33, 0)), ())

    def test_one_team_shows_and_the_other_holds_the_rest(self):
        played = partners("1 shows 1-0 2-0\n3 shows 0-0 5-5\nend")
        assert played.last_round == ((1, 3), (33, 0, 33, 0))
        assert "The lightest count is 13." in last_words(played)
        assert "Left in" not in last_words(played)

    def test_nobody_shows_after_an_out(self):
        assert play("partners", "1 6-6\n1 out\nend", draws="untold").last_round == ((1, 3), (156, 0, 156, 0))

    def test_the_one_hidden_hand_of_a_block(self):
        assert play("block", "1 6-6\n1 shows 1-0\nend", tiles="6-6 1-0 2-0 3-0").last_round == ((1,), (5, 0))

    def test_hands_that_differ_from_their_counts_but_add_up_are_whole(self):
        played = partners("1 shows 5-0 4-0 5-5\n2 shows 1-0\n3 shows 4-4 0-0\n4 shows 2-0 3-0")
        assert (played.last_round, played.game.missing_hands) == (((2, 4), (0, 33, 0, 33)), ())

    def test_showing_a_hand_that_was_worked_out_announces_nothing_new(self):
        played = partners("1 shows 1-0 2-0\n3 shows 0-0 5-5\nend\n2 shows 3-0 4-0\n4 shows 5-0 4-4")
        assert len(played.of_kind("round")) == 1


class TestIncomplete:
    def test_a_block_that_depends_on_how_the_rest_is_shared_has_no_winner_yet(self):
        played = partners("1 shows 5-0 4-0\n2 shows 2-0 3-0\nend")
        assert (played.last_round, played.game.missing_hands) == (((), (0,) * 4), ((1, 3), (1, 4)))
        assert last_words(played) == (
            "The round is blocked. The score is incomplete. Player 3 and Player 4 showed no hand."
        )

    def test_a_short_hand_is_named_where_its_tile_cannot_be_known(self):
        hands = "1 shows 5-0 4-0\n2 shows 1-0\n3 shows 4-4 0-0\n4 shows 9-0 3-0"
        played = play("cuban", FOUR_PLAYS + hands, deal=3, draws="untold")
        assert (played.last_round, played.game.missing_hands) == (((), (0,) * 4), ((1, 2),))
        assert last_words(played).endswith("Player 2's hand seems to lack 1 tile.")
        assert played.game.show(2, "1-0 9-9").game.scores == (31, 0, 31, 0)

    def test_a_short_hand_that_is_shown_the_same_again_is_whole(self):
        script = "1 6-6\n1 out\n2 shows 5-5\n"
        assert play("draw", script, draws="untold").game.missing_hands == ((1, 2),)
        played = play("draw", f"{script}2 shows 5-5\n2 shows 5-5  # foul already-shown", draws="untold")
        assert (played.game.scores, played.game.missing_hands) == ((10, 0), ())

    def test_what_was_shown_after_an_out_counts_so_far(self):
        played = play("block", ANA_GOES_OUT + "2 shows 5-5\nend", 3, deal=2)
        assert last_words(played) == (
            "Player 1 is out. Left in hand: 10. Player 1 scores 10 so far. "
            "The score is incomplete. Player 3 showed no hand."
        )
        assert played.game.show(3, "4-0").game.scores == (14, 0, 0)

    def test_no_hand_at_all_is_not_a_score_of_nought(self):
        assert "Left in hand" not in last_words(play("block", ANA_GOES_OUT + "end", 3, deal=2))

    def test_it_can_be_finished_in_a_later_round(self):
        script = f"{ANA_GOES_OUT}2 shows 5-5\nround\n2 4-0\n"
        assert play("block", script, 3, deal=2).game.missing_hands == ((1, 3),)
        script += "3 shows 6-6 round 1  # foul already-played\n3 shows 4-0 round 1\n"
        played = play("block", script + "3 shows 4-0 round 1  # foul round-over\n3 4-1", 3, deal=2)
        game = played.game
        assert (game.scores, game.missing_hands, game.phase) == ((14, 0, 0), (), Phase.PLAYING)
        assert played.of_kind("round")[-1].number == 1

    def test_a_game_that_ends_on_it_says_so_and_can_be_finished_too(self):
        played = play("double-six", "1 6-6\n2 6-1\nblocked\n1 shows 1-0 2-0\nend", deal=2, draws="untold")
        assert say(played.outcomes[-1].message).endswith("A hand is still missing from round 1.")
        game, _, (_, result) = played.game.show(2, "5-5")
        assert (game.winners, result.incomplete) == ((2,), ())


class TestForgottenDraws:
    def test_a_longer_hand_is_accepted_and_comes_out_of_the_stock(self):
        played = play("draw", "1 6-6\n2 6-1\n1 1-2\n2 shows 5-5 4-0", deal=2)
        assert (played.last_round, played.game.stock) == (((1,), (14, 0)), 23)
        assert played.said.endswith("That is 1 more than counted, so a draw was not entered.")

    def test_the_tile_that_was_drawn_proves_no_false_pass(self):
        assert play("draw", "1 6-6\n2 draw\n2 6-1\n1 1-2\n2 shows 6-5 4-0 3-0", deal=2).accused == []

    @pytest.mark.parametrize(
        ("variant", "options"), [("block", {"deal": 2}), ("draw", {"tiles": "6-6 6-1 5-5 4-0", "deal": 2})]
    )
    def test_not_where_nothing_could_be_drawn(self, variant, options):
        play(variant, "1 6-6\n2 6-1\n2 shows 5-5 4-0  # foul wrong-hand-size", **options)


@pytest.mark.parametrize(("script", "winners"), [("2 draw\n2 6-1\n1 1-2", (1,)), ("2 6-1", ())])
def test_a_game_with_no_score_that_is_stopped_goes_to_the_fewest_tiles(script, winners):
    assert play("double-six", f"1 6-6\n{script}\nstopped").of_kind("game")[-1].winners == winners
