"""A game told in photos: each is read whole, with the one before it as evidence."""

from dataclasses import replace

from referee.values import Sighting, Snapshot
from vision.photos import Picture
from vision.reader import Reader, advise, estimate_plane
from vision.sources import Frame
from vision.tracker.evidence import Evidence
from vision.tracker.looks import Looks


class PhotoTracker:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._looks = Looks()
        self._picture: Picture | None = None
        self._tiles: tuple[Sighting, ...] = ()

    def see(self, frame: Frame) -> Snapshot | None:
        if frame.picture is self._picture:
            return None
        self._picture = picture = frame.picture
        snapshot = self._reader.read(picture)
        snapshot = replace(snapshot, sightings=tuple(each for each in snapshot.sightings if each.lying))
        again, new = Evidence(self._reader, self._looks, picture).find_again(self._tiles, snapshot.sightings)
        if again:
            tiles = (*(again[tile] for tile in self._tiles if tile in again), *new)
            plane = estimate_plane(tiles, frame.size)
            snapshot = Snapshot(tiles, frame.size, plane, advice=advise(picture, tiles, plane))
        self._tiles = snapshot.sightings
        self._looks.remember(self._tiles, picture)
        return replace(snapshot, photo=frame.photo)
