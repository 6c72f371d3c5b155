import csv
import io
import json
from datetime import date

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.records.archive import Archive
from referee.records.dom import check_record, read_record
from referee.records.errors import InUseError, NotFoundError
from referee.records.history import PictureSettings
from referee.rules import Game
from referee.values import InputError
from tests.referee.live.tapping import lay, moves, new_table


def add(archive, players, day, variant="all-fives", actions="1 5-5\n"):
    tags = f'[Variant "{variant}"]\n[Players "{players}"]\n[Date "{day}"]\n[Target "10"]\n'
    return archive.import_record(tags + actions).id


def with_pictures(archive, count, size=10):
    with new_table(archive=archive) as table:
        for _ in range(count):
            table.apply(do.Adjust(seat=1, points=1))
            with table.writing() as writer:
                writer.attach_picture(writer.now.entry.id, b"J" * size)
        return table.game_id


def test_reading_an_empty_folder_makes_nothing(archive):
    assert (archive.games().total, archive.statistics(), archive.table_ids()) == (0, (), ())
    assert not archive.folder.exists()


def test_games_are_listed_by_player_variant_and_date(archive):
    first = add(archive, "Zoë, Ben", "2026-03-01")
    second = add(archive, "Ben, Cy", "2026.03.02", "block")
    third = add(archive, "Cy, ZOË", "2026-03-03")

    def listed(**search):
        return [game.id for game in archive.games(**search).games]

    assert listed() == [third, second, first]
    assert listed(player=" zoe\u0308 ") == [third, first]
    assert listed(variant="All Fives", player="Ben") == [first]
    assert listed(since=date(2026, 3, 2), until=date(2026, 3, 2)) == [second]
    assert (listed(limit=1, offset=1), archive.games(limit=1).total) == ([second], 3)
    assert listed(player="' OR 1 --") == listed(player="%") == listed(player="\0\ud800x") == []


@pytest.mark.parametrize("search", [{"limit": -1}, {"offset": 10**30}, {"player": "x" * 1000}])
def test_an_impossible_search_is_refused(archive, search):
    with pytest.raises(InputError):
        archive.games(**search)


def test_players_are_summed_up_over_their_games(archive):
    add(archive, "Ana, Ben", "2026-03-01")
    add(archive, "Ben, ana", "2026-03-02", actions="1 6-3\n2 1-2 on 6-3\n2 6-6 on 6-3\n")
    add(archive, "Ana, Ben", "2026-03-03", actions="1 1-2\n")
    ana, ben = archive.statistics()
    assert (ana.name, ana.games, ana.finished, ana.wins, ana.average_score) == ("Ana", 3, 2, 2, 12.5)
    assert (ana.plays, ana.scoring_moves, ana.fouls, ben.wins, ben.fouls) == (3, 2, 1, 0, 0)
    assert archive.statistics("block") == ()


def test_a_replay_has_each_steps_tiles_and_marks_fouls_and_corrections(archive):
    with new_table("block", archive=archive, deal=2) as table:
        lay(table, "6-6", "3-2", "6-4", "6-2")
        table.apply(do.Correct(move=3, tile="6-1"))
        table.apply(do.Shows(seat=2, tiles=("4-3",)))
        table.apply(do.NextRound())
        lay(table, "3-3")
    replay = archive.replay(table.game_id)
    lying = [(each.tile.id, each.first_step, each.last_step, each.tile.foul) for each in replay.tiles]
    assert lying == [(1, 0, 4, False), (2, 1, 1, True), (3, 2, 4, False), (4, 3, 4, False), (7, 6, 6, False)]
    assert [step.move.id for step in replay.steps if step.move.corrected] == [3]
    assert replay.steps[4].move.round_result.scores == replay.game.scores == (7, 0)


def test_a_replay_never_asks_todays_rules(archive, monkeypatch):
    game = add(archive, "Ana, Ben", "2026-03-01")
    monkeypatch.delattr(Game, "apply")
    replay = archive.replay(game, "es")
    assert (replay.result.winners, replay.steps[0].move.points) == ((1,), 10)


def test_awkward_names_stay_text_in_every_export(archive):
    names = ("=SUM(A1)", 'Ana, "la jefa"', "<b>Zoë</b>", "@x\\")
    with new_table(players=names, archive=archive) as table:
        lay(table, "5-5", "5-2", "5-3", "5-4")
    assert read_record(archive.export(table.game_id, "dom")).players == names
    assert json.loads(archive.export(table.game_id, "json"))["setup"]["players"] == list(names)
    rows = list(csv.DictReader(io.StringIO(archive.export(table.game_id, "csv").removeprefix("\ufeff"))))
    assert [row["player"] for row in rows] == ["'=SUM(A1)", 'Ana, "la jefa"', "<b>Zoë</b>", "'@x\\"]
    assert (rows[0]["tile"], rows[0]["score 1"]) == ("[5-5]", "10")
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())


def test_a_record_that_cannot_be_played_names_its_line_and_stores_nothing(archive):
    with pytest.raises(InputError, match=r"club\.dom, line 4"):
        archive.import_record('[Variant "block"]\n1 6-4\n2 6-1\n1 4-1\n', "club.dom")
    assert archive.games().total == 0


def test_the_oldest_pictures_go_when_the_cap_is_reached(archive):
    archive.set_pictures(PictureSettings(cap_megabytes=1))
    game = with_pictures(archive, 4, size=400_000)
    assert [step.picture for step in archive.replay(game).steps] == [None, None, 3, 4]
    assert (archive.storage().picture_bytes, len(archive.picture(game, 4))) == (800_000, 400_000)
    for gone in (1, 10**30):
        with pytest.raises(NotFoundError):
            archive.picture(game, gone)


def test_pictures_can_be_turned_off_for_good(archive):
    archive.set_pictures(PictureSettings(keep=False))
    assert archive.pictures(with_pictures(archive, 1)) == {}
    with Archive(archive.folder) as later:
        assert not Table(later).keeps_pictures


def test_a_deleted_game_leaves_no_trace_of_its_pictures_on_the_disk(archive):
    kept = add(archive, "Ana, Ben", "2026-03-01")
    archive.database.shrink()
    size_before = archive.database.path.stat().st_size
    game = with_pictures(archive, 3, size=100_000)
    archive.delete(game)
    assert ([each.id for each in archive.games().games], archive.storage().picture_count) == ([kept], 0)
    assert not any(b"JJJJJJJJ" in file.read_bytes() for file in archive.folder.glob("games.*"))
    assert archive.database.path.stat().st_size <= size_before
    with pytest.raises(NotFoundError):
        archive.replay(game)


def test_a_game_cannot_be_deleted_while_a_table_plays_it(archive):
    with new_table(archive=archive, id="1") as table, pytest.raises(InUseError, match="table 1"):
        archive.delete(table.game_id)
    archive.delete(table.game_id)
    with Table(archive, "1") as later:
        assert later.view().game is None


def test_a_new_game_abandons_the_one_under_way(archive):
    with new_table(archive=archive) as table:
        lay(table, "5-5")
        table.apply(do.SameAgain())
    assert [game.state for game in archive.games().games] == ["playing", "abandoned"]


def test_a_table_remembers_its_name_seats_and_commands(archive):
    tap = do.Play(id="tap-1", tile="5-5")
    with Table(archive, "2", "Window") as table:
        table.apply(do.NewGame(variant="block"))
        table.apply(do.PlaceSeats(points=((0, 0), (1, 1))))
        table.apply(tap)
    with Table(archive, "2") as table:
        table.apply(tap)
        assert (table.view().name, table.state.seats) == ("Window", ((0, 0), (1, 1)))
        assert (len(moves(table)), table.view().call) == (1, None)
    assert archive.table_ids() == ("2",)
    archive.forget_table("2")
    assert (archive.table_ids(), archive.games().total) == ((), 1)


def results(record):
    return [(each.kind, each.winners) for step in check_record(read_record(record)) for each in step.outcomes]


@pytest.mark.parametrize(
    ("last_tap", "state", "checked"),
    [
        (do.Reveal(), "playing", []),
        (do.Confirm(), "playing", [("round", ())]),
        (do.EndGame(), "finished", [("game", (1,))]),
        (do.EndGame(abandon=True), "abandoned", []),
    ],
)
def test_a_game_left_at_a_proposed_block_exports_and_imports_as_it_stood(archive, last_tap, state, checked):
    with new_table("fives-and-threes", archive=archive) as table:
        lay(table, "6-6")
        for tap in (do.Pass(), do.Pass(), last_tap):
            table.apply(tap)
        record, played = archive.export(table.game_id), table.state.sheet.summary
    copy = archive.import_record(record)
    assert results(record) == checked
    assert (copy.state, copy.winners, copy.moves) == (state, played.winners, played.moves)
    assert archive.export(copy.id) == record


def test_the_block_that_a_records_end_implies_is_stored_as_a_move(archive):
    game = add(archive, "Ana, Ben", "2026-03-31", "fives-and-threes", "1 6-6\n2 pass\n1 pass\n")
    assert archive.scoresheet(game).now.game.phase == "round-over"
    assert results(archive.export(game)) == [("round", ())]
