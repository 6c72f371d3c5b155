"""`dominoref games`: list the stored games, sum them up by player, or delete one."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.cli.options import DataDirOption
from dominoref.cli.output import JsonFlag, complain, print_json, print_line
from dominoref.cli.stored import opened_archive
from referee.values import InputError

if TYPE_CHECKING:
    from referee.records.history import GameList, GameSummary, PlayerStatistics


def register(app: typer.Typer) -> None:
    app.command()(games)


def games(
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's games.")] = None,
    variant: Annotated[str | None, typer.Option(metavar="NAME", help="Only this variant.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this day, as 2026-03-31.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to and including this day.")] = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Only this tournament or class.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="List this many at most.")] = 50,
    stats: Annotated[bool, typer.Option("--stats", help="Show wins, averages and fouls by player.")] = False,
    delete: Annotated[
        str | None, typer.Option(metavar="GAME", help="Delete this game, with its pictures.")
    ] = None,
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """List the stored games, the newest first."""
    with opened_archive(data_dir) as archive:
        if delete is not None:
            archive.delete(game := archive.full_id(delete))
            if json:
                print_json({"deleted": game})
            else:
                print_line(f"Deleted game {game}.")
        elif stats:
            print_players(archive.statistics(variant, player, _day(since), _day(until), event), json)
        else:
            _print_games(archive.games(player, variant, _day(since), _day(until), limit, event=event), json)


def _day(text: str | None) -> date | None:
    from referee.messages import say
    from referee.records.dates import both_readings, read_date
    from referee.rules.notation import quoted

    if text is None:
        return None
    if (written := read_date(text)) is None:
        raise InputError(f"{quoted(text)} is not a date: write one as 2026-03-31.")
    if written.month_first:
        complain(say(both_readings(text, written.moment, written.month_first)))
    return written.moment.date()


def _print_games(found: "GameList", json: bool) -> None:
    if json:
        for game in found.games:
            print_json(asdict(game))
        return
    rows = [
        (game.id, game.started.replace("T", " ")[:16], game.variant, _scores(game), _result(game))
        for game in found.games
    ]
    _print_columns(("Game", "Started", "Variant", "Players", "Result"), rows)
    if found.total > len(rows):
        print_line(f"{found.total - len(rows):,} more: raise --limit to see them.")


def _names(game: "GameSummary") -> list[str]:
    return [name or f"Player {seat}" for seat, name in enumerate(game.players, 1)]


def _scores(game: "GameSummary") -> str:
    if not any(game.scores):
        return ", ".join(_names(game))
    scores = (f"{score}{'?' * (seat in game.guessed)}" for seat, score in enumerate(game.scores, 1))
    return ", ".join(f"{name} {score}" for name, score in zip(_names(game), scores, strict=True))


def _result(game: "GameSummary") -> str:
    if game.winners:
        return (
            " and ".join(_names(game)[seat - 1] for seat in game.winners)
            + " won"
            + " (incomplete score)" * game.incomplete
        )
    return {"playing": "unfinished", "finished": "no winner"}.get(game.state, game.state)


def print_players(players: Sequence["PlayerStatistics"], json: bool) -> None:
    if json:
        for each in players:
            print_json(asdict(each))
        return
    rows = [
        (each.name, each.games, each.wins, each.average_score, each.scoring_moves, each.fouls)
        for each in players
    ]
    _print_columns(("Player", "Games", "Wins", "Average", "Scoring moves", "Fouls"), rows)


def _print_columns(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if not rows:
        print_line("No games found.")
        return
    lines = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print_line("  ".join(map(str.ljust, line, widths)).rstrip())
