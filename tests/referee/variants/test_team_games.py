import random

import dominoes
import pytest

from referee.messages import say
from referee.rules import Blocked, Contact, Game, Play
from referee.values import Tile
from referee.variants import make_variant
from tests.referee.rules.scripts import play

FOUR_TILES = "1 6-6\n2 6-1\n3 1-2\n4 2-3\n"
HANDS = "2 shows 5-5\n3 shows 4-0\n4 shows 1-0\n"


def block_with(*hands):
    return FOUR_TILES + "".join(f"{seat} shows {hand}\n" for seat, hand in enumerate(hands, 1) if hand)


class TestPartners:
    def test_six_six_leads_the_first_round_and_the_winner_the_next(self):
        script = "2 5-5  # foul wrong-lead\n2 6-6\n2 out\nround"
        game = play("partners", script, "Ana, Ben, Cy, Di", draws="untold").game
        assert say(game.lead_rule) == "Ben won the last round, and leads."
        assert game.play(3, "2-1").ruling.legal

    def test_any_tile_leads_when_six_six_is_lost(self):
        assert play("partners", "1 5-5", missing="6-6").game.held == (5, 6, 6, 6)

    @pytest.mark.parametrize(("count", "points"), [("all", 15), ("opponents", 11)])
    def test_going_out_takes_the_pips_that_are_left(self, count, points):
        played = play("partners", f"{FOUR_TILES}1 3-4\n{HANDS}", deal=2, count=count)
        assert played.last_round == ((1, 3), (points, 0, points, 0))

    def test_the_lighter_team_wins_a_block_and_a_tie_scores_nothing(self):
        assert play("partners", block_with("0-0", "2-0", "5-5", "3-0"), deal=2).last_round == (
            (2, 4),
            (0, 15) * 2,
        )
        assert play("partners", block_with("0-0", "2-0", "4-1", "3-0"), deal=2).last_round == ((), (0,) * 4)

    def test_a_block_can_be_decided_between_the_blocker_and_the_next_seat(self):
        rules = {"deal": 2, "block": "blocker-vs-next"}
        assert play("partners", block_with("0-0", "2-0", "5-5", "3-0"), **rules).last_round == (
            (1, 3),
            (15, 0) * 2,
        )
        assert play("partners", block_with("5-0", "", "", "4-1"), **rules).last_round[0] == ()
        played = play("partners", block_with("0-0", "2-0", "", "3-0"), count="opponents", **rules)
        assert played.last_round == ((1, 3), (5, 0) * 2)

    @pytest.mark.parametrize(("last", "points"), [("3-6", 40), ("3-4", 15)])
    def test_capicua(self, last, points):
        played = play("partners", f"{FOUR_TILES}1 {last}\n{HANDS}", deal=2, capicua=25)
        assert played.game.scores == (points, 0) * 2

    def test_a_double_is_no_capicua(self):
        script = "1 6-6\n2 6-1\n3 6-2\n4 2-1 on 6-2\n1 1-1\n" + HANDS
        assert play("partners", script, deal=2, capicua=25).game.scores == (15, 0) * 2

    def test_pase_corrido_is_paid_when_the_same_player_lays_the_next_tile_and_never_on_a_block(self):
        script = "1 6-6\n2 6-1\n3 pass\n4 pass\n1 pass\n"
        assert play("partners", script + "2 pass", pase_corrido=25).game.scores == (0,) * 4
        played = play("partners", script + "2 1-1\n3 pass\n4 pass\n1 pass\n2 1-2", pase_corrido=25)
        assert [(bonus.seat, bonus.points) for bonus in played.of_kind("bonus")] == [(2, 25)] * 2

    def test_opening_pass(self):
        assert play("partners", "2 6-6\n3 pass\n4 pass", opening_pass=10).game.scores == (0, 10) * 2
        assert play("partners", "2 6-6\n3 6-1\n4 pass", opening_pass=10).game.scores == (0,) * 4

    def test_bonuses_are_off_by_default(self):
        assert play("partners", "1 6-6\n2 pass\n3 pass\n4 pass\n1 6-1").outcomes == []


class TestCuban:
    def test_going_out_takes_the_opponents_pips_and_needs_only_their_hands(self):
        played = play("cuban", f"{FOUR_TILES}1 3-9\n2 shows 9-9\n4 shows 1-0", deal=2)
        assert played.last_round == ((1, 3), (19, 0) * 2)

    @pytest.mark.parametrize(
        ("hands", "result"),
        [
            (("1-0", "2-0", "9-9", "3-0"), ((1, 3), (5, 0) * 2)),
            (("2-0", "4-0", "1-1", "3-0"), ((1, 3), (7, 0) * 2)),
            (("2-0", "1-1", "9-9", "3-0"), ((), (0,) * 4)),
        ],
        ids=["lightest single hand", "tie within a team", "tie across teams"],
    )
    def test_a_block(self, hands, result):
        assert play("cuban", block_with(*hands), deal=2).last_round == result


@pytest.mark.parametrize("seed", range(40))
def test_partners_allows_the_same_moves_as_the_dominoes_package(seed):
    random.seed(seed)  # The package deals from the global generator.
    theirs = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
    ours = Game.new(make_variant("partners")).play(theirs.starting_player + 1, "6-6").game

    def places(seat):
        hand = [Tile(*domino) for domino in theirs.hands[seat - 1]]
        return {(tile, place.play.contact.value) for tile in hand for place in ours.places(tile, seat)}

    def end(left):
        return theirs.board.left_end() if left else theirs.board.right_end()

    while theirs.result is None:
        seat = theirs.turn + 1
        while ours.turn != seat:
            assert places(ours.turn) == set()
            ours = ours.pass_turn(ours.turn).game
        assert places(seat) == {(Tile(*domino), end(left)) for domino, left in theirs.valid_moves}
        domino, left = random.choice(theirs.valid_moves)
        on = next(each for each in ours.layout.open_ends if each.value == end(left))
        ours, ruling, outcomes = ours.apply(Play(seat, (on.value, sum(domino) - on.value), Contact(on.tile)))
        assert (ruling.legal, outcomes) == (True, ())
        theirs.make_move(domino, left)

    if theirs.result.won:
        assert ours.round.ending.out == theirs.result.player + 1
    else:
        assert ours.proposal == Blocked()
