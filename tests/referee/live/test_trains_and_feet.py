from math import dist

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.live.view import OpenDouble, TrainView
from referee.records.archive import Archive
from tests.referee.live.large_rounds import play_full_round
from tests.referee.live.tapping import moves, new_table
from tests.referee.records.overlap import assert_no_overlap


def tap(table, tile, train=None, seat=None):
    places = [each for each in table.places(tile, seat) if train in (None, each.train)]
    table.apply(do.Play(tile=tile, seat=seat, place=places[0].place))


@pytest.fixture
def table():
    """Ana and Ben have had their first turns, and Ben had to pass."""
    table = new_table("mexican-train")
    table.apply(do.Play(tile="12-12", from_stock=True))
    tap(table, "12-5")
    tap(table, "5-7")
    for command in (do.Draw(seat=2), do.Pass()):
        table.apply(command)
    return table


def test_only_the_rounds_engine_is_offered_as_its_first_tile():
    assert new_table("chicken-foot", **{"first-engine": 7}).view().game.engines == ("7-7",)


def test_each_train_shows_its_tip_and_state(table):
    assert table.view().game.trains == (
        TrainView(1, tip=7, tiles=2, open=False, double=False),
        TrainView(2, tip=12, tiles=0, open=True, double=False),
        TrainView("mexican", tip=12, tiles=0, open=True, double=False),
    )
    assert table.view().call.sentence == "Ben passes. Ben's train is open."


def test_a_tile_for_the_engine_has_a_place_for_each_train_that_it_could_start(table):
    places = table.places("12-3")
    assert [(each.train, each.legal) for each in places] == [(2, True), ("mexican", True), (1, False)]
    assert len({each.centres for each in places}) == 3


def test_one_correction_moves_a_start_to_another_train_with_the_tiles_on_it(table):
    tap(table, "12-3", "mexican")
    start = table.view().game.verdict.id
    tap(table, "3-4", "mexican")
    (other,) = [each.place for each in table.places("12-3", move=start) if each.train == 2]
    table.apply(do.Correct(move=start, tile="12-3", place=other))
    assert [(each.tiles, each.open) for each in table.view().game.trains] == [
        (2, False),
        (2, False),
        (0, True),
    ]


def test_an_open_double_is_shown_and_is_the_only_end_that_anybody_may_use(table):
    tap(table, "7-7")
    game = table.view().game
    assert game.open_double == OpenDouble(7, 1, 1)
    assert [(end.value, end.seats) for end in game.open_ends] == [(7, (1, 2)), (12, ()), (12, ())]
    assert table.view().call.sentence.endswith("A double: play again, and cover it.")
    table.apply(do.Draw())
    assert not table.view().game.can_draw


def test_a_matador_is_offered_either_way_round():
    table = new_table("matador")
    for tile in ("6-6", "1-3"):
        tap(table, tile)
    assert sum(each.legal for each in table.places("5-2")) == 4
    assert (table.view().game.fit_anywhere, moves(table)[-1]) == (("0-0", "4-3", "5-2", "6-1"), (2, "3-1", 0))


def test_the_score_sheet_has_a_line_for_each_round():
    table = new_table("chicken-foot", deal=1)
    for engine, hand in (("9-9", "0-0"), ("8-8", "5-4")):
        table.apply(do.Play(tile=engine, seat=1))
        table.apply(do.Shows(seat=2, tiles=(hand,)))
        table.apply(do.NextRound())
    game = table.view().game
    assert [(line.round, line.points) for line in game.score_sheet] == [(1, (0, 50)), (2, (0, 9))]
    assert (game.setup.lowest_wins, game.setup.rounds) == (True, 10)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("mexican-train", {}),
        ("mexican-train", {"set": "double-fifteen"}),
        ("chicken-foot", {}),
        ("chicken-foot", {"set": "double-fifteen", "centre-arms": 6}),
    ],
    ids=str,
)
def test_a_full_table_is_drawn_without_overlap_and_replays_the_same(name, options, tmp_path):
    with Archive(tmp_path) as archive, Table(archive) as table:
        play_full_round(table, name, ["A", "B", "C", "D"], **options)
        game = table.view().game
        tiles = {tile.id: tile for tile in game.drawing.tiles}
        assert len(tiles) > 4 * len(game.unplayed)
        assert_no_overlap(tile.centres for tile in tiles.values())
        for entry in table.state.now.laid[1:]:
            tile, joined = tiles[entry.id], tiles[entry.join.on]
            assert tile.link or min(dist(tile.centres[0], half) for half in joined.centres) < 1.5
        assert tuple(each.tile for each in archive.replay(game.id).tiles) == game.drawing.tiles


def test_with_untold_draws_the_stock_shrinks_as_the_set_goes_down():
    table = new_table("mexican-train")
    play_full_round(table, "mexican-train", ["Ana", "Ben"])
    game = table.view().game
    assert game.stock == len(game.unplayed) < 15
