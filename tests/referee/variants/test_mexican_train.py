from textwrap import dedent

import pytest

from referee.messages import say
from referee.rules import AmbiguousPlayError, Blocked, InvalidActionError, Out, Phase
from referee.values import InputError
from tests.referee.rules.scripts import play

# Both first turns are over, and the trains end in 5 and 8. Seat 1 is next.
OPENING = "start 12-12\n1 12-5\n2 12-8\n"
# Only three tiles have a 3, so the 3-3 is the last of them once 3-1 and 3-2 are down.
FEW_THREES = "12-12 12-1 12-2 3-1 3-2 3-3 12-4 12-5 12-6 12-7 12-8 12-9 12-10"


def train(script, players=2, **options):
    return play("mexican-train", script, players, **options)


def open_trains(played):
    return [end.train for end in played.game.layout.open_ends if end.open]


@pytest.mark.parametrize(
    ("set_name", "deals", "rounds"),
    [
        ("double-twelve", [15, 15, 15, 12, 12, 10, 10, 8, 8], 13),
        ("double-nine", [12, 11, 10], 10),
        ("double-fifteen", [15, 15, 15, 15, 15, 12, 12, 10, 10, 8, 8], 16),
    ],
)
def test_the_deal_and_the_rounds(set_name, deals, rounds):
    games = [train("", players, set=set_name).game for players in range(2, len(deals) + 2)]
    assert ([game.held[0] for game in games], games[0].variant.rounds_planned()) == (deals, rounds)


def test_more_players_than_the_table_has_need_a_deal():
    with pytest.raises(InputError, match="'deal' is needed: double-nine has no usual deal for more than 4"):
        train("", 5, set="double-nine")
    assert train("", 5, set="double-nine", deal=8).game.stock == 15


class TestTheEngine:
    def test_each_round_has_the_next_lower_double(self):
        script = """
            1 11-11  # foul wrong-lead
            1 12-5   # foul wrong-lead
            start 12-12
            1 12-1
            2 12-2
            round
            start 12-12  # foul wrong-lead
            start 11-11
        """
        train(script, deal=1)

    def test_kept_out_any_seat_begins_and_from_a_hand_that_seat_does(self):
        assert train("start 12-12\n3 12-1", 3).game.stock == 91 - 45 - 1
        played = train("2 12-12\n3 12-1  # foul out-of-turn\n2 12-1\n2 1-4", 3)
        assert (played.game.held, played.game.stock) == ((15, 12, 15), 46)

    def test_any_seat_may_draw_while_it_is_looked_for(self):
        assert train("2 draw\n2 draw\n1 draw\n1 12-12\n1 12-3\n2 12-4").accused == []

    def test_ascending_any_and_a_shortened_game(self):
        train(
            "start 12-12  # foul wrong-lead\nstart 0-0\n1 0-1\n2 0-2\nround\nstart 1-1",
            engine="ascending",
            deal=1,
        )
        train("1 7-6  # foul wrong-lead\n1 7-7", engine="any")
        script = "start 4-4\n1 4-1\n2 4-2\nround\nstart 3-3\n1 3-1\n2 draw\n2 pass\n2 shows 5-0 1-0"
        assert train(script, first_engine="4-4", rounds=2, deal=1).game.winners == (1,)

    def test_a_lost_double_has_no_round(self):
        assert train("start 11-11", missing="12-12").game.variant.rounds_planned() == 12

    @pytest.mark.parametrize("engine", ["12-12", "11-11"])
    def test_a_round_that_was_given_up_may_be_played_again_or_left_out(self, engine):
        train(f"start 12-12\nround\nstart 10-10  # foul wrong-lead\nstart {engine}")


class TestTrains:
    def test_a_tile_on_the_engine_starts_the_seats_own_train_and_then_the_mexican(self):
        played = train(f"{OPENING}1 12-3 on 12-12\n2 12-4 on 12-12  # foul train-started")
        assert [placed.train for placed in played.game.layout.tiles] == [None, 1, 2, "mexican"]

    def test_no_train_is_started_twice(self):
        train(
            f"{OPENING}1 12-3 on 12-12 train 1  # foul train-started\n"
            "1 12-3 on 12-12 train 2  # foul train-started"
        )

    def test_another_seats_train_is_closed_whether_the_tile_fits_or_not(self):
        train(
            f"{OPENING}1 8-1  # foul train-closed\n1 7-1 on 12-8  # foul train-closed\n1 7-1  # foul no-match"
        )

    def test_a_turn_is_one_tile(self):
        train(f"{OPENING}1 5-1\n1 1-2  # foul out-of-turn\n2 8-1\n1 5-3 on 12-5  # foul end-covered")

    def test_a_tile_that_could_go_on_two_trains_has_to_say_which(self):
        with pytest.raises(AmbiguousPlayError, match="on @2/5 or on @4/3"):
            train(f"{OPENING}1 12-3\n2 8-1\n1 5-3")

    @pytest.mark.parametrize(("variant", "cause"), [("mexican-train", "no train 3"), ("block", "no trains")])
    def test_a_train_that_does_not_exist_is_an_error(self, variant, cause):
        lead = "start 12-12\n1 12-1" if variant == "mexican-train" else "2 6-6\n1 6-1"
        with pytest.raises(InvalidActionError, match=cause):
            play(variant, f"{lead} train 3")


class TestTheFirstTurn:
    def test_it_is_a_run_on_ones_own_train_which_the_next_seats_action_ends(self):
        script = """
            start 12-12
            1 12-5 on 12-12 train mexican  # foul own-train-first
            1 12-5
            1 5-5
            1 5-7
            3 12-1                         # foul out-of-turn
            2 draw
            1 7-1                          # foul out-of-turn
            2 pass
            3 12-9 on 12-12 train 2        # foul own-train-first
        """
        train(script, 3)

    @pytest.mark.parametrize("stop", ["", "1 pass\n"])
    def test_stopping_early_is_no_pass(self, stop):
        played = train(f"start 12-12\n1 12-5\n{stop}2 12-8\n1 5-1")
        assert (played.accused, open_trains(played)) == ([], ["mexican"])

    def test_a_tile_that_was_drawn_may_begin_a_run_but_earns_no_second_draw(self):
        train("start 12-12\n1 draw\n1 12-5\n1 5-1\n1 draw  # foul already-drew")

    def test_the_others_still_get_theirs_when_somebody_goes_out(self):
        script = "start 12-12\n1 12-5\n1 5-1\n2 12-8\n3 12-9\n"
        game = train(script, 3, deal=2).game
        assert (game.phase, game.proposal) == (Phase.PLAYING, Out(1))
        played = train(f"{script}1 draw  # foul round-over\n2 shows 2-0\n3 shows 3-0", 3, deal=2)
        assert played.last_round == ((1,), (0, 2, 3))

    def test_a_pass_by_the_last_of_them_ends_the_round(self):
        assert train("start 12-12\n1 12-5\n2 draw\n2 pass", deal=1).game.awaited_hands == (2,)

    def test_two_seats_that_go_out_in_it_share_the_round(self):
        assert train(
            "start 12-12\n1 12-5\n2 12-8\n3 draw\n3 pass\n3 shows 1-0 2-0", 3, deal=1
        ).last_round == ((1, 2), (0, 0, 3))

    def test_with_untold_draws_the_guess_that_a_seat_is_out_outlasts_the_others_first_turns(self):
        assert train("start 12-12\n1 12-5\n1 5-1\n2 12-8", deal=2, draws="untold").game.proposal == Out(1)

    def test_single_makes_it_a_turn_like_any_other(self):
        script = (
            "start 12-12\n1 12-5 train mexican\n1 5-1  # foul out-of-turn\n2 5-5\n2 12-1  # foul double-open"
        )
        train(script, first_turn="single")
        assert train("start 12-12\n1 12-5", deal=1, first_turn="single").game.phase is Phase.COUNTING


class TestDrawingAndMarkers:
    def test_draw_one_then_play_it_or_pass(self):
        train(
            f"{OPENING}1 pass  # foul must-draw\n1 draw\n1 draw  # foul already-drew\n"
            "2 8-1  # foul out-of-turn\n1 5-1"
        )

    def test_with_the_stock_empty_a_seat_passes(self):
        train(f"{OPENING}1 draw  # foul empty-stock\n1 pass", deal=45)

    def test_a_pass_opens_a_train_until_its_owner_plays_on_it(self):
        script = f"{OPENING}1 draw\n1 pass\n2 5-2\n1 draw\n1 12-3\n"
        assert open_trains(train(script)) == [1, "mexican"]
        assert open_trains(train(script, marker_off="any-play")) == ["mexican"]
        train(f"{script}2 2-4\n1 4-6\n2 6-7  # foul train-closed")

    def test_a_skipped_seats_train_opens(self):
        assert open_trains(train(f"{OPENING}1 skip\n2 5-2", draws="untold")) == [1, "mexican"]


class TestDoubles:
    def test_its_player_covers_it_and_may_draw_again_to_do_so(self):
        train(
            f"{OPENING}1 draw\n1 5-5\n1 12-1  # foul double-open\n1 pass  # foul must-draw\n1 draw\n1 5-1\n"
            "2 8-1"
        )

    def test_the_duty_goes_round_and_a_closed_train_stays_closed(self):
        script = """
            start 12-12
            1 12-5
            2 12-8
            2 8-8
            1 5-1          # foul double-open
            1 6-1 on 8-8   # foul no-match
            1 draw
            1 pass
            2 draw
            2 pass
            1 draw
            1 8-1
        """
        assert open_trains(train(script)) == [1, 2, "mexican"]
        assert open_trains(train("start 12-12\n1 12-5\n2 12-8\n2 8-8\n1 8-1")) == ["mexican"]

    def test_one_whose_number_is_all_down_binds_nobody_but_its_player_plays_again(self):
        script = "start 12-12\n1 12-1\n1 1-3\n2 12-2\n2 2-3\n1 3-3\n2 12-4  # foul out-of-turn\n1 12-4"
        train(script, tiles=FEW_THREES, deal=6)

    def test_as_a_last_tile_it_goes_out_uncovered(self):
        assert train(f"{OPENING}1 5-5", deal=2).game.phase is Phase.COUNTING

    @pytest.mark.parametrize(("then", "phase"), [("1 5-1", Phase.COUNTING), ("1 pass", Phase.PLAYING)])
    @pytest.mark.parametrize("opening", [OPENING, "start 12-12\n2 12-8\n1 12-5\n"])
    def test_or_its_player_draws_one_and_covers_it_or_passes(self, opening, then, phase):
        script = f"{opening}1 5-5\n2 8-1  # foul out-of-turn\n1 draw\n{then}"
        assert train(script, deal=2, out_on_double="no").game.phase is phase

    def test_anywhere_leaves_doubles_for_the_next_seats_oldest_first(self):
        script = """
            1 12-3
            2 8-1
            1 5-5
            1 3-3
            1 1-2  # foul train-closed
            1 3-4
            2 1-2  # foul double-open
            2 5-6
            1 4-7
        """
        train(OPENING + dedent(script), doubles="anywhere")

    def test_free_gives_another_play_and_no_duty(self):
        train(f"{OPENING}1 5-5\n1 12-3\n2 5-1  # foul train-closed\n2 8-1", doubles="free")


class TestScoring:
    HANDS = f"{OPENING}1 5-1\n2 8-1\n1 shows 0-0 3-0\n2 shows 2-1 4-1"

    @pytest.mark.parametrize(
        ("options", "result"),
        [({}, ((1,), (3, 8))), ({"double_blank": 50}, ((2,), (53, 8))), ({"blank": 25}, ((2,), (28, 8)))],
    )
    def test_each_seat_adds_its_own_pips_and_the_lightest_wins_a_block(self, options, result):
        assert train(self.HANDS, deal=4, **options).last_round == result

    def test_the_lowest_total_wins_and_a_tie_is_shared(self):
        assert train(self.HANDS, deal=4, rounds=1).game.winners == (1,)
        assert train(self.HANDS, deal=4, rounds=1, double_blank=5).game.winners == (1, 2)
        assert train(f"{self.HANDS}\nstopped", deal=4).of_kind("game")[0].winners == (1,)

    def test_a_total_that_lacks_a_hand_does_not_win(self):
        played = train(f"{OPENING}2 shows 2-1\nend", deal=2, rounds=1)
        assert (played.game.winners, played.game.scores) == ((), (0, 3))
        assert played.game.show(1, "9-9").game.winners == (2,)

    def test_passes_block_the_round_only_with_the_stock_empty_and_every_train_tried(self):
        assert train(f"{OPENING}1 draw\n1 pass\n2 draw\n2 pass\n1 draw\n1 pass").game.proposal is None
        assert train(f"{OPENING}1 pass\n2 pass\nadjourned", deal=45).game.proposal is None
        assert train(f"{OPENING}1 pass\n2 pass\n1 pass\nadjourned", deal=45).game.proposal == Blocked()


class TestFalsePasses:
    def test_a_tile_for_a_closed_train_proves_none(self):
        assert train(f"{OPENING}1 draw\n1 pass\n2 draw\n2 pass\n1 8-1").accused == []

    def test_with_a_double_open_only_its_number_does(self):
        script = f"{OPENING}1 5-5\n1 draw\n1 pass\n2 draw\n2 pass\n1 draw\n1 5-1\n"
        assert train(f"{script}2 8-2").accused == []
        assert train(f"{script}2 8-2\n1 1-3\n2 2-5").accused == [2]

    def test_the_tile_that_was_drawn_and_not_played_is_named_once(self):
        played = train(f"{OPENING}1 draw\n1 pass\n2 8-1\n1 5-2\n2 1-3\n1 12-4")
        assert [say(each.message).split(". ")[-1] for each in played.of_kind("false-pass")] == [
            "5-2 would have fitted."
        ]
