import pytest

from referee.messages import say
from referee.rules import InvalidActionError, Phase
from referee.rules.layouts import MAX_LAID_TILES
from tests.referee.rules.scripts import play

ANA_GOES_OUT = "1 6-6\n2 6-1\n3 1-2\n1 2-3\n"


def test_a_round_is_scored_once_every_hand_that_counts_is_known():
    game = play("block", ANA_GOES_OUT + "2 3-4  # foul round-over\n2 shows 5-5", 3, deal=2).game
    assert (game.phase, game.awaited_hands, game.turn) == (Phase.COUNTING, (3,), None)
    game, _, (result,) = game.show(3, "4-0")
    assert (game.phase, result.winners, result.scores) == (Phase.ROUND_OVER, (1,), (14, 0, 0))
    assert say(result.message) == "Player 1 is out. Left in the hands: 10 + 4 = 14. Player 1 scores 14."


def test_a_hand_that_cannot_be_right_is_a_foul():
    play(
        "block",
        """
        1 6-6
        2 shows 5-5         # foul wrong-hand-size
        2 shows 5-5 5-5     # foul already-shown
        2 shows 5-5 6-6     # foul already-played
        2 shows 5-5 7-0     # foul not-in-set
        2 shows 5-5 4-4
        2 shows 3-3 2-2     # foul already-shown
        1 shows 4-4         # foul already-shown
        1 out               # foul not-out
        1 shows 1-0
        """,
        deal=2,
    )


def test_hands_may_still_be_shown_after_the_game_and_change_nothing():
    played = play("double-six", "1 6-6\n1 out\n2 shows 5-5\n2 pass  # foul game-over\nround", deal=1)
    assert [outcome.kind for outcome in played.outcomes] == ["round", "game"]


def test_a_blocked_family_game_goes_to_the_fewest_tiles_and_a_tie_is_shared():
    assert play("double-six", "1 6-6\n2 6-1\n1 shows 5-5", 3, deal=2).game.winners == (1, 2)


def test_the_game_goes_on_over_rounds_until_the_target():
    one_round = "1 6-6\n2 shows 5-5\n"
    played = play("block", f"{one_round}round\n{one_round}round\n1 6-6  # foul game-over", deal=1, target=20)
    assert [outcome.kind for outcome in played.outcomes] == ["round", "round", "game"]
    assert (played.game.winners, played.game.scores, played.game.round_number) == ((1,), (20, 0), 2)


@pytest.mark.parametrize(
    ("options", "points"),
    [({}, 10), ({"count": "all"}, 13), ({"count": "difference"}, 7), ({"round_to": 4}, 12)],
)
def test_what_the_winner_of_a_block_takes_is_an_option(options, points):
    played = play("block", "1 6-6\n2 6-1\n1 shows 2-1\n2 shows 5-5", deal=2, **options)
    assert played.last_round == ((1,), (points, 0))


class TestRoundsThatAreNotPlayedOut:
    def test_a_round_that_was_given_up_does_not_end_a_game_of_one_round(self):
        played = play("double-six", "1 6-6\nround\n2 6-6")
        assert (played.last_round, played.game.phase) == (((), (0, 0)), Phase.PLAYING)

    def test_a_round_with_no_tile_is_not_a_round(self):
        played = play("partners", "round\nround")
        assert (played.outcomes, played.game.round_number) == ([], 1)


class TestOverruling:
    def test_a_legal_action_becomes_a_foul(self):
        play("block", "1 6-6 overruled  # foul overruled\n1 6-6\n2 pass overruled  # foul overruled\n2 6-1")

    def test_a_mismatch_is_laid_and_its_far_half_is_the_new_end(self):
        play("all-fives", "1 6-3\n2 2-4 on @1/3 overruled  # +10\n1 3-1 on 6-3  # foul end-covered\n1 4-1")

    def test_a_tile_laid_the_wrong_way_round_takes_the_end_that_it_was_meant_for(self):
        play("block", "1 6-4\n2 1-4 on 6-4 overruled\n1 6-2 on 6-4\n2 4-3 on 4-1")

    def test_a_tile_laid_against_the_middle_starts_another_arm(self):
        game = play("block", "1 6-6\n2 6-1\n1 6-2\n2 6-3 on 6-6 overruled").game
        assert sorted(end.value for end in game.layout.open_ends) == [1, 2, 3]

    def test_the_turn_follows_a_play_out_of_turn(self):
        assert play("block", "1 6-6\n3 6-1 overruled", 4).game.turn == 4

    def test_a_wild_that_leads_takes_any_tile(self):
        play("wild", "1 wild overruled\n2 6-3 on wild\n1 5-1 on wild  # foul no-match\n1 6-1 on wild\n2 3-2")

    def test_a_play_after_the_end_reopens_the_round_and_takes_back_its_score(self):
        game = play(
            "block", "1 6-6\n2 6-1\n1 shows 1-0 2-0\n2 shows 5-5 4-4\n1 1-2 overruled", deal=3, target=5
        ).game
        assert (game.phase, game.scores, game.turn) == (Phase.PLAYING, (0, 0), 2)

    def test_there_is_a_limit_to_the_tiles_on_a_table(self):
        with pytest.raises(InvalidActionError, match=f"more than {MAX_LAID_TILES} tiles"):
            play(
                "gone-dotty",
                "found 1-1\n" + "".join(f"found 1-1 on @{n + 1}\n" for n in range(MAX_LAID_TILES)),
            )


class TestAdjusting:
    def test_partners_share_it_and_the_note_is_told(self):
        played = play("partners", 'adjust 2 +25 "miscounted # twice"')
        assert played.game.scores == (0, 25, 0, 25)
        assert played.said == "Score changed for Player 2: +25 (miscounted # twice)."

    def test_it_can_end_a_game_and_start_it_again(self):
        game = play("all-fives", "1 6-6\nadjust 2 150").game
        assert game.winners == (2,)
        assert play("all-fives", "1 6-6\nadjust 2 150\nadjust 2 -5\n2 6-1").game.winners is None
