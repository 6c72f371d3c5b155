"""What holds for any game of any variant, whatever is tapped."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.records.archive import Archive
from referee.records.dom import check_record, read_record
from referee.values import InputError
from referee.variants import variant_names
from tests.referee.live.tapping import new_table, next_tap
from tests.referee.records.overlap import assert_no_overlap

TAPS = 70


def second_thought(table, random):
    game = table.view().game
    move = random.choice(game.moves).id
    tile = random.choice(game.unplayed or ("1-1",))
    places = table.places(tile, move=move)
    return random.choice(
        [
            do.Undo(),
            do.Undo(move=move),
            do.Overrule(move=move),
            do.TakeBack(move=move),
            do.Correct(move=move, tile=tile),
            do.Correct(move=move, seat=random.choice(game.players).seat),
            do.Correct(move=move, tile=tile, place=random.choice(places).place if places else None),
            do.Adjust(seat=1, points=random.choice([-7, 3]), note='a "note" # too'),
        ]
    )


def play(table, random):
    for _ in range(TAPS):
        if table.view().game.moves and random.random() < 0.12:
            with suppress(InputError):
                table.apply(second_thought(table, random))
        elif table.view().game.phase != "game-over":
            table.apply(next_tap(table, random))
        laid = [tile for tile in table.view().game.drawing.tiles if not tile.foul]
        assert_no_overlap(tile.centres for tile in laid)


@pytest.mark.parametrize("draws", ["told", "untold"])
@pytest.mark.parametrize("variant", variant_names())
def test_a_game_resumes_replays_and_exports_just_as_it_was_played(variant, draws, tmp_path, seed=0):
    with Archive(tmp_path) as archive:
        with new_table(variant, (), archive, "1", draws=draws) as table:
            play(table, Random(f"{variant} {draws} {seed}"))
            live, entries = table.view(), table.state.now.entries()

        with Table(archive, "1") as resumed:
            assert resumed.state.now.entries() == entries
            assert (resumed.view().game, resumed.view().seq) == (live.game, live.seq)

        steps = archive.replay(live.game.id).steps
        told = -1 if live.game.uncalled else None
        assert tuple(step.move for step in steps[live.game.earlier_moves : told]) == live.game.moves[:told]

        record = archive.export(live.game.id, "dom")
        said = [(each.ruling.message, each.ruling.points) for each in entries if each.counts]
        checked = list(check_record(read_record(record)))
        assert [(step.ruling.message, step.ruling.points) for step in checked] == said
        results = [outcome for step in checked for outcome in step.outcomes]
        assert results == [outcome for each in entries for outcome in each.outcomes]
        copy = archive.import_record(record)
        assert replace(read_record(archive.export(copy.id)), tags={}) == replace(read_record(record), tags={})
