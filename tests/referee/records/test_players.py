"""Who is the same player, and what counts in a player's figures."""

from datetime import date

import pytest

from referee.live import commands as do
from referee.records.archive import Archive
from referee.values import InputError
from tests.referee.live.tapping import lay, new_table


def won(archive, players, day="2026-03-01"):
    record = f'[Variant "all-fives"]\n[Players "{players}"]\n[Date "{day}"]\n[Target "10"]\n1 5-5\n'
    return archive.import_record(record, again=True)


def figures(archive, **filters):
    return {each.name: (each.games, each.wins) for each in archive.statistics(**filters)}


def test_two_of_one_name_in_a_game_are_two_players(archive):
    assert won(archive, "Sam, sam").players == ("Sam", "sam (2)")
    with new_table(players=("Sam", "Sam"), archive=archive) as table:
        lay(table, "6-6")
    assert figures(archive) == {"Sam": (2, 1), "sam (2)": (2, 0)}


def test_the_spelling_that_was_met_first_stays(archive):
    won(archive, "Ana, Ben")
    won(archive, "ANA, ben", "2026-04-01")
    assert figures(archive) == {"Ana": (2, 2), "Ben": (2, 0)}


@pytest.mark.parametrize(
    ("typed", "games"), [("Jose", 2), ("JOSE ", 2), ("José", 1), ("Jose\u0301", 1), ("Jo", 0)]
)
def test_accents_count_in_a_search_only_when_they_are_typed(archive, typed, games):
    won(archive, "José, Ben")
    won(archive, "Jose, Ben")
    assert archive.games(player=typed).total == games


def test_renaming_to_another_players_name_merges_the_two_in_every_sentence(archive):
    misspelt = won(archive, "Anna, Ben")
    won(archive, "Ana, Cy")
    renamed = archive.rename_player("anna", "Ana")
    assert (renamed.games, renamed.merged) == (1, True)
    assert figures(archive) == {"Ana": (2, 2), "Ben": (1, 0), "Cy": (1, 0)}
    assert all("Anna" not in archive.export(misspelt.id, format) for format in ("dom", "json", "csv"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("Ana", "Ben", "both played"), ("Zed", "Ana", "no player"), ("Ana", " ", "empty")],
)
def test_an_impossible_renaming_changes_nothing(archive, old, new, words):
    won(archive, "Ana, Ben")
    with pytest.raises(InputError, match=words):
        archive.rename_player(old, new)
    assert figures(archive) == {"Ana": (1, 1), "Ben": (1, 0)}


def test_a_player_is_renamed_in_the_middle_of_a_game(archive):
    with new_table(players=("Anna", "Ben"), archive=archive, id="1") as table:
        lay(table, "5-5")
        archive.rename_player("Anna", "Ana")
        lay(table, "5-2", "5-3")
        table.apply(do.Rename(seat=2, name="Benito"))
        assert [move.headline.split()[0] for move in table.view().game.moves] == ["Ana", "Benito", "Ana"]
    assert set(figures(archive)) == {"Ana", "Benito"}


def test_a_game_that_was_ended_with_no_move_counts_for_nobody(archive):
    won(archive, "Ana, Ben")
    with new_table(archive=archive) as table:
        table.apply(do.EndGame())
    ana = archive.statistics()[0]
    assert (ana.games, ana.finished, ana.average_score) == (1, 1, 10)


def test_the_figures_follow_the_dates(archive):
    won(archive, "Ana, Ben", "2026-03-01")
    won(archive, "Ben, Ana", "2026-04-01 20:00")
    assert figures(archive, since=date(2026, 3, 2)) == {"Ben": (1, 1), "Ana": (1, 0)}
    assert figures(archive, until=date(2026, 3, 31)) == {"Ana": (1, 1), "Ben": (1, 0)}


@pytest.mark.parametrize("by_another_process", [False, True])
def test_an_idle_table_reads_its_game_again_only_once_somebody_has_written(
    archive, monkeypatch, by_another_process
):
    with new_table(players=("Anna", "Ben"), archive=archive, id="1") as table:
        lay(table, "5-5")
        table.refresh()
        with monkeypatch.context() as patch:
            patch.setattr(archive.database, "reading", lambda: pytest.fail("Nothing was written."))
            table.refresh()
        with Archive(archive.database.path.parent) as other:
            (other if by_another_process else archive).rename_player("Anna", "Ana")
        table.refresh()
        assert table.view().game.moves[0].headline.split()[0] == "Ana"
