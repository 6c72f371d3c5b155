"""The history with 10,000 stored games, and whether a move slows with the history or the game's length."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure
from referee.live import Table
from referee.live.commands import Correct, NewGame, NextRound, Play
from referee.records.archive import Archive
from referee.records.game_rows import save_game
from referee.variants import variant_names
from tests.referee.live.tapping import next_tap

GAMES = 10_000
CLUB_MEMBERS = 200
STORED_GAME_MOVES = 25
USUAL_GAME_MOVES = 200
LONG_GAME_MOVES = 5000
CORRECTIONS = 100
PASSES = 99_000
ENDLESS = NewGame(variant="all-fives", players=("Ana", "Ben"), options={"target": 100_000})


def measure() -> list[Figure]:
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        with Archive(empty) as archive:
            long_game = _move_times(archive, 10 * USUAL_GAME_MOVES)
        with Archive(full) as archive:
            fill(archive)
            page = milliseconds(lambda: (archive.games(), archive.statistics()))
            search = milliseconds(lambda: archive.games(player="Member 7", variant="block"))
            among_many = median(_move_times(archive, USUAL_GAME_MOVES))
    usual, late = median(long_game[:USUAL_GAME_MOVES]), median(long_game[-USUAL_GAME_MOVES:])
    return [
        Figure(f"Newest games and all players' statistics, of {GAMES:,} games", page, "ms", at_most=200),
        Figure(f"Search by player and variant, of {GAMES:,} games", search, "ms", at_most=200),
        Figure("A tap ruled, saved and turned into a view", usual, "ms"),
        Figure("The same at ten times a game's usual length", late / usual, "×", at_most=1.5),
        Figure(f"The same beside {GAMES:,} stored games", among_many / usual, "×", at_most=1.5),
        *corrections(),
        long_import(),
    ]


def corrections() -> list[Figure]:
    """The lead of a long game is corrected back and forth, which changes every later running total."""
    with TemporaryDirectory() as folder, Archive(folder) as archive, Table(archive, "1") as table:
        _play_a_long_game(table)
        game = table.game_id or ""

        def load() -> tuple[float, int]:
            archive.database.shrink()
            return milliseconds(lambda: archive.scoresheet(game)), archive.database.path.stat().st_size

        def correct(seat: int) -> float:
            return milliseconds(lambda: (table.apply(Correct(move=1, seat=seat)), table.view()), repeats=1)

        first_load, first_size = load()
        times = [correct(2 - number % 2) for number in range(CORRECTIONS)]
        last_load, last_size = load()
    after = f"after {CORRECTIONS} of them"
    return [
        Figure(f"Correcting the first of {LONG_GAME_MOVES:,} moves", median(times), "ms", at_most=1000),
        Figure("Loading that game", first_load, "ms"),
        Figure(f"The same {after}", last_load / first_load, "×", at_most=1.2),
        Figure(f"The database's size {after}", last_size / first_size, "×", at_most=1.2),
    ]


def _play_a_long_game(table: Table) -> None:
    """Its lead scores, and its first round is given up there, so that any seat may have made it."""
    random = Random(1)
    for command in (ENDLESS, Play(tile="5-5", seat=1), NextRound()):
        table.apply(command)
    for _ in range(LONG_GAME_MOVES - 2):
        table.apply(next_tap(table, random))


def long_import() -> Figure:
    record = '[Variant "block"]\n' + "1 pass\n2 pass\n" * (PASSES // 2)
    with TemporaryDirectory() as folder, Archive(folder) as archive:
        taken = milliseconds(lambda: archive.import_record(record), repeats=1)
    return Figure(f"Importing a record of {PASSES:,} passes", taken / 1000, "s")


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = perf_counter()
        work()
        times.append(1000 * (perf_counter() - began))
    return median(times)


def _move_times(archive: Archive, moves: int) -> list[float]:
    random, times = Random(1), []
    with Table(archive, "1") as table:
        table.apply(ENDLESS)
        for _ in range(moves):
            tap = next_tap(table, random)
            times.append(milliseconds(lambda tap=tap: (table.apply(tap), table.view()), repeats=1))
    return times


def fill(archive: Archive) -> None:
    """Copies of one round, under other names, variants and dates."""
    table, random = Table(), Random(2)
    table.apply(ENDLESS)
    for _ in range(STORED_GAME_MOVES):
        table.apply(next_tap(table, random))
    sheet, variants = table.state.sheet, variant_names()
    assert sheet
    with archive.database.writing() as connection:
        for number in range(GAMES):
            copy = replace(
                sheet.start,
                game=f"{number:010x}",
                when=(datetime(2020, 1, 1) + timedelta(hours=number)).isoformat(),
                variant=random.choice(variants),
                players=tuple(f"Member {each}" for each in random.sample(range(CLUB_MEMBERS), 2)),
            )
            renamed = replace(sheet, now=replace(sheet.now, start=copy))
            save_game(connection, renamed)
