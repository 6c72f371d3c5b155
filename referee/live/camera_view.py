"""The outlines that pages draw over the camera's picture.

Values come from the log and never from the reading, so nobody is sent a tile that has not been played or
shown, and a correction appears at once.
"""

from itertools import takewhile
from math import dist

from referee.live.view import CameraView, Outline
from referee.messages import Message, say
from referee.records.events import Entry
from referee.records.rulings import swapped
from referee.records.scoresheet import Position
from referee.rules import Play, Shows
from referee.values import Faces, Sighting, Snapshot


def camera_view(snapshot: Snapshot, now: Position | None, language: str) -> CameraView:
    logged = _face_up(now) if now else {}
    return CameraView(
        snapshot.size,
        tuple(_outline(each, logged.get(each.move or 0)) for each in snapshot.sightings if each.lying),
        tuple(say(Message(f"advice.{advice}"), language) for advice in snapshot.advice),
    )


def _face_up(now: Position) -> dict[int, Entry]:
    """This round's plays and shown hands, by id."""
    ending = takewhile(lambda entry: not entry.is_laid and entry.round == now.round, now.entries_back())
    hands = (entry for entry in ending if entry.counts and isinstance(entry.action, Shows))
    return {entry.id: entry for entry in (*now.laid, *now.loose, *hands)}


def _outline(sighting: Sighting, entry: Entry | None) -> Outline:
    corners, centres = sighting.outline, sighting.centres
    if entry and isinstance(entry.action, Play):
        return Outline(_faces(sighting, entry), corners, centres, entry.seen.unsure, entry.is_foul, entry.id)
    if entry and isinstance(entry.action, Shows) and sighting.tile in entry.action.tiles:
        return Outline(sighting.faces, corners, centres, entry.seen.unsure, False, entry.id)
    return Outline(None, corners, centres, unsure=False, foul=False, move=None)


def _faces(sighting: Sighting, entry: Entry) -> Faces:
    """The logged values, in the order of the sighting's centres."""
    if entry.pose is None or sighting.tile == entry.ruling.tile:
        return sighting.faces if sighting.tile == entry.ruling.tile else entry.faces
    straight, crossed = (sum(map(dist, pose, sighting.centres)) for pose in (entry.pose, swapped(entry.pose)))
    return entry.faces if straight <= crossed else swapped(entry.faces)
