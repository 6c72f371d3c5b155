"""How much to believe of a reading of one changed place.

Tiles explain a change, and so does something having gone. Whatever else is there is an obstacle: a hand,
a cup, tiles face down. A tile that an obstacle is on or beside is neither new nor gone, for a while.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.values import Reach, Sighting
from vision.tracker.background import Background
from vision.tracker.evidence import Evidence
from vision.tracker.masks import (
    Grid,
    Mask,
    along_edge,
    area,
    closed,
    fills_picture,
    grown,
    hull,
    overlap,
    parts,
    without_slivers,
)
from vision.tracker.news import went_near
from vision.tracker.sightings import collides

BLOB_GAP_HALVES = 0.6
"""Changes closer together than this are one."""
RIM_HALVES = 0.5
"""A tile's side and its shadow show this far outside its face."""
BESIDE_HALVES = 0.9
FINGER_HALVES = 0.4
LEAST_OBSTACLE_SQUARE_HALVES = 0.6
SHADOW_SQUARE_HALVES = 2.0
FACE_SHARE = 0.75
"""The part of a tile's face that a neighbour's edge or shadow does not reach."""
SWEPT_TILES = 7
SWEPT_SHARE = 0.6
"""More than one hand can cover: the table has been shuffled."""
SURROUNDED_SHARE = 0.9
PALM_MARGIN_HALVES = 1.5
EARLIER_SECONDS = 0.6


@dataclass(frozen=True)
class Finding:
    tiles: tuple[Sighting, ...]
    """The whole table, as far as it can be believed."""
    obstacle: Mask
    obscured: tuple[Sighting, ...]
    """Known tiles that could not be seen for the obstacle. They are among `tiles`."""
    withheld: tuple[Sighting, ...]
    """New tiles that are too close to the obstacle to be believed."""
    undecided: Mask
    """What is to be read again once the obstacle has been waited out."""


@dataclass(frozen=True)
class Judgement:
    evidence: Evidence
    background: Background
    grid: Grid
    known: tuple[Sighting, ...]
    departed: Sequence[Reach]

    def weigh(self, place: Mask, found: Sequence[Sighting], patient: bool) -> Finding:
        """Once no longer `patient`, a sure reading counts even beside an obstacle."""
        touched, found = self._in_question(place, found)
        again, new = self.evidence.find_again(touched, found)
        missing = [tile for tile in touched if tile not in again]
        obstacle = self._obstacle(place, [*new, *again.values()], missing)
        if obstacle.any() and not missing:
            only_light = self._shine_through(place, list(again.values()))
            if only_light or any(self._lies_on(obstacle, tile) for tile in new):
                obstacle = self.grid.nothing()
        beside = grown(obstacle, BESIDE_HALVES * self.grid.half)

        # Only an arm hides tiles for long. Under a heap of backs in the middle of the table, they are gone.
        at_edge = bool(along_edge(place).any())
        swept = len(missing) >= max(SWEPT_TILES, SWEPT_SHARE * len(self.known))
        hides = at_edge or fills_picture(place) or (patient and not swept)
        covered = self._on(beside, missing) if hides else []
        # What is too small for a hand, and is joined to no arm, is a long shadow or a thick tile's side.
        harmless = not at_edge and area(obstacle) < SHADOW_SQUARE_HALVES * self.grid.half**2
        withheld = [
            tile
            for tile in self._on(beside, new)
            if collides(tile, covered)
            or (tile.unsure and (patient or not harmless))
            or (patient and not harmless and not self._came_after(tile, obstacle))
        ]
        arrived = [self.dated(tile) for tile in new if tile not in withheld]
        seen, moved = [*arrived, *again.values()], {tile.tile for tile in arrived}
        obscured = [tile for tile in covered if tile.tile not in moved and not collides(tile, seen)]
        gone = [tile for tile in missing if tile not in obscured]

        undecided = self.grid.nothing()
        if patient and (obscured or withheld or at_edge):
            undecided = self._attached(place, obstacle) & (beside | ~self._with_rims([*arrived, *gone]))
        stayed = [again.get(tile, tile) for tile in self.known if tile not in gone]
        return Finding((*stayed, *arrived), obstacle, tuple(obscured), tuple(withheld), undecided)

    def undisturbed(self, tiles: Sequence[Sighting]) -> list[Sighting]:
        """Those with no change on or beside them."""
        disturbed = self._on(grown(self.background.changed, BESIDE_HALVES * self.grid.half), tiles)
        return [tile for tile in tiles if tile not in disturbed]

    def dated(self, tile: Sighting) -> Sighting:
        face = self.grid.under([tile], FACE_SHARE)
        return replace(tile, since=self.background.arrival(face)) if face.any() else tile

    def _came_after(self, tile: Sighting, obstacle: Mask) -> bool:
        """Whether another arm laid it and left, beside what lay there already and so is not on it."""
        near = obstacle & grown(self.grid.under([tile]), 2 * BESIDE_HALVES * self.grid.half)
        since = self.dated(tile).since
        if since is None or self.background.changed_since(near) > since - EARLIER_SECONDS:
            return False
        then = (reach for reach in self.departed if reach.began <= since <= reach.ended)
        return any(went_near(reach, [tile.middle], self.grid.half_pixels) for reach in then)

    def _in_question(self, place: Mask, found: Sequence[Sighting]) -> tuple[list[Sighting], list[Sighting]]:
        """The known tiles that may have changed, and the found ones that have a say in it."""
        # What lies under some other change may be half covered, and gets a reading of its own.
        here = {*self._on(place, found), *self.undisturbed(found)}
        found = [tile for tile in found if tile in here]
        sure, changed = [tile for tile in found if not tile.unsure], self._on(place, self.known, FACE_SHARE)
        touched = [tile for tile in self.known if tile in changed or (tile.unsure and collides(tile, sure))]
        # Two halves of neighbouring tiles can pass for a tile, but not if those have lain there all along.
        untouched = [tile for tile in self.known if tile not in touched]
        return touched, [tile for tile in found if not collides(tile, untouched)]

    def _obstacle(self, place: Mask, seen: Sequence[Sighting], missing: Sequence[Sighting]) -> Mask:
        half, least = self.grid.half, LEAST_OBSTACLE_SQUARE_HALVES * self.grid.half**2
        # A hand of the table's own colour shows only as an outline, so gaps are filled first.
        unexplained = closed(place & self.background.changed, half / 2) & ~self._with_rims(seen)
        vacated, obstacle = self._with_rims(missing), self.grid.nothing()
        for part in parts(without_slivers(unexplained, FINGER_HALVES * half / 2), at_least=least):
            if area(part & ~vacated) >= least and not self.background.has_left(part):
                obstacle |= part
        return obstacle

    def _shine_through(self, place: Mask, tiles: Sequence[Sighting]) -> bool:
        """Whether known tiles can be read in the very midst of the change, which makes it light or shade."""
        rest = place & ~self._with_rims(tiles)
        return len(tiles) > 1 and bool(rest.any()) and self._surrounds(hull(rest), tiles, 1)

    def _lies_on(self, obstacle: Mask, tile: Sighting) -> bool:
        """What lies all round a clear tile, wider than a palm, is bare table: a heap has gone from there."""
        return not tile.unsure and self._surrounds(obstacle, [tile], PALM_MARGIN_HALVES)

    def _surrounds(self, place: Mask, tiles: Sequence[Sighting], margin_halves: float) -> bool:
        under = self._with_rims(tiles)
        ring = grown(under, margin_halves * self.grid.half) & ~under
        return area(ring & place) > SURROUNDED_SHARE * area(ring)

    def _attached(self, place: Mask, obstacle: Mask) -> Mask:
        """An arm is kept whole: taking a piece of it for table would leave a seam, or cut off the hand."""
        attached = self.grid.nothing()
        for piece in parts(place, BLOB_GAP_HALVES * self.grid.half):
            if overlap(piece, obstacle):
                attached |= grown(piece, 1)
        return attached

    def _on(self, place: Mask, tiles: Sequence[Sighting], scale: float = 1.0) -> list[Sighting]:
        return [tile for tile in tiles if overlap(self.grid.under([tile], scale), place)]

    def _with_rims(self, tiles: Sequence[Sighting]) -> Mask:
        return grown(self.grid.under(tiles), RIM_HALVES * self.grid.half)
