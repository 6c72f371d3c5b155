import pytest

from referee.live import Table
from referee.live import commands as do
from referee.live.display import Button, Signal
from referee.records.archive import Archive
from referee.rules import Blocked, EndRound, Out, Play, Shows
from referee.rules.notation import read_tiles
from referee.values import InputError, Plane, Sighting, Snapshot
from tests.referee.live.tapping import moves, new_table, scores

LEAD, NEXT, APART = ((100, 100), (140, 100)), ((180, 100), (220, 100)), ((100, 400), (140, 400))


def camera(table, method, *given, **named):
    with table.writing(at=1.0) as writer:
        return getattr(writer, method)(*given, **named)


def marked(table):
    return [player.score_guessed for player in table.view().game.players]


def won_by_a_guess(**where):
    """5-5 scores 10, which is enough to win, if it was Ana who laid it."""
    table = new_table("multiple", base=5, target=2, draws="untold", **where)
    camera(table, "act", Play(1, (5, 5)), LEAD, seat_guessed=True)
    return table


@pytest.mark.parametrize("doubt", ["seat_guessed", "order_guessed"])
def test_points_from_a_guessed_move_are_marked_until_it_is_settled_quietly(doubt):
    table = new_table(draws="untold")
    camera(table, "act", Play(1, (5, 5)), **{doubt: True})
    camera(table, "act", Play(2, (5, 1)), **{doubt: True})
    said = table.view().call
    assert (scores(table), marked(table)) == ([10, 0], [True, False])
    assert getattr(table.view().game.moves[0], doubt)
    camera(table, "revise", 1, **{doubt: False})
    assert (marked(table), table.view().call) == ([False, False], said)


def test_the_camera_moves_the_points_with_the_seat_and_that_is_no_persons_correction():
    table = new_table(draws="untold")
    camera(table, "act", Play(1, (5, 5)), seat_guessed=True)
    entry = camera(table, "revise", 1, seat=2)
    assert (scores(table), marked(table), entry.corrected) == ([0, 10], [False, True], False)
    assert table.view().call.corrected


def test_a_new_reading_is_not_turned_to_fit():
    table = new_table(draws="untold")
    camera(table, "act", Play(1, (5, 5)), LEAD)
    play = table.state.now.game.places("5-1")[0].play
    camera(table, "act", play, NEXT)
    assert camera(table, "revise", 2, faces=(2, 5)).ruling.reason == "wrong-way-round"


def test_the_camera_never_overrides_a_person():
    table = new_table(draws="untold")
    camera(table, "act", Play(1, (5, 5)), LEAD, seat_guessed=True)
    table.apply(do.Correct(move=1, tile="6-4"))
    camera(table, "revise", 1, seat=2, faces=(5, 5))
    assert moves(table) == [(2, "6-4", 10)]
    table.apply(do.ConfirmGuess(move=1))
    camera(table, "revise", 1, seat=1, seat_guessed=True)
    assert (moves(table), marked(table)) == ([(2, "6-4", 10)], [False, False])


def test_a_win_on_a_guess_is_a_question_and_play_goes_on_even_after_a_restart(tmp_path):
    with Archive(tmp_path) as archive:
        with won_by_a_guess(archive=archive, id="1") as table:
            view = table.view("es")
            assert (view.game.phase, view.game.result, view.game.unconfirmed_win.winners) == (
                "playing",
                None,
                (1,),
            )
            assert view.call.kind == "question"
            assert "¿Ha ganado Ana?" in view.call.sentence
            assert view.display.signal is Signal.QUESTION
        with Table(archive, "1") as table:
            assert camera(table, "act", Play(2, (5, 1))).is_laid
            assert [move.id for move in table.view().game.unconfirmed_win.moves] == [1]
        assert archive.games().games[0].winners == ()
        assert archive.replay(table.game_id).steps[-1].guessed_scores == (1,)


@pytest.mark.parametrize(
    ("settle", "winner"),
    [
        (lambda table: table.apply(do.ConfirmGuess()), "Ana"),
        (lambda table: table.press(Button.CONFIRM), "Ana"),
        (lambda table: table.apply(do.Correct(move=1, seat=2)), "Ben"),
        (lambda table: camera(table, "revise", 1, seat_guessed=False), "Ana"),
        (lambda table: camera(table, "revise", 1, seat=2, seat_guessed=False), "Ben"),
    ],
)
def test_settling_the_guess_declares_the_win(settle, winner):
    table = won_by_a_guess()
    settle(table)
    view = table.view()
    assert (view.game.phase, view.game.unconfirmed_win, view.call.kind) == ("game-over", None, "game")
    assert winner in view.game.result.message


def test_there_must_be_a_guess_to_confirm():
    with pytest.raises(InputError, match="no guess"):
        new_table().apply(do.ConfirmGuess())


HAND = read_tiles("6-6 6-1")


@pytest.mark.parametrize(
    ("ending", "guessed"),
    [
        ([Out(1), Shows(2, HAND), EndRound()], True),
        ([Out(1), Shows(2, HAND), Shows(3, read_tiles("0-1"))], False),
        ([Blocked(), Shows(1, HAND), Shows(2, read_tiles("0-1")), Shows(3, read_tiles("4-4"))], False),
    ],
)
def test_the_end_of_a_round_rests_on_the_last_tiles_seat_unless_the_hands_show_it(ending, guessed):
    table = new_table("draw", ("A", "B", "C"), draws="untold")
    camera(table, "act", Play(1, (5, 5)), seat_guessed=True)
    for action in ending:
        camera(table, "act", action)
    assert (table.view().game.result.guessed, any(marked(table))) == (guessed, guessed)


def test_outlines_have_the_values_of_the_log_and_unplayed_tiles_have_none():
    table = new_table(draws="untold")
    camera(table, "act", Play(1, (6, 4)), LEAD)
    sightings = (Sighting((4, 6), LEAD[::-1], LEAD * 2, move=1), Sighting((3, 2), APART, APART * 2))
    camera(table, "show", Snapshot(sightings, (640, 480), Plane()))
    table.apply(do.Correct(move=1, tile="6-5"))
    assert [(each.faces, each.move) for each in table.view().camera.outlines] == [((5, 6), 1), (None, None)]


def test_seat_markers_follow_the_camera_until_they_are_placed_again():
    table, moved, placed = new_table(), ((0.1, 0.9), (0.8, 0.1)), ((0.5, 1), (0, 0.5))
    camera(table, "change", seat_points=moved)
    assert tuple(player.point for player in table.view().game.players) == moved
    table.apply(do.PlaceSeats(points=placed))
    assert tuple(player.point for player in table.view().game.players) == placed
