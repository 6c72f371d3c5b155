"""Work out what a past move becomes when somebody corrects its tile, seat or place."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from referee.records.events import Amendment, Entry, Join
from referee.records.rehearing import amend
from referee.records.rulings import contact_of, rule, swapped, turned_round, with_action
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Adjust, Cells, Play, SeatAction, Shows, Train
from referee.values import Faces, InputError, Tile


def corrected(
    sheet: Scoresheet,
    move: int,
    tile: Tile | None,
    seat: int | None,
    place: tuple[Faces, Join | None, Cells | None] | None,
    tiles: tuple[Tile, ...] | None,
    train: Train | None = None,
) -> Entry:
    position, entry = sheet.now.find(move)
    action = entry.action
    if (tile or place) and not isinstance(action, Play):
        raise InputError(f"Move {move} is no play, so it has no tile or place to correct.")
    if isinstance(action, Play):
        action = replace(action, faces=entry.faces, cells=entry.cells)
    if tiles is not None:
        if not isinstance(action, Shows):
            raise InputError(f"Move {move} is no shown hand, so it has no tiles to correct.")
        action = replace(action, tiles=tiles)
    if seat is not None:
        if not isinstance(action, SeatAction | Adjust):
            raise InputError(f"Move {move} has no seat to correct.")
        action = replace(action, seat=seat)
    seen = replace(entry.seen, unsure=entry.seen.unsure and not tile)
    seen = replace(seen, seat_guessed=seen.seat_guessed and seat is None)
    entry = replace(with_action(entry, action), seen=seen, corrected=True, undone=False)
    if isinstance(action, Play) and place:
        entry = _placed(position, entry, replace(action, train=train), *place)
    elif isinstance(action, Play) and tile:
        entry = _turned_to_fit(sheet, entry, action, tile)
    if not tile or place:
        rule(position, move, entry.action)  # A seat or a place that cannot be is refused here.
    elif seat is not None:
        position.game.check_seat(seat)
    return entry


def revised(entry: Entry, seat: int | None, faces: Faces, doubts: Mapping[str, bool]) -> Entry:
    """The move as the camera now has it, except for whatever a person has said of it."""
    seen, action = entry.seen, entry.action
    is_tapped = not (entry.from_camera or entry.is_guessed or seen.unsure)
    if entry.corrected or entry.confirmed or is_tapped:
        seat = seat if seen.seat_guessed else None
        faces = faces if seen.unsure or not (entry.corrected or is_tapped) else None
        doubts = {name: doubt and getattr(seen, name) for name, doubt in doubts.items()}
    if faces and not isinstance(action, Play):
        raise InputError(f"Move {entry.id} is no play, so it has no faces to revise.")
    if seat is not None and not isinstance(action, SeatAction):
        raise InputError(f"Move {entry.id} has no seat to revise.")
    entry = replace(entry, seen=replace(seen, **cast(dict[str, Any], doubts)))
    if seat in (None, entry.ruling.seat) and faces in (None, entry.faces):
        return entry
    if isinstance(action, Play):
        action = replace(action, faces=faces or entry.faces, cells=entry.cells)
    if seat is not None and isinstance(action, SeatAction):
        action = replace(action, seat=seat)
    return with_action(entry, action)


def confirmed(entry: Entry) -> Entry:
    return replace(entry, seen=replace(entry.seen, seat_guessed=False, order_guessed=False), confirmed=True)


def _placed(
    position: Position, entry: Entry, play: Play, faces: Faces, join: Join | None, cells: Cells | None
) -> Entry:
    seen = turned_round(entry.seen) if faces != play.faces == swapped(faces) else entry.seen
    play = replace(play, faces=faces, contact=contact_of(position, join) if join else None, cells=cells)
    return replace(with_action(entry, play), join=join, seen=seen)


def _turned_to_fit(sheet: Scoresheet, entry: Entry, play: Play, tile: Tile) -> Entry:
    """Whichever way round leaves the fewest fouls, and then changes the fewest halves."""

    def misfit(candidate: Entry) -> tuple[int, int]:
        fouls = sum(each.is_foul for each in amend(sheet, Amendment.CORRECT, candidate).entries)
        return fouls, sum(
            new != old for new, old in zip(candidate.faces or (), play.faces or (), strict=False)
        )

    ways = dict.fromkeys((tile.faces, swapped(tile.faces)))
    return min((with_action(entry, replace(play, faces=faces)) for faces in ways), key=misfit)
