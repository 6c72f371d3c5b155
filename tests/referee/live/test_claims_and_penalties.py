import threading
from dataclasses import replace

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.records.archive import Archive
from referee.records.dom import check_record, read_record
from referee.records.rulings import start_of
from referee.values import InputError
from tests.referee.live.tapping import lay, new_table, scores

FOUR = ("Ana", "Ben", "Cy", "Di")


class TestCalledCounts:
    @pytest.fixture
    def table(self):
        table = new_table("muggins")
        lay(table, "5-5")
        return table

    def test_the_count_is_kept_from_every_output_until_the_next_action(self, table):
        view = table.view()
        assert (view.call.kind, view.call.sentence, view.display.scores) == (
            "legal",
            "Ana plays 5-5.",
            (0, 0),
        )
        assert (view.game.count, view.game.verdict.points, view.game.verdict.working) == (None, 0, ())
        assert {(each.points, each.message) for each in table.places("5-0")} == {(0, "Ben plays 5-0.")}
        lay(table, "5-0")
        assert (scores(table), table.view().call.sentence) == ([10, 0], "Ana scores 10. Ben plays 5-0.")

    def test_a_call_shows_it(self, table):
        table.apply(do.Reveal())
        assert (scores(table), table.view().call.sentence) == ([10, 0], "Ana scores 10.")

    def test_an_opponent_takes_it_and_that_can_be_put_right(self, table):
        table.apply(do.Muggins(move=1, seat=2))
        assert scores(table) == [0, 10]
        assert table.view().call.sentence.endswith("Muggins! Ben takes 10.")
        table.apply(do.Muggins(move=1))
        assert scores(table) == [0, 0]
        table.apply(do.Muggins(move=1, called=True))
        assert scores(table) == [10, 0]

    def test_nobody_takes_their_own_count(self, table):
        with pytest.raises(InputError, match="its own side"):
            table.apply(do.Muggins(move=1, seat=1))


class TestPenalties:
    @pytest.fixture
    def table(self, tmp_path):
        with (
            Archive(tmp_path) as archive,
            new_table("partners", FOUR, archive, **{"wrong-tile-penalty": 30}) as table,
        ):
            table.archive = archive
            lay(table, "6-6", "5-1")
            yield table

    def checked_scores(self, table):
        return list(list(check_record(read_record(table.archive.export(table.game_id))))[-1].game.scores)

    def test_nothing_is_charged_until_a_person_agrees(self, table):
        (question,) = table.view().questions
        assert question.sentence == "Penalty against Ben: 30 to Ana and Cy. Does it apply?"
        assert scores(table) == self.checked_scores(table) == [0] * 4
        table.apply(do.Answer(question=question.id, choice=0))
        assert scores(table) == self.checked_scores(table) == [30, 0, 30, 0]
        table.apply(do.Penalise(move=2, apply=False))
        assert scores(table) == [0] * 4

    def test_the_question_outlasts_the_tile_and_the_round(self, table):
        table.apply(do.TakeBack(move=2))
        table.apply(do.NextRound())
        table.apply(do.Answer(question=table.view().questions[0].id, choice=0))
        assert (scores(table), table.view().questions) == ([30, 0, 30, 0], ())

    def test_it_lapses_when_the_foul_was_a_misread(self, table):
        table.apply(do.Correct(move=2, tile="6-1"))
        assert table.view().questions == ()
        with pytest.raises(InputError, match="no penalty"):
            table.apply(do.Penalise(move=2))

    def test_a_correction_that_makes_a_foul_costs_nothing_by_itself(self, table):
        table.apply(do.Correct(move=2, tile="6-1"))
        lay(table, "1-2")
        table.apply(do.Correct(move=2, tile="6-4"))
        assert (table.view().game.moves[-1].reason, scores(table)) == ("no-match", [0] * 4)


class TestTheClock:
    def test_time_is_called_once_at_the_limit_and_the_round_is_played_out(self):
        with new_table("federation", FOUR) as table:
            ends = table.view().game.time_ends
            table.check_clock(ends - 1)
            assert table.view().game.moves == ()
            for _ in range(2):
                table.check_clock(ends)
            game = table.view().game
            assert ([move.kind for move in game.moves], game.phase) == (["time"], "playing")
            assert (game.time_is_up, game.time_ends) == (True, None)

    def test_undoing_the_call_lets_play_go_on_without_a_clock(self):
        with new_table("federation", FOUR) as table:
            ends = table.view().game.time_ends
            table.check_clock(ends)
            table.apply(do.Undo())
            table.check_clock(ends + 1)
            assert not table.view().game.time_is_up

    def test_a_served_table_calls_time_by_itself(self, monkeypatch):
        monkeypatch.setattr("referee.live.writer.start_of", self.started_long_ago)
        called = threading.Event()
        with Table(None, "1") as table:
            table.subscribe(lambda view: view.game and view.game.time_is_up and called.set())
            table.apply(do.NewGame(variant="federation"))
            assert called.wait(30)

    @staticmethod
    def started_long_ago(game):
        return replace(start_of(game), when="2020-01-01T00:00:00")

    def test_a_file_is_timed_by_its_own_clock(self):
        table = new_table("federation", FOUR, **{"time-limit": 2})
        for at, is_up in ((119, False), (120, True)):
            with table.writing(at=at):
                pass
            assert table.view().game.time_is_up is is_up
