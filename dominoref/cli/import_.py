"""`dominoref import`: add game records to the stored games."""

from dataclasses import asdict
from typing import Annotated

import typer

from dominoref.cli.options import DataDirOption, LanguageOption
from dominoref.cli.output import UNUSABLE_INPUT, JsonFlag, complain, print_json, print_line
from dominoref.cli.stored import opened_archive
from referee.values import InputError


def register(app: typer.Typer) -> None:
    app.command("import")(import_records)


def import_records(
    records: Annotated[list[str], typer.Argument(metavar="RECORD...", help="Game records (.dom files).")],
    again: Annotated[bool, typer.Option("--again", help="Add a game even if it is stored already.")] = False,
    language: LanguageOption = "en",
    json: JsonFlag = False,
    data_dir: DataDirOption = None,
) -> None:
    """Add game records to the stored games, to replay them and count them in the statistics."""
    from referee.messages import language_named
    from referee.records.dom import load_record

    language, status = language_named(language), 0
    with opened_archive(data_dir) as archive:
        for file in records:
            try:
                game = archive.add(load_record(file), language, again)
            except InputError as error:
                complain(str(error))
                status = UNUSABLE_INPUT
                continue
            if json:
                print_json({"file": file, **asdict(game)})
                continue
            print_line(f"{file} is {'already' if game.duplicate else 'now'} game {game.id}.")
            for warning in game.warnings:
                complain(f"{file}: {warning.message}")
    raise typer.Exit(status)
