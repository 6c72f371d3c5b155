"""Records as people write them: dates, slips of the pen, results from paper, and the same game twice."""

from datetime import date

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.values import InputError
from tests.referee.live.tapping import lay

HEAD = '[Variant "all-fives"]\n[Players "Ana, Ben"]\n[Target "20"]\n'
MOVES = "1 5-5\n2 5-2 on 5-5\n1 2-6 on 5-2\n2 6-1 on 6-2\n1 1-0 on 6-1\n"
WON = f'{HEAD}[Result "Ana 20, Ben 0"]\n{MOVES}'


def dated(text):
    return f'{HEAD}[Date "{text}"]\n{MOVES}'


def warnings(game):
    return [(each.code, each.line) for each in game.warnings]


@pytest.mark.parametrize(
    ("written", "started"),
    [
        ("1 March 2026", "2026-03-01"),
        ("Sunday, March 1st, 2026", "2026-03-01"),
        ("1 de marzo de 2026", "2026-03-01"),
        ("1er mars 2026", "2026-03-01"),
        ("15 AOÛT 2026", "2026-08-15"),
        ("2026-3-1", "2026-03-01"),
        ("2026.03.01", "2026-03-01"),
        ("25/11/2026", "2026-11-25"),
        ("11/25/2026", "2026-11-25"),
        ("25.11.26", "2026-11-25"),
        ("05/05/2026", "2026-05-05"),
        ("25/11/2026 19:30", "2026-11-25T19:30:00"),
        ("1 March 2026 7:30 pm", "2026-03-01T19:30:00"),
        ("1 mars 2026 à 19h30", "2026-03-01T19:30:00"),
        ("2026-03-01 00:00", "2026-03-01T00:00:00"),
    ],
)
def test_a_date_is_read_as_people_write_it(archive, written, started):
    game = archive.import_record(dated(written))
    assert (game.started, game.warnings) == (started, ())
    day = date.fromisoformat(started[:10])
    assert archive.games(since=day, until=day).total == 1


def test_an_ambiguous_date_names_both_readings(archive):
    game = archive.import_record(dated("04/05/2026"))
    assert (game.started, warnings(game)) == ("2026-05-04", [("ambiguous-date", 4)])
    assert "4 May 2026 (2026-05-04) or 5 April 2026 (2026-04-05)" in game.warnings[0].message


@pytest.mark.parametrize(
    "written", ["31/02/2026", "2026-02-30", "30 February 2026", "31 avril 2026", "13/13/2026"]
)
def test_an_impossible_date_is_an_error(archive, written):
    with pytest.raises(InputError, match="line 4: There is no such date"):
        archive.import_record(dated(written))
    assert archive.games().total == 0


@pytest.mark.parametrize("written", ["last Tuesday", "March 2026", "2026.03.??"])
def test_filing_under_today_is_never_silent(archive, written):
    assert warnings(archive.import_record(dated(written))) == [("unread-date", 4)]


def test_a_sound_record_has_no_warning(archive):
    game = archive.import_record(WON)
    assert (game.winners, game.warnings) == ((1,), ())


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("2 5-2 on", "2 4-2 on", 6),
        ("1 2-6 on", "2 2-6 on", 7),
        ("1 2-6 on", "1 2-4 on", 8),
        ("1 5-5", "2 5-5", 6),
    ],
)
def test_a_mistyped_digit_or_seat_names_the_first_suspect_line(archive, right, wrong, line):
    game = archive.import_record(WON.replace(right, wrong))
    assert warnings(game) == [("foul", line), ("result", 4)]
    mistyped = WON[: WON.index(right)].count("\n") + 1
    assert f"line {mistyped}" in game.warnings[0].message.lower()


def test_an_exported_foul_is_no_suspect(archive):
    with Table(archive) as table:
        table.apply(do.NewGame(variant="block"))
        lay(table, "6-6", "3-2")
    assert archive.import_record(archive.export(table.game_id), again=True).warnings == ()


@pytest.mark.parametrize(
    ("result", "scores", "winners"),
    [
        ("Ana 15, Ben 25", (15, 25), (2,)),
        ("ben 25 - ana 15", (15, 25), (2,)),
        ("15-12", (15, 12), (1,)),
        ("Ben won 25-15", (15, 25), (2,)),
        ("Won by Ben", (0, 0), (2,)),
        ("0-1", (0, 0), (2,)),
        ("empate", (0, 0), ()),
    ],
)
def test_a_result_from_paper_is_a_finished_game(archive, result, scores, winners):
    game = archive.import_record(f'{HEAD}[Result "{result}"]\n')
    assert (game.state, game.scores, game.winners, game.warnings) == ("finished", scores, winners, ())
    again = archive.import_record(archive.export(game.id), again=True)
    assert (again.state, again.scores, again.winners) == ("finished", scores, winners)


def test_a_result_that_cannot_be_made_out_says_so(archive):
    game = archive.import_record(f'{HEAD}[Result "Carl won"]\n')
    assert (game.state, warnings(game)) == ("playing", [("result", 4)])


def test_the_same_game_is_recognised_however_it_is_typed(archive):
    first = archive.import_record(dated("2026-03-01"))
    for text in (dated("1 March 2026").upper(), HEAD + MOVES, archive.export(first.id)):
        second = archive.import_record(text)
        assert (second.id, second.duplicate, warnings(second)) == (first.id, True, [("duplicate", None)])
    assert archive.games().total == 1


def test_another_day_other_players_or_asking_again_make_another_game(archive):
    archive.import_record(dated("2026-03-01"))
    archive.import_record(dated("2026-03-02"))
    archive.import_record(dated("2026-03-01").replace("Ben", "Cy"))
    archive.import_record(dated("2026-03-01"), again=True)
    assert archive.games().total == 4


def test_a_round_trip_keeps_team_names_the_time_and_unnamed_seats(archive):
    with Table(archive) as table:
        table.apply(
            do.NewGame(variant="partners", players=("Ana", "", "?", ""), teams=("Reds, Utd", "Blues"))
        )
        lay(table, "6-6")
    record = archive.export(table.game_id)
    assert archive.import_record(record).duplicate
    copy = archive.scoresheet(archive.import_record(record, again=True).id).start
    original = table.state.sheet.start
    assert (copy.players, copy.team_names, copy.when) == (
        original.players,
        original.team_names,
        original.when,
    )
    assert {each.name for each in archive.statistics()} == {"Ana", "?"}
