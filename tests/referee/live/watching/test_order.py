"""Plays that come into view later than the next one."""

import pytest

from dominoref.cli.commentary import commentary
from referee.live.table import Table
from referee.records.archive import Archive
from tests.referee.live.watching.evening import BOTTOM_EDGE, LEFT, LEFT_EDGE, RIGHT_EDGE, TOP_EDGE, Evening

FOUR = (BOTTOM_EDGE, LEFT_EDGE, TOP_EDGE, RIGHT_EDGE)


def log(table):
    return [f"{e.ruling.seat} {e.ruling.tile or e.ruling.kind}" for e in table.now.entries() if e.counts]


def overtaken(table, glimpsed=-0.8):
    """Seat 3's 6-5 lies under seat 4's arm until seat 4's 1-4 has been ruled on."""
    table.play_line("6-2 2-1", arms=FOUR).put("1-4", 4, arm=RIGHT_EDGE).look()
    return table.put("6-5", -1, LEFT, arm=TOP_EDGE, since=table.lying[4][0].since + glimpsed).look()


@pytest.mark.parametrize("glimpsed", [-0.8, 0.8])
def test_a_tile_that_the_next_arm_hid_takes_its_own_turn(glimpsed):
    table = Evening("all-fives", 4)
    assert overtaken(table, glimpsed)[-1] == "correct 6-5"
    assert log(table.table.state) == ["1 6-2", "2 2-1", "3 6-5", "4 4-1"]
    assert table.game.scores == (0, 0, 0, 0), "6 + 4 was never the count"


def test_a_tile_that_came_well_after_stays_after():
    table = Evening("all-fives", 4)
    overtaken(table, glimpsed=2.5)
    assert [line for line in log(table.table.state) if "-" in line][2:] == ["4 4-1", "3 6-5"]


def test_the_new_order_is_stored(tmp_path):
    with Archive(tmp_path) as archive, Table(archive, "a") as first:
        overtaken(Evening("all-fives", 4, table=first))
    with Archive(tmp_path) as archive, Table(archive, "a") as again:
        assert log(again.state) == ["1 6-2", "2 2-1", "3 6-5", "4 4-1"]


def test_a_lead_that_was_overlooked_is_put_first_once_the_turns_show_it():
    table = Evening("draw", 3)
    table.look(3)
    table.put("1-0", 0, LEFT, arm=(0, 100)).look()
    table.put("0-0", -2, LEFT).look()
    table.put("1-3", 1, arm=(1600, 100)).look()
    assert log(table.table.state) == ["1 0-0", "2 1-0", "3 3-1"]


def test_a_tile_laid_while_the_camera_was_away_is_never_put_before_one_that_it_saw():
    table = Evening("draw", 4).play_line("6-2", arms=FOUR)
    table.put("2-1", 2, arm=TOP_EDGE).look()
    table.put("6-5", -1, LEFT).look(20)
    assert [line[2:] for line in log(table.table.state) if "-" in line] == ["6-2", "2-1", "6-5"]


def test_the_commentary_corrects_each_play_that_a_change_scores_anew():
    seen, table = [], Evening("all-fives", 4)
    table.watcher.see = seen.append
    for name, place, arm in zip(("6-2", "2-1", "1-4"), (0, 2, 4), (*FOUR[:2], RIGHT_EDGE), strict=True):
        table.put(name, place, arm=arm).look()
    table.put("6-5", -1, LEFT, arm=TOP_EDGE, since=table.lying[4][0].since - 0.8).look()
    events = [event for _, said in commentary(table.table, seen) for event in said]
    assert [(e["event"], e["points"]) for e in events if e.get("tile") == "4-1"] == [
        ("play", 10),
        ("correct", 0),
    ]


def test_a_game_whose_lead_was_found_second_can_still_give_way_to_another():
    table = Evening()
    table.put("4-1", 2, arm=TOP_EDGE).look()
    table.put("6-4", 0, arm=BOTTOM_EDGE, since=0.2).look()
    assert [str(each.tile) for each in table.game.layout.tiles] == ["6-4", "4-1"]
    assert table.put("3-3", 7j, arm=TOP_EDGE).put("3-2", 2 + 7j, arm=TOP_EDGE).look() == []


def test_the_commentary_tells_of_a_play_that_a_change_makes_a_foul():
    seen, table = [], Evening()
    table.watcher.see = seen.append
    table.put("6-5", 0, arm=BOTTOM_EDGE).look()
    table.put("5-3", 2, arm=TOP_EDGE, views=2).look()
    table.reread(2, "5-4", views=7).put("4-3", 4, arm=BOTTOM_EDGE).look()
    table.change(2, views=0).put("3-4", 4, arm=BOTTOM_EDGE).look()
    events = [event for _, said in commentary(table.table, seen) for event in said]
    assert [(e["event"], e.get("reason")) for e in events if e.get("tile") == "4-3"] == [
        ("play", None),
        ("correct", "wrong-way-round"),
        ("take-back", None),
        ("play", None),
    ]
