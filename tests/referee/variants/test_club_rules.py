import pytest

from referee.messages import say
from referee.rules import Phase
from referee.variants import make_variant
from tests.referee.rules.scripts import play

FOUR_TILES = "1 6-6\n2 6-1\n3 1-2\n4 2-3\n"
HANDS = "2 shows 5-5\n3 shows 4-0\n4 shows 1-0\n"
TIE = FOUR_TILES + "1 shows 5-0\n2 shows 4-0\n3 shows 3-0\n4 shows 3-1\n"
LONE_TIE = FOUR_TILES + "1 shows 4-0\n2 shows 5-5\n3 shows 4-4\n4 shows 3-1\n"


def club(script, variant="partners", players=None, **options):
    return play(variant, script, players, **{"deal": 2} | options)


def wins(*seats):
    """A round for each, won by going out. Every tile is dealt, so 6-6 may be insisted on."""
    return "round\n".join(f"{seat} 6-6\n{seat} out\n" for seat in seats)


def untold(script, variant="partners", players=None, **options):
    return play(variant, script, players, draws="untold", **options)


def bonuses(played):
    return [(bonus.seat, bonus.points) for bonus in played.of_kind("bonus")]


PRESETS = ("dominican", "puerto-rican", "cuban", "jamaican", "venezuelan", "federation")


@pytest.mark.parametrize(
    ("option", "values"),
    {
        "target": [200, 500, 100, 6, 100, 200],
        "scoring": ["pips", "pips", "pips", "six-love", "pips", "pips"],
        "count": ["all", "all", "opponents", "all", "opponents", "all"],
        "first-lead": ["double-six", "double-six", "any", "double-six", "double-six", "any"],
        "next-lead": ["winner", "winner", "winning-team", "winning-team", "rotate", "rotate"],
        "block": ["blocker-vs-next", "lighter-team", *["lightest-hand"] * 2, *["lighter-team"] * 2],
        "tie": ["leader", "nothing", "nothing", "carry", "nothing", "nothing"],
        "capicua": [25, 100, 0, 0, 0, 0],
        "chuchazo": [0, 100, 0, 0, 0, 0],
        "pase-corrido": [25, 0, 0, 0, 0, 0],
        "opening-pass": [25, 0, 0, 0, 0, 0],
        "opening-pass-void": [True] * 6,
        "round-bonuses": [[], ["100", "75", "50", "25"], [], [], [], []],
        "time-limit": [*[None] * 5, 60],
        "direction": [*["anticlockwise"] * 2, "clockwise", *["anticlockwise"] * 3],
    }.items(),
)
def test_the_presets(option, values):
    assert [make_variant(name).options()[option] for name in PRESETS] == values


class TestLeads:
    def test_any_tile_opens_where_the_lead_is_drawn_for(self):
        play("federation", "3 2-1")
        play("venezuelan", "3 2-1  # foul wrong-lead")

    def test_rotate_passes_the_lead_on_whoever_won_and_binds(self):
        script = "2 6-6\n3 6-1\n3 out\nround\n2 5-4  # foul out-of-turn\n3 5-4\n4 out\nround\n4 1-0"
        untold(script, "federation", target=1000)

    def test_another_leader_than_the_winner_is_accepted_with_a_remark(self):
        script = f"{FOUR_TILES}1 3-4\n{HANDS}round\n"
        assert club(script + "3 5-5").said == "Player 3 plays 5-5. The lead belonged to Player 1."
        assert club(script + "3 5-5", next_lead="winning-team").said == "Player 3 plays 5-5."

    def test_after_a_tie_the_same_seat_leads_or_the_double_six(self):
        assert say(club(TIE + "round").game.lead_rule) == "Player 1 leads again, since nobody won."
        dealt = "6-6 6-1 2-1 3-2 5-0 4-0 3-0 3-1"
        club(TIE + "round\n1 5-0  # foul wrong-lead\n3 6-6", tie_lead="double-six", tiles=dealt)


class TestBlocks:
    @pytest.mark.parametrize(
        ("tie", "result"),
        [("nothing", ((), (0,) * 4)), ("blocker", ((2, 4), (0, 16) * 2)), ("leader", ((1, 3), (16, 0) * 2))],
    )
    def test_a_tie(self, tie, result):
        assert club(TIE, tie=tie).last_round == result

    def test_a_dominican_tie_between_the_two_hands_goes_to_the_leader_with_every_pip(self):
        assert club(LONE_TIE, "dominican").last_round == ((1, 3), (26, 0) * 2)

    def test_each_carry_adds_one(self):
        played = club(f"{LONE_TIE}round\n{LONE_TIE}round\n{FOUR_TILES}1 3-4", "jamaican")
        assert played.game.scores == (3, 0, 3, 0)


class TestGoingOut:
    EQUAL_ENDS = "1 6-6\n2 6-1\n3 6-2\n4 2-1 on 6-2\n"
    BLANK_ENDS = "1 6-6\n2 6-0\n3 6-2\n4 2-0 on 6-2\n1 0-0\n"

    @pytest.mark.parametrize(
        ("last", "options", "points"),
        [
            ("1-3", {}, 40),
            ("1-3", {"capicua_ends": "different"}, 15),
            ("1-1", {}, 15),
            ("1-1", {"capicua_doubles": "yes"}, 40),
            ("1-3", {"capicua": "double"}, 30),
            ("1-3", {"capicua": "double", "scoring": "tens"}, 3),
        ],
    )
    def test_capicua(self, last, options, points):
        assert (
            club(f"{self.EQUAL_ENDS}1 {last}\n{HANDS}", **{"capicua": 25} | options).game.scores[0] == points
        )

    def test_a_chuchazo_never_adds_to_a_capicua(self):
        assert club(self.BLANK_ENDS + HANDS, chuchazo=100).game.scores[0] == 115
        assert (
            club(self.BLANK_ENDS + HANDS, chuchazo=100, capicua=100, capicua_doubles="yes").game.scores[0]
            == 115
        )

    def test_blocking_with_the_double_blank_is_none(self):
        hands = "1 shows 1-1\n2 shows 5-5 5-4\n3 shows 4-0 2-1\n4 shows 1-0 4-4"
        assert club(self.BLANK_ENDS + hands, deal=3, chuchazo=100).game.scores[0] == 37

    @pytest.mark.parametrize(("spare", "points"), [("5-5", 2), ("5-3", 1)])
    def test_the_key_is_the_only_tile_left_for_either_end(self, spare, points):
        tiles = f"6-6 6-1 2-1 3-2 6-3 4-0 1-0 {spare}"
        assert club(f"{FOUR_TILES}1 6-3", "jamaican", key=1, tiles=tiles).game.scores[0] == points

    def test_round_bonuses_go_to_the_winners_and_a_tied_rounds_is_lost(self):
        won = f"{FOUR_TILES}1 3-4\n{HANDS}round\n"
        played = club(f"{won}{TIE}round\n{LONE_TIE}round\n{won}{won}", "puerto-rican")
        assert [result.points for result in played.of_kind("round")] == [115, 0, 76, 40, 15]


class TestPassBonuses:
    def test_a_void_opening_pass_is_paid_only_when_the_partner_follows(self):
        assert bonuses(play("dominican", "1 6-6\n2 pass")) == []
        assert bonuses(play("dominican", "1 6-6\n2 pass\n3 6-1")) == [(1, 25)]
        assert bonuses(play("dominican", "1 6-6\n2 pass\n3 pass\n4 6-1")) == []
        assert bonuses(play("dominican", "1 6-6\n2 pass\n3 pass\n4 pass\n1 6-1")) == [(1, 25)]

    @pytest.mark.parametrize(("lead", "points"), [("5-5", 25), ("5-4", 50)])
    def test_a_lead_that_is_no_double_may_be_worth_more(self, lead, points):
        assert bonuses(play("cuban", f"1 {lead}\n2 pass\n3 5-1", opening_pass=25, opening_pass_mixed=50)) == [
            (1, points)
        ]

    @pytest.mark.parametrize(("score", "paid"), [(174, [(1, 25)]), (175, [])])
    def test_one_that_would_reach_the_target_may_be_withheld(self, score, paid):
        assert bonuses(play("dominican", f"adjust 1 {score}\n1 6-6\n2 pass\n3 6-1", bonus_wins="no")) == paid

    def test_a_sure_skip_earns_them_where_every_tile_was_dealt(self):
        assert bonuses(untold("1 6-6\n2 skip\n3 6-1\n4 skip\n1 pass\n2 skip\n3 1-2", "dominican")) == [
            (1, 25),
            (3, 25),
        ]
        assert bonuses(untold("1 6-6\n2 skip unsure\n3 6-1", "dominican")) == []
        assert bonuses(untold("1 6-6\n2 skip\n3 6-1", "cuban", opening_pass=25)) == []


class TestWhatARoundIsWorth:
    @pytest.mark.parametrize(
        ("hand", "up", "nearest"), [("2-0", 1, 1), ("5-4", 1, 1), ("9-4", 2, 1), ("9-5", 2, 2)]
    )
    def test_tens(self, hand, up, nearest):
        script = f"{FOUR_TILES}1 3-4\n2 shows {hand}\n4 shows 1-0"
        scores = [
            club(script, "cuban", scoring="tens", tens=tens).game.scores[0] for tens in ("up", "nearest")
        ]
        assert scores == [up, nearest]

    def test_six_in_a_row_win_and_no_hand_is_shown(self):
        assert untold(wins(1, 3, 1, 1, 1), "jamaican").game.phase is Phase.ROUND_OVER
        assert untold(wins(1, 3, 1, 1, 1, 3), scoring="six-love").game.winners == (1, 3)

    def test_a_win_by_the_side_on_love_sends_both_back_and_six_six_leads(self):
        played = untold(wins(1, 1, 2) + "round\n2 5-5  # foul wrong-lead", "jamaican")
        assert played.last_round == ((2, 4), (0,) * 4)

    @pytest.mark.parametrize(("seats", "points"), [((1, 2, 2), 2), ((1, 1, 2, 2), 1)])
    def test_one_all_plays_for_two(self, seats, points):
        assert untold(wins(*seats), "jamaican", one_all="yes").game.scores == (0, points) * 2

    def test_rounds_never_go_back(self):
        assert untold(wins(1, 2, 2), "jamaican", scoring="rounds", target=2).last_round == (
            (2, 4),
            (1, 2) * 2,
        )


class TestCutThroat:
    def test_the_deal_and_three_players_leave_out_the_double_blank(self):
        games = [play("jamaican", "", players, teams="no").game for players in (2, 3, 4)]
        assert [game.held[0] for game in games] == [14, 9, 7]
        play("jamaican", "1 5-5  # foul wrong-lead\n1 6-6\n2 6-0\n3 0-0  # foul not-in-set", 3, teams="no")

    def test_scores_go_back_once_everybody_has_won(self):
        assert untold(wins(1, 2, 1), "jamaican", 3, teams="no").game.scores == (2, 1, 0)
        assert untold(wins(1, 2, 1, 3), "jamaican", 3, teams="no").game.scores == (0, 0, 0)
        assert untold(wins(2, *[1] * 6), "jamaican", 3, teams="no").game.winners == (1,)

    def test_the_winner_leads(self):
        game = untold(wins(2) + "round", "jamaican", 3, teams="no").game
        assert say(game.lead_rule) == "Player 2 won the last round, and leads."


class TestTime:
    def test_the_round_is_played_out_and_the_higher_score_wins(self):
        script = f"adjust 2 20\n{FOUR_TILES}time\n1 3-4\n"
        assert club(script).game.winners is None
        assert club(script + HANDS).game.winners == (2, 4)

    def test_level_scores_get_another_round(self):
        script = f"adjust 2 15\n{FOUR_TILES}time\n1 3-4\n{HANDS}"
        assert club(script).game.phase is Phase.ROUND_OVER
        assert club(f"{script}round\n{FOUR_TILES}1 3-4\n{HANDS}").game.winners == (1, 3)

    def test_between_rounds_or_with_stop_it_ends_on_the_spot(self):
        assert club(f"{FOUR_TILES}1 3-4\n{HANDS}time").game.winners == (1, 3)
        assert club("adjust 2 5\n1 6-6\ntime\n2 6-1  # foul game-over", time_up="stop").game.winners == (2, 4)


class TestPenalties:
    @pytest.mark.parametrize(
        ("option", "offence"),
        [
            ("wrong_tile_penalty", "2 5-1 on 6-6  # foul no-match"),
            ("out_of_turn_penalty", "4 6-1  # foul out-of-turn"),
            ("false_pass_penalty", "2 pass\n3 6-1\n4 1-2\n1 2-3\n2 6-4"),
        ],
    )
    def test_each_gives_points_or_the_game_to_the_opponents(self, option, offence):
        script = f"1 6-6\n{offence}"
        assert play("partners", script).game.scores == (0,) * 4
        game = play("partners", script, **{option: 30}).game
        assert (game.scores, game.phase) == ((30, 0, 30, 0), Phase.PLAYING)
        assert play("partners", script, **{option: "game"}).game.winners == (1, 3)
        played = play("partners", script, penalty_ends_round="yes", **{option: 30})
        assert played.last_round == ((1, 3), (30, 0, 30, 0))

    def test_a_tile_that_only_lies_the_wrong_way_round_or_is_waived_costs_nothing(self):
        script = "1 6-6\n2 1-6 on 6-6  # foul wrong-way-round\n2 5-1 on 6-6 waived  # foul no-match"
        assert play("partners", script, wrong_tile_penalty=30).outcomes == []

    def test_without_teams_every_opponent_gets_them(self):
        played = play("jamaican", "1 6-6\n3 6-1  # foul out-of-turn", 3, teams="no", out_of_turn_penalty=1)
        assert played.game.scores == (1, 1, 0)
