import pytest

from referee.rules import Phase
from tests.referee.rules.scripts import play

CENTRE = "start 9-9\n1 9-1\n2 9-2\n1 9-3\n2 9-4\n"
# The 1-1 has only one tile left for its toes.
FEW_ONES = "9-9 9-1 9-2 9-3 9-4 1-1 1-5 2-6 3-6 4-6 5-6 6-6 7-6 8-6 7-7"


def foot(script, players=2, **options):
    return play("chicken-foot", script, players, **options)


@pytest.mark.parametrize(
    ("set_name", "players", "each"), [("double-nine", 7, 7), ("double-nine", 8, 6), ("double-six", 5, 5)]
)
def test_seven_each_or_as_many_as_the_set_allows(set_name, players, each):
    assert foot("", players, set=set_name).game.held == (each,) * players


def test_a_deal_of_every_tile_shrinks_if_the_engine_was_kept_out():
    assert foot("1 6-6", 4, set="double-six").game.held == (6, 7, 7, 7)
    game = foot("start 6-6", 4, set="double-six").game
    assert (game.held, game.stock) == ((6,) * 4, 3)


def test_after_a_double_from_a_hand_the_next_seat_plays_on():
    foot("1 9-9\n1 9-1  # foul out-of-turn\n2 9-1")


def test_the_centre_may_take_six():
    foot(
        f"{CENTRE}1 1-5  # foul double-open\n1 9-5\n2 9-6\n1 9-7 on 9-9  # foul end-covered\n1 1-7",
        centre_arms=6,
    )


def test_each_toe_is_then_an_open_end():
    game = foot(f"{CENTRE}1 1-1\n2 1-5\n1 2-5  # foul double-open\n1 1-6\n2 1-7").game
    assert sorted(end.value for end in game.layout.open_ends) == [2, 3, 4, 5, 6, 7]


def test_a_foot_counts_as_filled_once_every_tile_of_its_number_is_down():
    foot(f"{CENTRE}1 1-1\n2 2-6  # foul double-open\n2 1-5\n1 2-6", tiles=FEW_ONES, deal=6)


def test_or_it_ends_the_round():
    script = f"{CENTRE}1 1-1\n2 1-5\n1 2-6  # foul round-over"
    assert foot(script, tiles=FEW_ONES, deal=6, short_foot="blocks").game.awaited_hands == (1, 2)


def test_a_double_may_be_the_last_tile_and_the_double_blank_costs_fifty():
    assert foot(f"{CENTRE}1 1-1\n2 shows 0-0", deal=3).last_round == ((1,), (0, 50))


def test_a_draw_may_be_played_and_with_the_stock_empty_a_seat_passes():
    assert foot(f"{CENTRE}1 draw\n1 1-5").accused == []
    foot(f"{CENTRE}1 draw  # foul empty-stock\n1 pass", deal=27)


def test_a_false_pass_at_a_foot_is_judged_by_its_number_alone():
    script = f"{CENTRE}1 1-1\n2 draw\n2 pass\n1 1-5\n2 draw\n2 1-6\n1 1-7\n2 2-8\n1 3-5 on 9-3\n2 4-8 on 9-4"
    assert foot(script).accused == []


def test_a_target_ends_the_game_with_the_round_and_the_lowest_still_wins():
    script = f"{CENTRE}1 1-1\n2 shows 0-0"
    assert foot(script, deal=3, target=50).game.winners == (1,)
    assert foot(script, deal=3, target=51).game.phase is Phase.ROUND_OVER
