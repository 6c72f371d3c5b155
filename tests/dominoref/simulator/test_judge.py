from dataclasses import replace

import pytest

from dominoref.simulator.games import write_script
from dominoref.simulator.habits import Habits
from dominoref.simulator.judge import Fault, Marks, judge

SCRIPT = write_script("all-fives", 1, players=2, options={}, habits=Habits(foul_on_move=3))


def faultless():
    plays = [
        {"event": "play", "at": p.at + 1, "tile": str(p.tile), "reason": None}
        | {"seat": p.seat, "legal": p.legal, "points": p.points}
        for p in SCRIPT.placements
    ]
    rounds = [
        {"event": "round", "at": end.last_laid + 4, "winners": list(end.winners), "scores": list(end.scores)}
        for end in SCRIPT.rounds
    ]
    return plays, rounds


def faults(events):
    return [(failure.move, failure.fault) for failure in judge(SCRIPT, events).failures]


def test_a_faultless_referee_gets_full_marks():
    plays, rounds = faultless()
    marks = judge(SCRIPT, plays + rounds)
    assert (marks.percent_right, marks.false_fouls, marks.percent_rounds_right) == (100, 0, 100)


def test_a_silent_referee_gets_none():
    marks = judge(SCRIPT, [])
    assert (marks.percent_right, marks.percent_rounds_right) == (0, 0)


@pytest.mark.parametrize(
    ("move", "slip", "expected"),
    [
        (2, {"legal": False}, [Fault.FALSE_FOUL]),
        (3, {"legal": True}, [Fault.MISSED_FOUL]),
        (2, {"seat": None}, [Fault.WRONG_SEAT]),
        (2, {"points": 99}, [Fault.WRONG_POINTS]),
        (2, {"tile": "9-9"}, [Fault.MISSED, Fault.INVENTED]),
        (2, {"tile": "9-9", "legal": False}, [Fault.MISSED, Fault.FALSE_FOUL]),
    ],
)
def test_each_slip_is_named_with_its_move(move, slip, expected):
    plays, rounds = faultless()
    plays[move - 1] |= slip
    assert faults(plays + rounds) == [(move, fault) for fault in expected]


def test_a_placement_announced_twice_costs_a_mark():
    plays, rounds = faultless()
    marks = judge(SCRIPT, plays[:1] + plays + rounds)
    assert marks.percent_right < 100
    assert str(marks.failures[0]).startswith("all-fives seed 1 move 1 ")


def test_a_wrong_score_spoils_only_its_own_round():
    plays, rounds = faultless()
    for result in rounds:
        result["scores"][0] += 5
    assert len(rounds) > 1
    assert [fault for _, fault in faults(plays + rounds)] == [Fault.WRONG_ROUND]


def test_a_game_won_by_a_rounds_lead_is_not_put_down_to_the_round_before():
    first, second = SCRIPT.rounds[:2]
    script = replace(SCRIPT, rounds=(first, replace(second, last_laid=second.began)))
    _, (result, won, *_) = faultless()
    assert (
        judge(script, [result, won | {"event": "game", "at": second.began + 0.4}]).percent_rounds_right == 100
    )


def test_marks_add_up():
    plays, rounds = faultless()
    total = Marks() + judge(SCRIPT, plays + rounds) + judge(SCRIPT, [])
    assert (total.games, total.percent_right, total.percent_rounds_right) == (2, 50, 50)


def test_a_foul_may_be_called_once_its_tile_is_turned_round_but_not_twice():
    foul, mended = (replace(each, tile=SCRIPT.placements[2].tile) for each in SCRIPT.placements[2:4])
    script = replace(SCRIPT, placements=(foul, mended))
    plays, rounds = faultless()
    call, play = (each | {"tile": str(foul.tile), "at": mended.at + 1} for each in plays[2:4])
    assert judge(script, [call, play, *rounds]).listing == []
    assert judge(script, [call, call, *rounds]).false_fouls == 1
