"""`dominoref players`: list the players, and rename or merge them."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.cli.games import print_players
from dominoref.cli.options import DataDirOption
from dominoref.cli.output import JsonFlag, print_json, print_line
from dominoref.cli.separator import SeparatorOption, usual_separator
from dominoref.cli.stored import opened_archive
from referee.values import InputError, Separator

if TYPE_CHECKING:
    from referee.records.history import PlayerStatistics


def register(app: typer.Typer) -> None:
    group = typer.Typer()
    group.callback(invoke_without_command=True)(players)
    group.command()(rename)
    app.add_typer(group, name="players")


def players(
    context: typer.Context,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the list to this spreadsheet.")
    ] = None,
    separator: SeparatorOption = None,
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """List the players with their wins, averages and fouls, or rename one."""
    context.obj = json, data_dir
    if context.invoked_subcommand is None:
        with opened_archive(data_dir) as archive:
            everybody = archive.statistics()
        if csv is None:
            print_players(everybody, json)
        else:
            _write_spreadsheet(everybody, csv, separator or usual_separator(csv))


def _write_spreadsheet(everybody: "Sequence[PlayerStatistics]", file: Path, separator: Separator) -> None:
    from referee.records.profiles import statistics_rows
    from referee.records.spreadsheets import csv_text

    try:
        file.write_bytes(csv_text(statistics_rows(everybody), separator).encode())
    except OSError as error:
        raise InputError(f"{file} cannot be written: {(error.strerror or str(error)).lower()}.") from None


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
