"""Make a new release's fixtures: `python -m tests.releases.make tests/releases/VERSION`.

The folder must already hold that release's `script.py`. Those of a published release are never made again.
"""

import json
import sys
from pathlib import Path
from random import Random

from referee.live import Table
from referee.live import commands as do
from referee.records.archive import Archive
from referee.rules import Contact, Play
from tests.referee.live.tapping import lay, new_table, next_tap
from tests.releases.facts import checked_facts, script_output, stored_facts

NAMES = ("Zoë", 'Ana, "la jefa"')


def play_to_the_end(table, random):
    while table.view().game.phase != "game-over":
        table.apply(next_tap(table, random))


def corrected_game(archive, random):
    with new_table("all-fives", NAMES, archive, target=100) as table:
        lay(table, "5-5", "5-2", "5-3", "6-1", "4-4")
        for command in (do.Undo(), do.Overrule(move=4), do.Correct(move=3, tile="5-0")):
            table.apply(command)
        table.apply(do.Adjust(seat=2, points=-5, note="knocked the table"))
        play_to_the_end(table, random)
        return table.game_id


def watched_game_under_way(archive):
    with Table(archive, "1", "By the window") as table:
        table.apply(do.NewGame(variant="block", players=("A", "B", "C"), options={"draws": "untold"}))
        table.apply(do.PlaceSeats(id="tap-1", points=((0.5, 1), (0, 0), (1, 0))))
        with table.writing(at=2.5) as writer:
            writer.act(Play(1, (6, 4)), ((100, 100), (140, 100)), seat_guessed=True)
            foul = writer.act(Play(2, (3, 2), Contact(1, 4)), ((180, 100), (220, 100)))
            writer.attach_picture(foul.id, b"\xff\xd8 a picture's bytes \xff\xd9")
            writer.take_back(foul.id)
            writer.locate({1: ((110, 100), (150, 100))})
        lay(table, "4-1", seat=3)


def main(folder):
    random = Random(1)
    (folder / "games.sqlite3").unlink(missing_ok=True)
    with Archive(folder) as archive:
        record = archive.export(corrected_game(archive, random))
        for variant in ("wild", "mathable", "gone-dotty", "partners"):
            with new_table(variant, (), archive) as table:
                for _ in range(10):
                    table.apply(next_tap(table, random))
                table.apply(do.EndGame(abandon=variant == "wild"))
        watched_game_under_way(archive)
        stored = stored_facts(archive)
    (folder / "locks" / "table-1.lock").unlink()
    (folder / "locks").rmdir()
    (folder / "game.dom").write_text(record, encoding="utf-8")
    facts = {"database": stored, "record": checked_facts(folder), "script": script_output(folder)}
    (folder / "expected.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
