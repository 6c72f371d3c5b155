"""`dominoref export`: write a stored game to a file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dominoref.cli.options import DataDirOption, LanguageOption
from dominoref.cli.separator import SeparatorOption, usual_separator
from dominoref.cli.stored import opened_archive
from referee.values import InputError, did_you_mean

FORMATS = ("dom", "json", "csv", "html")


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    game: Annotated[
        str, typer.Argument(metavar="[GAME]", help="An id from `dominoref games`, or its start.")
    ] = "last",
    format: Annotated[
        str | None,
        typer.Option(metavar="|".join(FORMATS), help="By default, the output's ending, or else dom."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
    language: LanguageOption = "en",
    separator: SeparatorOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Write a stored game as a record, JSON, CSV, or one HTML file that replays offline."""
    chosen = (format or (output and output.suffix) or "dom").lstrip(".").casefold()
    if chosen not in FORMATS and not format:
        raise InputError(f"The ending of {output} names no format: add --format {'|'.join(FORMATS)}.")
    if chosen not in FORMATS:
        raise InputError(f"There is no --format called '{chosen}': {did_you_mean(chosen, FORMATS)}")
    with opened_archive(data_dir) as archive:
        game = archive.full_id(game)
        if chosen == "html":
            from web.replay_file import replay_file

            text = replay_file(archive.replay(game, language), archive.pictures(game), language)
        else:
            text = archive.export(game, chosen, language, separator or usual_separator(output))
    if output is None:
        # As bytes, so that the file is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
        return
    try:
        output.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{output} cannot be written: {(error.strerror or str(error)).lower()}.") from None
