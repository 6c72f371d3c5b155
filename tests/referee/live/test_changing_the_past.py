"""What a correction shows first, how it is undone, and what it costs to keep."""

from random import Random

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.records.archive import Archive
from referee.values import InputError
from tests.referee.live.tapping import lay, moves, new_table, next_tap, scores


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path) as opened:
        yield opened


def test_the_effect_is_told_and_nothing_changes():
    table = new_table()
    lay(table, "5-5", "5-2", "2-0", "0-3")
    before = table.view()
    effect = table.preview(do.Correct(move=2, tile="5-4"))
    assert effect.sentences == ("2 other moves become fouls.", "Ana: the score goes from 20 to 10.")
    assert ([foul.id for foul in effect.fouls], table.view()) == ([3, 4], before)
    assert table.preview(do.Correct(move=4, tile="0-4")).sentences == ()


def test_correcting_the_leaders_seat_moves_the_round_along_and_fouls_nothing():
    table = new_table()
    lay(table, "5-5", "5-2", "2-0")
    assert (
        "2 later moves of this round change player" in table.preview(do.Correct(move=1, seat=2)).sentences[0]
    )
    table.apply(do.Correct(move=1, seat=2))
    assert moves(table) == [(2, "5-5", 10), (1, "5-2", 0), (2, "2-0", 10)]


@pytest.mark.parametrize(
    "correction",
    [do.Correct(move=2, tile="5-4"), do.Correct(move=1, seat=2), do.Overrule(move=2), do.Undo(move=1)],
)
def test_undo_takes_back_the_correction_even_after_a_restart_and_then_the_last_move(archive, correction):
    with new_table(archive=archive, id="1") as table:
        lay(table, "5-5", "5-2", "2-0")
        before = moves(table)
        table.apply(correction)
    with Table(archive, "1") as table:
        table.apply(do.Undo())
        assert (moves(table), scores(table)) == (before, [20, 0])
        table.apply(do.Undo())
        assert moves(table) == before[:-1]


def test_corrections_do_not_make_a_game_take_more_room(archive):
    def stored():
        with archive.database.reading() as connection:
            return connection.execute("SELECT count(*), sum(length(entry)) FROM moves").fetchone()

    with new_table(archive=archive, target=100_000) as table:
        random = Random(1)
        table.apply(do.Play(tile="5-5", seat=1))
        table.apply(do.NextRound())
        for _ in range(60):
            table.apply(next_tap(table, random))
        rows, size = stored()
        for number in range(30):
            table.apply(do.Correct(move=1, seat=2 - number % 2))
        assert stored() == (rows, pytest.approx(size, rel=0.01))
        assert archive.scoresheet(table.game_id).now.entries() == table.state.now.entries()


def test_a_deleted_game_leaves_its_table_and_undo_cannot_bring_it_back(archive):
    with new_table(archive=archive, id="1", target=10) as table:
        lay(table, "5-5")
        archive.delete(table.game_id)
        with pytest.raises(InputError, match="no game at this table"):
            table.apply(do.Undo())
        assert (table.view().game, archive.games().total) == (None, 0)


def test_a_result_names_the_team():
    table = Table()
    table.apply(do.NewGame(variant="partners", players=("A", "B", "C", "D"), teams=("Reds", "Blues")))
    table.apply(do.Adjust(seat=2, points=5))
    table.apply(do.EndGame())
    assert "Blues (B and D)" in table.view().game.result.message
    assert "Blues (B y D)" in table.view("es").game.result.message


@pytest.mark.parametrize(("language", "word"), [("es", "comodín"), ("fr", "joker")])
def test_a_wild_is_named_in_the_language(language, word):
    table = new_table("wild")
    lay(table, "6-6", "wild")
    sentence = table.view(language).call.sentence
    assert word in sentence and "wild" not in sentence
