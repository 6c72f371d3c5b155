from dataclasses import replace

import pytest

from referee.tournaments import rounds
from referee.tournaments.present import tournament_view
from referee.tournaments.results import Played
from tests.referee.tournaments.playing import Evening


def round_robin(results, entrants=4, **conditions):
    """`results` gives the points of each two entrants, the lower number's first."""
    evening = Evening("round-robin", entrants, **conditions).without_lots()
    while evening.goes_on:
        for match in evening.pair().matches:
            one, other = match.entrants
            evening.finish(match, *(results[one, other] if one < other else results[other, one][::-1]))
    return evening


def figures(evening):
    return {
        each.entrant.number: (each.won, each.efectividad, each.points_for, each.points_against)
        for each in evening.ranked
    }


@pytest.mark.parametrize(("cap", "efectividad"), [(True, 40), (False, 52)])
def test_efectividad_caps_each_score_at_the_target(cap, efectividad):
    evening = round_robin({(1, 2): (112, 60)}, 2, cap=cap)
    assert figures(evening) == {1: (1, efectividad, 112, 60), 2: (0, -efectividad, 60, 112)}


# 1 and 2 win twice, and 2 won the game between them. So it is with 3 and 4, who win once.
LEVEL = {
    (1, 2): (50, 100),
    (1, 3): (100, 50),
    (1, 4): (100, 50),
    (2, 3): (100, 50),
    (2, 4): (50, 100),
    (3, 4): (100, 50),
}


@pytest.mark.parametrize(
    ("changes", "conditions", "first", "by"),
    [
        ({(1, 3): (100, 49)}, {}, 1, "efectividad"),
        ({(1, 3): (101, 50)}, {}, 1, "points-for"),
        ({}, {}, 2, "head-to-head"),
        ({(1, 3): (100, 0)}, {"head_to_head_first": True}, 2, "head-to-head"),
    ],
)
def test_the_tie_breaks_come_in_order(changes, conditions, first, by):
    top, second, *_ = round_robin(LEVEL | changes, **conditions).ranked
    assert (top.entrant.number, top.ahead_by, second.ahead_by) == (first, by, "wins")


def test_three_who_beat_each_other_alike_go_by_lot():
    evening = round_robin({(1, 2): (100, 50), (2, 3): (100, 50), (1, 3): (50, 100)}, 3)
    assert [each.ahead_by for each in evening.ranked] == ["lot", "lot", None]


@pytest.mark.parametrize(
    ("absent", "first", "second"),
    [((1,), (1, 50, 50, 0), (0, -50, 0, 50)), ((0, 1), (0, -50, 0, 50), (0, -50, 0, 50))],
)
def test_a_bye_and_a_forfeit_are_half_the_target_to_nothing(absent, first, second):
    evening = Evening("swiss", 3).without_lots()
    (match,) = evening.pair().matches
    evening.tournament = rounds.with_match(evening.tournament, match, replace(match, absent=absent))
    assert figures(evening) == {1: first, 2: second, 3: (1, 50, 50, 0)}


def test_a_forfeit_by_penalty_is_the_same_and_penalties_are_listed_by_player():
    evening = Evening("swiss", 2).without_lots()
    (match,) = evening.pair().matches
    evening.games[match.game] = Played(
        "finished", (90, 5, 90, 5), (2, 4), penalties=(0, 0, 2, 1), forfeited_by=3
    )
    assert figures(evening) == {2: (1, 50, 50, 0), 1: (0, -50, 0, 50)}
    penalties = tournament_view(evening.tournament, evening.games, "en").penalties
    assert [(each.player, each.penalties) for each in penalties] == [("B1", 2), ("B2", 1)]


def test_each_rotating_player_gets_the_pairs_result():
    evening = Evening("swiss", 4, "rotating").without_lots()
    evening.finish(evening.pair().matches[0], 30, 104)
    assert figures(evening) == {
        2: (1, 70, 104, 30),
        4: (1, 70, 104, 30),
        1: (0, -70, 30, 104),
        3: (0, -70, 30, 104),
    }


def test_where_the_lowest_score_wins_the_opponents_points_are_ones_own():
    evening = Evening("swiss", 2, "singles", variant="mexican-train", options={}).without_lots()
    evening.finish(evening.pair().matches[0], 120, 300)
    assert figures(evening)[1] == (1, 180, 300, 120)


@pytest.mark.parametrize("game", [Played("finished", (5, 5), ()), Played("abandoned", (90, 0), ())])
def test_a_level_or_abandoned_game_decides_nothing(game):
    evening = Evening("swiss", 2)
    evening.games[evening.pair().matches[0].game] = game
    assert tournament_view(evening.tournament, evening.games, "en").stage == "playing"
