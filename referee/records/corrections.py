"""Work out what a past move becomes when somebody corrects its tile, seat or place."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, cast

from referee.messages import refusal
from referee.records.events import Entry, Join
from referee.records.rehearing import fouls_in_round
from referee.records.rulings import contact_of, rule, swapped, turned_round, with_action
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Adjust, Cells, Out, Play, SeatAction, Shows, Train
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
        raise refusal("no-play", move=move)
    if isinstance(action, Play):
        action = replace(action, faces=entry.faces, cells=entry.cells)
    if tiles is not None:
        if not isinstance(action, Shows):
            raise refusal("no-hand", move=move)
        action = replace(action, tiles=tiles)
    if seat is not None:
        if not isinstance(action, SeatAction | Adjust):
            raise refusal("no-seat", move=move)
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


def following_the_lead(sheet: Scoresheet, changed: Entry) -> list[Entry]:
    """Tapped moves take their seats from whose turn it is, so with another leader they all move round.

    The answer is those later moves of the round, if moving them leaves fewer fouls.
    """
    position, lead = sheet.now.find(changed.id)
    old, new = lead.ruling.seat, changed.ruling.seat
    if not (old and new and old != new and lead.is_laid) or any(each.ruling.seat for each in position.laid):
        return []
    later = takewhile(lambda each: each.round == lead.round, sheet.now.entries(since=position.length + 1))
    moved = [
        with_action(each, replace(_as_it_lies(each), seat=(seat - 1 + new - old) % len(lead.scores) + 1))
        for each in later
        if isinstance(each.action, SeatAction) and (seat := each.ruling.seat) and not each.from_camera
    ]
    turns_only = [each for each in moved if not isinstance(each.action, Shows | Out)]
    return min(([], moved, turns_only), key=lambda entries: fouls_in_round(sheet, changed, *entries))


def _as_it_lies(entry: Entry) -> Any:
    action = entry.action
    return replace(action, faces=entry.faces, cells=entry.cells) if isinstance(action, Play) else action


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
        fouls = fouls_in_round(sheet, candidate)
        return fouls, sum(
            new != old for new, old in zip(candidate.faces or (), play.faces or (), strict=False)
        )

    ways = dict.fromkeys((tile.faces, swapped(tile.faces)))
    return min((with_action(entry, replace(play, faces=faces)) for faces in ways), key=misfit)
