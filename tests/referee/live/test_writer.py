"""The table as a camera uses it."""

import pytest

from referee.live import Choice, Status
from referee.live import commands as do
from referee.messages import Message
from referee.records.archive import Archive
from referee.records.errors import NotFoundError
from referee.rules import Blocked, Contact, Play
from referee.values import Advice, Plane, Sighting, Snapshot, Tile
from tests.referee.live.tapping import lay, moves, new_table, scores

LEAD = ((100, 100), (140, 100))
NEXT = ((180, 100), (180, 140))


def table_with_a_foul():
    table = new_table("block", draws="untold")
    with table.writing(at=1.5) as writer:
        writer.act(Play(1, (6, 4)), LEAD)
        writer.act(Play(2, (3, 2), Contact(1, 4)), NEXT)
    return table


def test_changes_made_together_are_one_revision_and_one_call():
    table = table_with_a_foul()
    assert table.view().revision == 2
    assert table.view().call.sentence.startswith("Ana plays 6-4. Foul. 3 does not match 4.")
    seen = table.state.now.laid[0].seen
    assert (seen.at, seen.pose) == (1.5, LEAD)


def test_changes_made_together_are_all_dropped_after_an_error():
    table, heard = new_table(), []
    table.follow(heard.append)
    with pytest.raises(NotFoundError), table.writing() as writer:
        writer.act(Play(1, (5, 5)))
        writer.undo(99)
    assert (moves(table), heard) == ([], [])


def test_a_foul_that_was_seen_stands_until_it_is_taken_back_and_stays_on_the_record():
    table = table_with_a_foul()
    table.apply(do.Pass())
    assert [foul.id for foul in table.view().game.fouls] == [2]
    table.apply(do.TakeBack(move=2))
    game = table.view().game
    assert (game.fouls, game.players[1].fouls, game.moves[1].taken_back) == ((), 1, True)
    assert not table.view().call.corrected


def test_a_tile_that_was_taken_back_never_joins_the_layout_through_a_correction():
    table = table_with_a_foul()
    table.apply(do.TakeBack(move=2))
    table.apply(do.Correct(move=1, tile="6-3"))
    assert moves(table) == [(1, "6-3", 0)]


def test_a_legal_tile_that_was_taken_back_never_becomes_a_foul():
    table = new_table()
    lay(table, "5-5", "5-2")
    with table.writing() as writer:
        writer.take_back(2)
        writer.take_back(1)
    assert not any(entry.is_foul for entry in table.state.now.entries())


def test_an_undone_tile_is_remembered_until_it_is_picked_up():
    table = table_with_a_foul()
    table.apply(do.Undo(move=2))
    assert [entry.pose for entry in table.state.now.loose] == [NEXT]
    call = table.view().call
    with table.writing() as writer:
        writer.take_back(2)
    assert (table.state.now.loose, table.view().call) == ((), call)


def test_a_tile_entered_by_tap_gets_its_pose_without_making_pages_stale():
    table = new_table()
    lay(table, "5-5", "5-2")
    before = table.view()
    with table.writing() as writer:
        writer.locate({1: LEAD})
    assert [entry.pose for entry in table.state.now.laid] == [LEAD, None]
    assert (table.view().seq, table.view().call) == (before.seq, before.call)


def test_a_pose_turns_with_a_tile_whose_other_half_fits():
    table = new_table()
    lay(table, "5-5")
    with table.writing() as writer:
        entry = writer.act(Play(2, (2, 5)), NEXT)
    assert (entry.faces, entry.pose) == ((5, 2), NEXT[::-1])


def test_the_view_marks_the_foul_among_the_tiles_in_sight():
    table = table_with_a_foul()
    sightings = (Sighting((6, 4), LEAD, LEAD * 2, move=1), Sighting((3, 2), NEXT, NEXT * 2, move=2))
    with table.writing() as writer:
        writer.set_status(Status.WATCHING)
        writer.show(Snapshot(sightings, (640, 480), Plane(), advice=(Advice.MORE_LIGHT,)))
    camera = table.view().camera
    assert [outline.foul for outline in camera.outlines] == [False, True]
    assert "light" in camera.advice[0]


def ask_about_the_lead(table):
    with table.writing() as writer:
        choices = [Choice((6, 4)), Choice((6, 5), lambda writer: writer.correct(1, tile=Tile(6, 5)))]
        return writer.ask("tile", Message.literal("Which tile?"), choices, b"jpeg", move=1)


@pytest.mark.parametrize(
    ("answer", "tile"), [({"choice": 0}, "6-4"), ({"choice": 1}, "6-5"), ({"tile": "3-6"}, "6-3")]
)
def test_a_question_is_answered_with_a_guess_or_any_other_tile(answer, tile):
    table = new_table()
    lay(table, "6-4")
    question = ask_about_the_lead(table)
    view = table.view()
    assert [choice.label for choice in view.questions[0].choices] == ["6-4", "6-5"]
    assert (view.call.kind, view.display.signal, table.crop(question)) == ("question", "question", b"jpeg")
    table.apply(do.Answer(question=question, **answer))
    assert (table.view().questions, moves(table)[0][1]) == ((), tile)


def test_a_question_lapses_when_its_move_is_undone():
    table = new_table()
    lay(table, "6-4")
    ask_about_the_lead(table)
    table.apply(do.Undo())
    assert table.view().questions == ()


def test_another_tile_withdraws_a_proposed_end():
    table = new_table(draws="untold")
    lay(table, "6-4")
    with table.writing() as writer:
        writer.propose(Blocked())
    assert table.view().game.proposal.kind == "block"
    lay(table, "4-1")
    assert table.view().game.proposal is None


def test_a_camera_takes_over_a_game_begun_by_taps_with_its_scores_and_stops_trusting_the_counts(tmp_path):
    with Archive(tmp_path) as archive, new_table("block", archive=archive, deal=2) as table:
        lay(table, "6-6")
        lay(table, "6-5", seat=1)
        lay(table, "6-1", "1-2")
        table.apply(do.Shows(seat=2, tiles=("4-3",)))
        table.apply(do.NextRound())
        lay(table, "3-3", "3-1")
        before = table.view().game
        table.set_status(Status.WATCHING)
        assert (scores(table), table.view().game.drawing) == ([7, 0], before.drawing)
        lay(table, "1-4")
        assert (table.view().game.counts_uncertain, table.view().game.phase) == (True, "proposed-end")
        copy = archive.import_record(archive.export(table.game_id))
        assert (copy.scores, archive.replay(copy.id).setup.options["draws"]) == ((7, 0), "untold")
