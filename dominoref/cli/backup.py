"""`dominoref backup`: copy every game and photo to one file."""

from pathlib import Path
from typing import Annotated

import typer

from dominoref.cli.options import DataDirOption
from dominoref.cli.output import JsonFlag, print_json, print_line
from dominoref.cli.stored import opened_archive
from referee.values import InputError


def register(app: typer.Typer) -> None:
    app.command()(backup)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or an older backup to replace.")],
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """Copy every stored game, with its photos, to one file. It is safe while a server is running."""
    with opened_archive(data_dir) as archive:
        # A mistyped folder must not put an empty backup in place of a good one.
        if not archive.database.path.exists():
            raise InputError(f"{archive.folder} holds no games to back up: name the folder with --data-dir.")
        games = archive.backup(file.expanduser())
    if json:
        print_json({"file": str(file), "games": games})
    else:
        print_line(f"{file} holds {games:,} game{'s' * (games != 1)}.")
