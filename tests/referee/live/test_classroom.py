"""Nothing gives the answer away, and what pupils answer is kept."""

from dataclasses import asdict

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.live.display import Button, Signal
from referee.records.archive import Archive
from referee.values import InputError
from tests.referee.live.tapping import lay, scores

BOTH_HALVES = [
    ("40-8", (0, 0), (1, 0)),
    ("5-45", (2, 0), (2, 1)),
    ("72-9", (1, -1), (2, -1)),
    ("16-64", (0, 1), (1, 1)),
    ("24-72", (0, 2), (1, 2)),
]


def lesson(archive=None, **options):
    table = Table(archive, archive and "1")
    table.apply(do.NewGame(variant="multiple", options={"base": 4} | options, classroom=True))
    return table


def mathable(*plays):
    table = Table()
    table.apply(do.NewGame(variant="mathable"))
    for tile, *cells in plays:
        table.apply(do.Play(tile=tile, place=do.Place(cells=tuple(cells))))
    return table


def test_scores_tallies_and_the_display_wait_for_the_right_answer():
    table = lesson()
    lay(table, "4-4")
    for wrong in (0, 1):
        view = table.view()
        game = view.game
        assert (game.asks, game.wrong_answers, game.count, game.count_terms) == ("sum", wrong, None, ())
        assert (scores(table), game.players[0].scoring_moves, game.verdict.points) == ([0, 0], 0, 0)
        assert (view.display.scores, view.display.signal) == ((0, 0), Signal.LEGAL)
        assert "8" not in str([view.call.sentence, asdict(game.verdict), asdict(game.moves[0])])
        table.apply(do.Sum(move=1, answer=7 + wrong))
    view = table.view()
    assert (view.game.asks, scores(table), view.game.players[0].scoring_moves) == (None, [2, 0], 1)
    assert (view.display.scores, view.display.signal, view.call.kind) == ((2, 0), Signal.SCORING, "scoring")


def test_a_win_waits_too_and_the_displays_button_shows_it():
    table = lesson(target=2)
    lay(table, "4-4")
    view = table.view()
    assert (view.game.phase, view.game.result, view.display.signal) == ("playing", None, Signal.LEGAL)
    assert "wins" not in view.call.sentence
    table.press(Button.CONFIRM)
    view = table.view()
    assert (view.game.phase, view.call.kind, view.display.signal) == ("game-over", "game", Signal.WINNER)


def test_the_next_move_lets_an_unanswered_score_through():
    table = lesson()
    lay(table, "4-4", "4-3")
    assert scores(table) == [2, 0]
    with pytest.raises(InputError, match="Move 1 is not waiting for a sum"):
        table.apply(do.Sum(move=1, answer=8))


def test_answers_outlast_a_restart_and_a_correction_and_undo_strikes_the_play(tmp_path):
    with Archive(tmp_path) as archive:
        with lesson(archive) as table:
            lay(table, "4-4", "4-3")
            table.apply(do.Sum(move=2, answer=10))
        with Table(archive, "1") as table:
            assert table.view().game.wrong_answers == 1
            table.apply(do.Correct(move=2, tile="4-2"))
            assert (table.view().game.asks, table.state.now.entry.answers) == (None, (10,))
            lay(table, "2-1")
            table.apply(do.Reveal())
            table.apply(do.Undo())
            assert len(table.state.now.laid) == 2


def test_mathable_counts_the_plays_that_win_another_turn():
    game = mathable(*BOTH_HALVES).view().game
    assert ([player.scoring_moves for player in game.players], game.verdict.again) == ([0, 1], True)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (((2, 0), (2, 1)), "40 and 8 make 5, 32, 48 or 320, not 6."),
        (((1, 1), (2, 1)), "Neither half of 48-6 is in line with two numbers on the table."),
    ],
)
def test_a_mathable_foul_names_the_numbers_in_line_and_what_they_make(cells, said):
    assert mathable(BOTH_HALVES[0], ("6-48", *cells)).view().game.verdict.message == said
