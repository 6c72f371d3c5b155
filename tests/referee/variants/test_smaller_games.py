import pytest

from referee.rules import AmbiguousPlayError, InvalidActionError, Phase
from referee.values import InputError
from tests.referee.rules.scripts import play


@pytest.mark.parametrize(
    ("variant", "deals", "stock_for_two"),
    [
        ("bergen", [6, 6, 5], 16),
        ("matador", [7, 6, 5], 14),
        ("cross", [7, 6, 5], 12),
        ("muggins", [7, 5, 5], 14),
    ],
)
def test_the_deal(variant, deals, stock_for_two):
    games = [play(variant, "", players).game for players in (2, 3, 4)]
    assert ([game.held[0] for game in games], games[0].stock) == (deals, stock_for_two)


class TestBergen:
    def test_any_tile_leads_and_only_a_double_scores(self):
        play("bergen", "1 6-4\n2 4-1\n1 1-6 on 4-1  # +2\n2 6-6  # +3")

    def test_it_matters_which_of_two_equal_ends_is_covered_if_one_is_a_double(self):
        with pytest.raises(AmbiguousPlayError):
            play("bergen", "1 6-4\n2 4-1\n1 1-6 on 4-1  # +2\n2 6-6  # +3\n1 6-2")

    def test_the_round_scores_one_for_going_out_or_the_lightest_hand(self):
        assert play("bergen", "1 6-4", deal=1, going_out=2).last_round == ((1,), (2, 0))
        assert play("bergen", "1 6-4\n2 4-1\n1 shows 5-5\n2 shows 2-0", deal=2).last_round == ((2,), (0, 1))
        assert play("bergen", "1 6-4\n2 4-1\n1 shows 3-0\n2 shows 2-1", deal=2).last_round == ((), (0, 0))

    def test_the_first_to_fifteen_wins_at_once(self):
        assert play("bergen", "adjust 1 13\n1 6-6  # +2").game.winners == (1,)

    def test_the_reserve_is_never_drawn(self):
        play("bergen", "1 6-4\n" + "2 draw\n" * 14 + "2 draw  # foul empty-stock\n2 pass", reserve=2)


class TestMatador:
    @pytest.mark.parametrize(
        ("set_name", "fits", "matador"), [("double-nine", "4-1", "7-3"), ("double-twelve", "7-1", "9-4")]
    )
    def test_the_total_follows_the_set(self, set_name, fits, matador):
        play(
            "matador",
            f"1 6-6\n2 1-2 on 6-6  # foul no-match\n2 {fits} on 6-6\n1 {matador} on 6-6",
            set=set_name,
        )

    def test_in_line_a_matador_leaves_its_far_half_open(self):
        play(
            "matador",
            "1 6-6\n2 4-3 on 6-6\n1 3-1 on 4-3  # foul end-covered\n1 2-1 on 4-3  # foul no-match\n"
            "1 4-1 on 4-3",
        )

    @pytest.mark.parametrize("follower", ["3-1", "4-1"])
    def test_crosswise_either_half_may_be_followed_but_only_once(self, follower):
        script = f"1 6-6\n2 4-3 on 6-6\n1 {follower} on 4-3\n2 3-2 on 4-3  # foul end-covered"
        play("matador", script, matador="crosswise")

    def test_on_a_tile_with_two_open_ends_a_matador_takes_the_one_that_it_adds_up_with(self):
        play("matador", "1 6-2\n2 5-2 on 6-2\n1 1-3 on 6-2\n2 5-4 on 6-2  # foul end-covered")
        play("matador", "1 6-2\n2 5-2 on 6-2/6\n1 5-3 on 6-2")

    def test_only_a_matador_follows_the_double_blank(self):
        played = play("matador", "1 0-0\n2 6-1 on 0-0\n1 0-5 on 0-0  # foul no-match")
        assert played.said == "Only a matador follows a blank: 0-0, or a tile that adds up to 7."

    def test_a_matador_in_hand_proves_a_false_pass_and_a_like_half_does_not(self):
        script = "1 6-6\n2 pass\n1 1-2 on 6-6\n2 "
        assert play("matador", script + "4-3 on 1-2", deal=14).accused == [2]
        assert play("matador", script + "5-6 on 1-2", deal=14).accused == []


class TestMuggins:
    def test_a_spinner_is_an_option(self):
        script = "1 5-5  # +10\n2 5-1\n1 5-2 on 5-5\n2 5-3 on 5-5"
        play("muggins", script + "  # foul end-covered")
        play("muggins", script, spinner="yes")

    def test_a_count_that_nobody_called_is_lost(self):
        assert play("muggins", "1 5-5 unclaimed").game.scores == (0, 0)

    def test_a_claim_on_a_play_that_counts_nothing_takes_nothing(self):
        assert play("muggins", "1 6-6 muggins 2").outcomes == []

    @pytest.mark.parametrize(
        ("variant", "options", "points"),
        [("all-fives", {}, 10), ("fives-and-threes", {}, 2), ("bergen", {}, 2), ("multiple", {"base": 5}, 2)],
    )
    def test_claims_adds_it_to_the_other_scoring_games(self, variant, options, points):
        played = play(variant, "1 5-5 muggins 2", claims="yes", **options)
        assert [(bonus.seat, bonus.points) for bonus in played.of_kind("bonus")] == [(2, points)]
        with pytest.raises(InvalidActionError, match="'claims'"):
            play(variant, "1 5-5 muggins 2", **options)

    def test_a_claim_can_win_but_not_go_past_an_exact_target(self):
        assert play("muggins", "1 5-5 muggins 2", target=10).game.winners == (2,)
        assert play("fives-and-threes", "adjust 2 60\n1 5-5 muggins 2", claims="yes").game.scores == (0, 60)


class TestFourArms:
    def test_sebastopol_opens_every_round_with_six_six_and_nobody_draws(self):
        script = """
            1 5-5  # foul wrong-lead
            1 6-6
            2 draw  # foul no-drawing
            2 6-1
            3 1-2  # foul double-open
            3 6-2
            4 6-3
            1 6-4
            2 6-5 on 6-6  # foul end-covered
            2 1-1
            3 2-5
            4 1-0
            1 1-5 on 1-1  # foul end-covered
            round
            2 5-5  # foul wrong-lead
        """
        play("sebastopol", script)

    def test_sebastopol_is_scored_as_block(self):
        assert play("sebastopol", "1 6-6\n2 shows 1-0\n3 shows 2-0\n4 shows 3-0", deal=1).game.scores == (
            6,
            0,
            0,
            0,
        )

    def test_cross_opens_with_any_double_and_players_draw(self):
        game = play(
            "cross",
            "1 5-4  # foul wrong-lead\n1 2-2\n2 pass  # foul must-draw\n2 draw\n2 2-1\n"
            "1 1-5  # foul double-open",
        ).game
        assert (game.phase, game.stock) == (Phase.PLAYING, 11)


class TestAllFivesInTeams:
    def test_partners_share_the_count_and_take_the_opponents_pips(self):
        played = play("all-fives", "1 5-5  # +10\n2 shows 6-6\n4 shows 1-0", teams="yes", deal=1)
        assert played.last_round == ((1, 3), (25, 0, 25, 0))

    def test_they_need_an_even_number_of_seats(self):
        with pytest.raises(InputError, match="with teams=yes is for 4, 6 or 8 players, not 3"):
            play("all-fives", "", 3, teams="yes")
