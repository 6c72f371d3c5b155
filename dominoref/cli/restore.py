"""`dominoref restore`: merge a backup into the stored games."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from dominoref.cli.options import DataDirOption
from dominoref.cli.output import JsonFlag, print_json, print_line
from dominoref.cli.stored import opened_archive

_COUNTS = {
    "added": "Games added",
    "continued": "Unfinished games that the backup had played further",
    "present": "Games that were here already",
    "damaged": "Games that are damaged in the backup, and were left out",
    "pictures": "Photos added",
    "pictures_left_out": "Photos left out (raise the cap on the History page, and restore again)",
}


def register(app: typer.Typer) -> None:
    app.command()(restore)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or any folder's games.sqlite3.")],
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """Add the games and photos of a backup that are missing here. Nothing is removed."""
    with opened_archive(data_dir) as archive:
        counts = asdict(archive.restore(file.expanduser()))
    if json:
        print_json({"file": str(file), **counts})
        return
    for name, words in _COUNTS.items():
        if counts[name] or name == "added":
            print_line(f"{words}: {counts[name]:,}")
