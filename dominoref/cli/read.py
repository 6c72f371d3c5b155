"""`dominoref read`: list the tiles in photos."""

from pathlib import Path
from typing import Annotated

import typer

from dominoref.cli.options import LanguageOption
from dominoref.cli.output import UNUSABLE_INPUT, JsonFlag, complain, print_json, print_line
from dominoref.reading import SeenTile, seen_tile
from referee.values import SETS, InputError, Sighting, Snapshot, tile_set


def register(app: typer.Typer) -> None:
    app.command()(read)


def read(
    photos: Annotated[
        list[Path], typer.Argument(metavar="PHOTO...", readable=False, help="JPEG, PNG, WebP or HEIC.")
    ],
    set_name: Annotated[
        str | None,
        typer.Option("--set", metavar="NAME", help=f"{', '.join(SETS)}. Without it: 0 to 15."),
    ] = None,
    as_json: JsonFlag = False,
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo here with its tiles marked.")
    ] = None,
    language: LanguageOption = "en",
) -> None:
    """List the tiles in each photo, and add up those that lie face up."""
    from dominoref.cli.annotating import save_marked
    from referee.messages import language_named
    from vision.drawing.annotation import annotate as marked
    from vision.photos import encode_jpeg, open_photo
    from vision.reader import Reader

    language = language_named(language)
    reader = Reader(None if set_name is None else tile_set(set_name))
    all_usable = True
    for path in photos:
        try:
            photo = open_photo(path)
            snapshot = reader.read(photo.picture)
            if as_json:
                tiles = [seen_tile(each, photo.at_full_size) for each in snapshot.sightings]
                print_json(_as_json(path, tiles, snapshot, language))
            else:
                print_line("\n".join(_as_lines(path, snapshot, language)))
            if annotate:
                save_marked(encode_jpeg(marked(photo.picture, snapshot.sightings), 90), annotate, path.stem)
        except InputError as error:
            complain(str(error))
            all_usable = False
    if not all_usable:
        raise typer.Exit(UNUSABLE_INPUT)


def _pips(snapshot: Snapshot) -> int:
    return sum(sighting.tile.pips for sighting in snapshot.sightings if sighting.lying)


def _advice(snapshot: Snapshot, language: str) -> list[str]:
    from referee.messages import Message, say

    return [say(Message(f"advice.{advice}"), language) for advice in snapshot.advice]


def _as_json(path: Path, tiles: list[SeenTile], snapshot: Snapshot, language: str) -> dict[str, object]:
    return {
        "file": str(path),
        "tiles": [_tile_json(each) for each in tiles],
        "pips": _pips(snapshot),
        "advice": _advice(snapshot, language),
        "advice_codes": list(snapshot.advice),
    }


def _tile_json(seen: SeenTile) -> dict[str, object]:
    tile: dict[str, object] = {
        "tile": str(seen.tile),
        "confidence": round(seen.confidence, 4),
        "lying": seen.lying,
        "halves": [
            {"value": half.value, "centre": [round(each) for each in half.centre]} for half in seen.halves
        ],
    }
    if seen.unsure:
        others = [{"tile": str(other), "confidence": round(chance, 4)} for other, chance in seen.alternatives]
        tile |= {"unsure": True, "alternatives": others}
    return tile


def _listed(sightings: list[Sighting]) -> str:
    return "  ".join(f"{each.tile}{'?' * each.unsure}" for each in sightings)


def _as_lines(path: Path, snapshot: Snapshot, language: str) -> list[str]:
    from referee.messages import Message, say

    ordered = sorted(snapshot.sightings, key=lambda sighting: sighting.tile, reverse=True)
    tiles, held = ([each for each in ordered if each.lying is lying] for lying in (True, False))
    lines = [
        f"{path}: {say(Message('read.total', {'tiles': len(tiles), 'pips': _pips(snapshot)}), language)}"
    ]
    if tiles:
        lines.append(f"  {_listed(tiles)}")
    if held:
        lines.append(f"  {say(Message('read.not-lying', {'tiles': _listed(held)}), language)}")
    for each in tiles:
        if each.unsure:
            others = ", ".join(dict.fromkeys(str(guess.tile) for guess in each.alternatives))
            doubt = Message(
                "read.could-be" if others else "read.unsure", {"tile": str(each.tile), "others": others}
            )
            lines.append(f"  {say(doubt, language)}")
    return lines + [f"  {sentence}" for sentence in _advice(snapshot, language)]
