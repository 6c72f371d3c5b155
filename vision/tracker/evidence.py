"""Find known tiles again in a new reading. Earlier pictures are evidence; the rules never are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist

import cv2
import numpy as np

from referee.values import Point, Sighting
from vision.photos import Picture
from vision.reader import Reader
from vision.tracker.looks import Likeness, Looks
from vision.tracker.sightings import (
    SAME_PLACE_HALVES,
    at_place_of,
    better_reading,
    carried,
    collides,
    half_pixels,
    lying_at,
    through,
)

ANCHOR_HALVES = 4
"""So many halves must agree before a whole layout is taken to have moved."""


@dataclass(frozen=True)
class Evidence:
    reader: Reader
    looks: Looks
    picture: Picture

    def find_again(
        self, known: Sequence[Sighting], found: Sequence[Sighting]
    ) -> tuple[dict[Sighting, Sighting], list[Sighting]]:
        """Each known tile that is still on the table, with how it lies now; and the new tiles."""
        again: dict[Sighting, Sighting] = {}
        moved = _carried_along(known, found)
        guesses = dict.fromkeys([*zip(known, moved, strict=True), *zip(known, known, strict=True)])

        def open_guesses() -> Iterator[tuple[Sighting, Sighting]]:
            return (
                (tile, place)
                for tile, place in guesses
                if tile not in again and not collides(place, again.values())
            )

        for tile, place in open_guesses():
            if (seen := at_place_of(place, found)) and self._is_same(tile, seen):
                again[tile] = lying_at(better_reading(tile, seen), seen)
        new = [tile for tile in found if not collides(tile, again.values())]
        for tile, place in open_guesses():
            likeness = self.looks.likeness(tile, self.picture, place)
            # Whatever was found across a tile that looks as it did is two halves paired wrongly.
            if likeness is Likeness.SAME and not (
                (tile.unsure and collides(place, new)) or at_place_of(place, new)
            ):
                again[tile] = place
            elif not collides(place, new):
                (seen,) = self.reader.read_again(self.picture, [place])
                if self._is_same(tile, seen) if seen else likeness is Likeness.SIMILAR:
                    again[tile] = lying_at(tile, seen or place)
                elif seen and not seen.unsure:
                    new.append(seen)
        return again, [tile for tile in new if not collides(tile, again.values())]

    def _is_same(self, tile: Sighting, seen: Sighting) -> bool:
        if seen.faces == tile.faces:
            return True
        if seen.tile == tile.tile and not (seen.unsure or tile.unsure):
            return False  # It has been turned round.
        likeness = self.looks.likeness(tile, self.picture, seen)
        doubtful = seen.unsure and seen.tile != tile.tile
        return likeness is Likeness.SAME or (likeness is Likeness.SIMILAR and doubtful)


def _carried_along(known: Sequence[Sighting], found: Sequence[Sighting]) -> Sequence[Sighting]:
    """Where the known tiles would be if they had all moved as those that were found again did."""
    counts = Counter(each.tile for each in known)
    anchors = {
        each.tile: each for each in known if counts[each.tile] == 1 and len(set(each.faces or ())) == 2
    }
    was: list[Point] = []
    now: list[Point] = []
    for tile in found:
        if old := anchors.get(tile.tile):
            was += old.centres
            now += tile.centres if tile.faces == old.faces else tile.centres[::-1]
    if len(was) < ANCHOR_HALVES:
        return known
    shift, agreeing = cv2.estimateAffinePartial2D(
        np.array(was, np.float32),
        np.array(now, np.float32),
        ransacReprojThreshold=SAME_PLACE_HALVES * half_pixels(found[0]),
    )
    if shift is None or agreeing.sum() < ANCHOR_HALVES:
        return known
    moved = [carried(tile, through(np.vstack([shift, (0, 0, 1)]))) for tile in known]
    return known if all(dist(a.middle, b.middle) < 1 for a, b in zip(known, moved, strict=True)) else moved
