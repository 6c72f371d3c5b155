"""`dominoref referee`: rule on a game that was filmed or photographed."""

import gc
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dominoref.cli.options import (
    DataDirOption,
    LanguageOption,
    PlayersOption,
    SettingsOption,
    VariantOption,
    chosen_players,
    chosen_variant,
)
from dominoref.cli.output import UNUSABLE_INPUT, JsonFlag, complain, print_json, print_line
from dominoref.cli.progress import Progress
from dominoref.cli.stored import opened_archive

if TYPE_CHECKING:
    from referee.records.archive import Archive

COLLECTED_EVERY_OBJECTS = 20_000
"""At Python's usual 700, looking for garbage takes a twentieth of the time."""


def register(app: typer.Typer) -> None:
    app.command()(referee)


def referee(
    recording: Annotated[
        Path, typer.Argument(metavar="VIDEO|FOLDER", help="A video of a game, or a folder of photos of it.")
    ],
    variant: VariantOption,
    players: PlayersOption = None,
    settings: SettingsOption = None,
    json: JsonFlag = False,
    annotate: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Save frames here with the tracks, the arms and the verdicts marked."
        ),
    ] = None,
    keep_video: Annotated[
        bool, typer.Option("--keep-video", help="Keep a small copy for the replay, so that the file may go.")
    ] = False,
    data_dir: DataDirOption = None,
    language: LanguageOption = "en",
) -> None:
    """Rule on a game in a video or a folder of photos, and save it for replay."""
    gc.set_threshold(COLLECTED_EVERY_OBJECTS)
    from dominoref.cli.annotating import Annotator
    from dominoref.cli.commentary import commentary
    from dominoref.video.film_index import FilmIndex
    from referee.live.table import Table
    from referee.messages import language_named
    from referee.rules import Game
    from vision.tracker import Pictures, open_recording

    language, progress = language_named(language), Progress(recording.name)
    game = Game.new(chosen_variant(variant, settings, draws="untold"), chosen_players(players))
    footage = open_recording(recording, game.variant.tile_set, progress.show)
    gc.freeze()
    plays = 0
    with opened_archive(data_dir) as archive, Table(archive) as table:
        with FilmIndex(table, recording) as index:
            table.start(game.variant, game.names)
            annotator = Annotator(annotate, footage, table) if annotate else None
            for snapshot, events in commentary(table, footage, Pictures(footage), language):
                for event in events:
                    progress.clear()
                    plays += event["event"] == "play"
                    print_json(event) if json else print_line(_line(event, language))
                if annotator:
                    annotator.note(snapshot, [_line(event, language).strip() for event in events])
        progress.clear()
        if not plays:
            complain(f"No tile was laid in {recording}.")
        elif not table.problem:
            for game_id in index.games:
                print(f"Saved as game {game_id}.", file=sys.stderr)
                if keep_video:
                    _keep_video(archive, game_id)
    for problem in footage.problems:
        complain(str(problem))
    raise typer.Exit(UNUSABLE_INPUT if footage.problems else 0)


def _keep_video(archive: "Archive", game_id: str) -> None:
    from dominoref.video.copying import copy_films

    progress = Progress("Copying the video")
    try:
        copy_films(archive.videos, game_id, progress.show)
    finally:
        progress.clear()


def _line(event: Mapping[str, Any], language: str) -> str:
    from dominoref.cli.events import readable
    from referee.messages import Message, say

    minutes, seconds = divmod(round(event.get("at", 0), 1), 60)
    moment = event.get("photo") or f"{minutes:.0f}:{seconds:04.1f}"
    doubts = ["unsure"] * event.get("unsure", False) + [
        f"guessed-{what}" for what in event.get("guessed", ())
    ]
    notes = [say(Message(f"watching.{doubt}"), language) for doubt in doubts]
    return " ".join([f"{moment:>8} ", readable(event), *notes])
