"""`dominoref export`: write a stored game to a file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.cli.options import DataDirOption, LanguageOption
from dominoref.cli.output import complain
from dominoref.cli.progress import Progress
from dominoref.cli.separator import SeparatorOption, usual_separator
from dominoref.cli.stored import opened_archive
from referee.values import InputError, did_you_mean

if TYPE_CHECKING:
    from referee.records.archive import Archive

FORMATS = ("dom", "json", "csv", "html", "mp4")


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
    highlights: Annotated[
        bool, typer.Option("--highlights", help="In a film, keep only the scores, fouls and round ends.")
    ] = False,
    language: LanguageOption = "en",
    separator: SeparatorOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Write a stored game as a record, JSON, CSV, one HTML file that replays offline, or a film to share."""
    chosen = (format or (output and output.suffix) or "dom").lstrip(".").casefold()
    if chosen not in FORMATS and not format:
        raise InputError(f"The ending of {output} names no format: add --format {'|'.join(FORMATS)}.")
    if chosen not in FORMATS:
        raise InputError(f"There is no --format called '{chosen}': {did_you_mean(chosen, FORMATS)}")
    if highlights and chosen != "mp4":
        raise InputError("--highlights is for a film: add --format mp4.")
    with opened_archive(data_dir) as archive:
        game = archive.full_id(game)
        if chosen == "mp4":
            _export_film(archive, game, output, highlights, language)
            return
        if chosen == "html":
            from web.replay_file import replay_file

            text = replay_file(
                archive.replay(game, language), archive.pictures(game), language, archive.hindsight(game)
            )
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


def _export_film(archive: "Archive", game: str, output: Path | None, highlights: bool, language: str) -> None:
    from dominoref.video.film import write_film

    if output is None or (output.exists() and not output.is_file()):
        raise InputError("A film needs a file to go to, as in -o film.mp4.")
    for clip in archive.videos.clips(game):
        if not clip.is_there:
            complain(f"The video {clip.path} has been moved or changed, so the film shows stills instead.")
        elif output.exists() and output.samefile(clip.path):
            raise InputError(f"{output} is the video that this game was refereed from: name another file.")
    progress = Progress(output.name)
    try:
        seconds = write_film(
            archive, game, output, highlights=highlights, language=language, on_progress=progress.show
        )
    finally:
        progress.clear()
    print(
        f"Wrote {output}, which plays for {round(seconds) // 60}:{round(seconds) % 60:02}.", file=sys.stderr
    )
