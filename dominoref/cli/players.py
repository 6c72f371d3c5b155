"""`dominoref players`: list the players, and rename or merge them."""

from dataclasses import asdict
from typing import Annotated

import typer

from dominoref.cli.games import print_players
from dominoref.cli.options import DataDirOption
from dominoref.cli.output import JsonFlag, print_json, print_line
from dominoref.cli.stored import opened_archive


def register(app: typer.Typer) -> None:
    group = typer.Typer()
    group.callback(invoke_without_command=True)(players)
    group.command()(rename)
    app.add_typer(group, name="players")


def players(context: typer.Context, json: JsonFlag = False, data_dir: DataDirOption = None) -> None:
    """List the players with their wins, averages and fouls, or rename one."""
    context.obj = json, data_dir
    if context.invoked_subcommand is None:
        with opened_archive(data_dir) as archive:
            print_players(archive.statistics(), json)


def rename(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """Rename a player in every game, those under way too. If NEW is another player, the two become one."""
    json_before, data_dir_before = context.obj
    with opened_archive(data_dir or data_dir_before) as archive:
        renamed = archive.rename_player(old, new)
    if json or json_before:
        print_json(asdict(renamed))
    else:
        games = f"{renamed.games:,} game{'s' * (renamed.games != 1)}"
        print_line(f"{old} is now {renamed.name}, in {games}." + " The two are one player." * renamed.merged)
