from referee.live import commands as do
from referee.rules import Play
from tests.referee.live.tapping import lay, moves, new_table, scores


def test_undo_strikes_out_the_last_move_and_naming_it_brings_it_back():
    table = new_table()
    lay(table, "5-5", "5-0")
    before = table.view().game
    table.apply(do.Undo())
    assert (scores(table), table.view().game.turn, table.view().call.corrected) == ([10, 0], 2, True)
    assert table.view().game.moves[-1].undone
    table.apply(do.Undo(move=2))
    after = table.view().game
    assert (after.players, after.drawing, after.turn) == (before.players, before.drawing, before.turn)


def test_a_corrected_tile_stays_on_its_spot_turned_to_fit_and_what_follows_is_scored_again():
    table = new_table()
    lay(table, "5-5", "5-2", "5-3")
    table.apply(do.Correct(move=2, tile="0-5"))
    assert moves(table) == [(1, "5-5", 10), (2, "5-0", 10), (1, "5-3", 0)]
    game = table.view().game
    assert [(move.corrected, move.revision) for move in game.moves] == [(False, 0), (True, 1), (False, 1)]
    assert table.view().call.sentence.startswith("Correction. Ben plays 5-0.")


def test_a_misread_lead_is_turned_so_that_the_later_tiles_fit():
    table = new_table("block")
    lay(table, "1-2", "2-6", "1-5")
    table.apply(do.Correct(move=1, tile="2-3"))
    assert moves(table) == [(1, "3-2", 0), (2, "6-2", 0), (1, "5-1", "no-match")]


def test_a_correction_can_make_a_foul_legal():
    table = new_table()
    lay(table, "5-5", "3-0")
    table.apply(do.Correct(move=2, tile="5-0"))
    assert (moves(table)[1], table.view().game.fouls) == ((2, "5-0", 10), ())
    assert table.view().game.players[1].fouls == 0


def test_correcting_back_mends_the_fouls_that_a_correction_made():
    table = new_table("block")
    lay(table, "6-6", "6-1", "1-2", "2-3")
    honest = moves(table)
    table.apply(do.Correct(move=2, tile="6-4"))
    assert [type(verdict) for _, _, verdict in moves(table)] == [int, int, str, str]
    assert "2 later moves are fouls" in table.view().call.sentence
    table.apply(do.Correct(move=2, tile="6-1"))
    assert moves(table) == honest


def test_a_play_is_moved_to_another_place():
    table = new_table()
    lay(table, "6-4", "6-1", "1-4")
    other = next(each.place for each in table.places("4-1", move=3) if each.place.on == 1)
    table.apply(do.Correct(move=3, place=other))
    assert [end.value for end in table.view().game.open_ends] == [1, 1]


def test_a_correction_reaches_across_the_end_of_a_round():
    table = new_table("block", deal=2)
    lay(table, "6-6", "6-1", "1-2")
    table.apply(do.Shows(seat=2, tiles=("4-3",)))
    table.apply(do.NextRound())
    lay(table, "3-3")
    table.apply(do.Correct(move=4, tiles=("5-5",)))
    game = table.view().game
    assert (scores(table), game.round, [tile.faces for tile in game.drawing.tiles]) == ([10, 0], 2, [(3, 3)])


def test_the_winning_move_can_be_undone():
    table = new_table(target=10)
    lay(table, "5-5")
    assert table.view().game.phase == "game-over"
    table.apply(do.Undo())
    assert (table.view().game.phase, table.view().game.result) == ("playing", None)


def test_moves_after_a_win_that_a_correction_found_are_nobodys_fouls():
    table = new_table(target=10)
    lay(table, "5-4", "5-2")
    table.apply(do.Correct(move=1, tile="5-5"))
    game = table.view().game
    assert (game.result.winners, game.players[1].fouls, moves(table)) == ((1,), 0, [(1, "5-5", 10)])
    table.apply(do.Correct(move=1, tile="5-4"))
    assert moves(table) == [(1, "5-4", 0), (2, "5-2", 0)]


def test_an_overruled_foul_is_laid_and_overruling_again_restores_the_ruling():
    table = new_table("block")
    lay(table, "6-6", "3-2")
    table.apply(do.Overrule(move=2))
    game = table.view().game
    assert (game.verdict.legal, game.verdict.overruled, game.turn, game.fouls) == (True, True, 1, ())
    table.apply(do.Overrule(move=2))
    assert moves(table)[1] == (2, "3-2", "no-match")


def test_a_foul_that_was_let_stand_stays_laid_when_a_correction_makes_it_legal():
    for move, tile in ((2, "6-3"), (3, "1-2")):
        table = new_table("block")
        lay(table, "6-6", "6-1", "3-2")
        table.apply(do.Overrule(move=3))
        table.apply(do.Correct(move=move, tile=tile))
        verdict = table.view().game.moves[2]
        assert (verdict.legal, verdict.overruled) == (True, False)


def test_guessed_seats_are_left_for_the_camera_to_mend_after_a_corrected_one():
    table = new_table("block", ("A", "B", "C"), draws="untold")
    with table.writing() as writer:
        for seat, faces in enumerate([(6, 6), (6, 1), (1, 2)], 1):
            writer.act(Play(seat, faces), seat_guessed=True)
    table.apply(do.Correct(move=1, seat=3))
    assert moves(table) == [(3, "6-6", 0), (1, "skip", 0), (2, "6-1", 0), (3, "2-1", 0)]


def test_known_seats_keep_their_plays_and_the_skips_are_worked_out_afresh():
    table = new_table("block", ("A", "B", "C"), draws="untold")
    for seat, tile in [(1, "6-6"), (3, "6-1"), (1, "1-2")]:
        lay(table, tile, seat=seat)
    table.apply(do.Correct(move=3, seat=2))
    assert moves(table) == [(1, "6-6", 0), (2, "6-1", 0), (3, "skip", 0), (1, "2-1", 0)]
    lay(table, "2-3")
    assert len({move.id for move in table.view().game.moves}) == len(table.view().game.moves)
