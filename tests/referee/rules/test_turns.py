import pytest

from referee.rules import Blocked, Game, InvalidActionError, Out, Phase, Skip
from referee.values import InputError
from referee.variants import make_variant
from tests.referee.rules.scripts import play

EMPTY_THE_STOCK = "2 draw\n" * 14


def test_any_seat_may_lead_and_the_order_follows_from_it():
    played = play("double-six", "3 6-4\n2 4-1  # foul out-of-turn\n1 4-1", "Ana, Ben, Cy")
    assert str(played.rulings[1]) == "It is Ana's turn, not Ben's."
    assert played.game.turn == 2


def test_seats_are_in_playing_order_whichever_way_play_goes():
    assert play("block", "1 6-4\n2 4-1", 3, direction="Counter-clockwise").game.turn == 3


def test_a_pass_is_a_foul_until_the_stock_is_empty_and_then_a_draw_is():
    script = f"1 6-6\n2 pass  # foul must-draw\n{EMPTY_THE_STOCK}2 draw  # foul empty-stock\n2 pass"
    game = play("draw", script).game
    assert (game.held, game.stock, game.turn) == ((6, 21), 0, 1)


def test_lost_tiles_are_not_in_the_stock():
    assert play("draw", "", missing="0-0, 1-0").game.stock == 12


def test_nobody_draws_in_a_game_with_no_stock():
    play("block", "1 6-6\n2 draw  # foul no-drawing\n2 pass")


def test_only_some_games_start_from_the_stock_and_only_once():
    play("block", "start 6-6  # foul not-from-stock")
    play("gone-dotty", "1 6-6  # foul stock-leads\nstart 6-6\nstart 6-1  # foul not-from-stock\n2 6-1")


def test_a_seat_that_does_not_exist_is_an_error_and_not_a_foul():
    with pytest.raises(InvalidActionError, match="line 3: There is no seat 3"):
        play("block", "3 6-6")


@pytest.mark.parametrize(
    ("variant", "deals"),
    [
        ("double-six", {2: 7, 3: 6, 4: 5, 5: 4, 6: 4}),
        ("double-nine", {2: 7, 3: 7, 4: 7, 5: 6, 6: 6}),
        ("wild", {2: 7, 3: 7, 4: 7, 5: 6, 6: 6}),
        ("gone-dotty", {2: 7, 3: 5, 5: 5}),
        ("mathable", {2: 12, 3: 10, 4: 8}),
        ("block", {2: 7, 3: 5, 4: 5}),
        ("draw", {2: 7, 3: 5, 4: 5}),
        ("all-fives", {2: 7, 3: 5, 4: 5}),
        ("partners", {4: 7}),
        ("cuban", {4: 10}),
        ("fives-and-threes", {2: 9, 3: 6, 4: 6}),
    ],
)
def test_the_deal(variant, deals):
    assert {players: play(variant, "", players).game.held[0] for players in deals} == deals


@pytest.mark.parametrize(
    ("variant", "players", "options", "cause"),
    [
        ("double-six", 7, {}, "2 to 6 players, not 7"),
        ("partners", ["Ana", "Ben"], {}, "for 4 players, not 2"),
        ("block", 6, {}, "not enough tiles to deal 5 each to 6"),
        ("block", 2, {"deal": 15}, "not enough tiles"),
        ("block", ["Ana", "B" * 101], {}, "100 characters at most"),
        ("block", "Ana", {}, "a number or a list"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(variant, players, options, cause):
    with pytest.raises(InputError, match=cause):
        Game.new(make_variant(variant, options), players)


class TestUntoldDraws:
    def test_a_skip_moves_the_turn_and_claims_nothing(self):
        played = play("draw", "1 6-6\n1 6-1  # foul out-of-turn\n2 skip\n1 6-1\n2 6-2", draws="untold")
        assert (played.accused, played.game.counts_known) == ([], False)

    def test_the_skips_that_bring_the_turn_to_a_seat(self):
        game = play("block", "3 6-6", 4, draws="untold").game
        assert [game.skips_before(seat) for seat in (4, 2)] == [(), (Skip(4), Skip(1))]

    def test_no_foul_or_false_pass_rests_on_a_count(self):
        script = "1 6-6\n2 pass\n1 wild\n2 6-1\n1 1-2\n2 shows 6-5 6-4 6-3"
        assert play("wild", script, deal=2, draws="untold").accused == []

    def test_a_count_of_zero_only_proposes_the_end_and_another_tile_withdraws_that(self):
        script = "1 6-6\n2 6-1\n1 1-2"
        game = play("draw", script, 2, deal=2, draws="untold").game
        assert (game.phase, game.proposal) == (Phase.PLAYING, Out(1))
        assert game.draw(2).game.proposal == Out(1)
        assert game.draw(2).game.play(2, "2-3").game.proposal is None

    @pytest.mark.parametrize("settling", ["1 out\n2 shows 5-5", "2 shows 5-5", "1 shows\n2 shows 5-5"])
    def test_a_word_or_a_shown_hand_settles_the_proposal(self, settling):
        played = play("draw", f"1 6-6\n2 6-1\n1 1-2\n{settling}", deal=2, draws="untold")
        assert played.last_round == ((1,), (10, 0))

    @pytest.mark.parametrize("hands", ["1 shows 5-5\n2 shows 1-0", "2 shows 1-0\n1 shows 5-5"])
    def test_a_hand_shown_by_the_seat_that_seemed_out_makes_it_a_block(self, hands):
        played = play("draw", f"1 6-6\n2 6-1\n1 1-2\n{hands}", deal=2, draws="untold")
        assert played.last_round == ((2,), (0, 10))

    def test_a_seat_may_go_out_whatever_its_count_says(self):
        assert play("double-six", "1 6-6\n1 out", draws="untold").game.winners == (1,)

    def test_a_blocked_family_game_waits_for_the_hands_since_the_counts_are_guesses(self):
        game = play("double-six", "1 6-6\n2 6-1\nblocked", deal=2, draws="untold").game
        assert game.awaited_hands == (1, 2)
        assert game.show(1, "1-0 2-0").game.show(2, "5-5").game.winners == (2,)


class TestJoining:
    def test_tiles_that_were_found_are_never_fouls_and_score_nothing(self):
        script = "found 5-5\nfound 5-0 on 5-5\nfound 3-2 on 5-0\n2 5-3 on 5-5  # +5\n1 pass"
        game = play("all-fives", script).game
        assert (game.scores, game.counts_known, sum(game.held)) == ((0, 5), False, 10)

    def test_the_next_round_is_counted_from_its_start(self):
        assert play("block", "found 5-5\nround").game.counts_known


class TestNobodyCanPlay:
    LOCKED = "1 6-6\n2 6-1\n1 1-2\n2 2-6 on 1-2\n1 6-3\n2 3-4\n1 4-6 on 3-4\n2 6-5\n1 5-0\n"

    def test_a_block_is_proposed_when_every_tile_that_would_fit_is_on_the_table(self):
        game = play("block", self.LOCKED).game
        assert game.proposal is None
        assert game.play(2, "0-6", on="5-0").game.proposal == Blocked()

    def test_players_who_must_draw_empty_the_stock_first(self):
        game = play("double-six", f"{self.LOCKED}2 0-6 on 5-0").game
        assert (game.nobody_can_play, game.proposal) == (True, None)

    def test_a_record_that_stops_when_all_have_passed_is_blocked(self):
        assert play("double-six", f"1 6-6\n{EMPTY_THE_STOCK}2 pass\n1 pass").game.winners == (1,)

    def test_a_tile_laid_after_all_have_passed_shows_that_somebody_could_play(self):
        played = play("block", "1 6-6\n2 pass\n1 pass\n2 6-1")
        assert (played.accused, played.game.phase) == ([2], Phase.PLAYING)
