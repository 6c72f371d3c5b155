"""The reader's front: a picture in, the tiles that lie face up in it out."""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from referee.values import Marking, Plane, Sighting, Snapshot, TileSet
from vision.drawing.paint import Array
from vision.photos import Picture
from vision.reader.advice import advise
from vision.reader.calibration import calibrated
from vision.reader.candidates import PLAIN_HEAT, Candidate, Examiner, outlines
from vision.reader.company import lying_chances
from vision.reader.faces import FACE_READERS
from vision.reader.nets import net, sigmoid
from vision.reader.plane import half_pixels_at
from vision.reader.pyramid import Pyramid, shifting
from vision.reader.quads import half_sizes, mapped, stacked
from vision.reader.readings import sightings_from
from vision.reader.search import Box, Search
from vision.reader.selection import likelier_than, pairing_chances, presences, same_places

_REGION_MARGIN_HALVES = 1.8
_CROP_REACH_HALVES = 1.7
_CROP_PIXELS = 320


class Reader:
    """With no set, it reads any pips from 0 to 12. It keeps no state, so threads may share one."""

    def __init__(self, tile_set: TileSet | None = None, threads: int | None = None) -> None:
        self.tile_set = tile_set
        self._marking = tile_set.marking if tile_set else Marking.PIPS
        self._finder = net("finder", threads)
        self._examiner = Examiner(net("tiles", threads), self._marking)
        net_name, self._read_faces = FACE_READERS[self._marking]
        self._marks = net(net_name, threads)

    def read(self, picture: Picture) -> Snapshot:
        """Read a whole picture, knowing nothing of it."""
        pyramid = Pyramid(picture)
        search = Search(self._finder, self._examiner, pyramid)
        tiles, plane = search.everywhere()
        tiles = _in_reading_order(tiles)
        paired = pairing_chances(tiles, search.candidates, plane)
        sightings = tuple(self._sightings(pyramid, tiles, plane, paired).values())
        return Snapshot(sightings, pyramid.size, plane, advice=advise(picture, sightings, plane))

    def read_region(self, picture: Picture, box: Box, plane: Plane) -> tuple[Sighting, ...]:
        """The tiles whose middles are in the box, on a table whose plane is known."""
        left, top, right, bottom = box
        height, width = picture.shape[:2]
        margin = round(
            _REGION_MARGIN_HALVES * half_pixels_at(plane, np.array([left + right, top + bottom]) / 2)
        )
        wider = (
            max(left - margin, 0),
            max(top - margin, 0),
            min(right + margin, width),
            min(bottom + margin, height),
        )
        if wider[0] >= wider[2] or wider[1] >= wider[3]:
            return ()
        pyramid = Pyramid(picture)
        tiles = Search(self._finder, self._examiner, pyramid, size_known=True).within(wider, plane)
        inside = [
            tile for tile in tiles if left <= tile.middle[0] <= right and top <= tile.middle[1] <= bottom
        ]
        return tuple(self._sightings(pyramid, inside, plane).values())

    def read_again(self, picture: Picture, sightings: Sequence[Sighting]) -> tuple[Sighting | None, ...]:
        """What lies now where each of these lay: None where that is no longer a tile."""
        pyramid = Pyramid(picture)
        places = stacked(_clockwise(sighting) for sighting in sightings)
        candidates = [Candidate(place, PLAIN_HEAT) for place in places]
        self._examiner.settle(pyramid, candidates)
        unmoved = list(compress(candidates, same_places(places, outlines(candidates)).diagonal()))
        read = self._sightings(pyramid, likelier_than(0, unmoved, None), None)
        return tuple(read.get(each) for each in candidates)

    def _sightings(
        self, pyramid: Pyramid, tiles: Sequence[Candidate], plane: Plane | None, paired: Array | float = 1.0
    ) -> dict[Candidate, Sighting]:
        """Leaves out any that is likelier not to be a lying tile than to be what it was read as."""
        quads = [tile.quad for tile in tiles]
        chances, wild = self._read_faces(self._marks, pyramid, tiles, self.tile_set)
        lying = lying_chances(tiles, plane, pyramid.size)
        there = sigmoid(presences(tiles, plane)) * lying
        sightings = sightings_from(quads, chances, wild, (there * paired).tolist(), self.tile_set)
        read = zip(tiles, sightings, (1 - there) * paired, strict=True)
        return {tile: self._calibrated(seen, tile) for tile, seen, absent in read if seen.confidence > absent}

    def _calibrated(self, sighting: Sighting, tile: Candidate) -> Sighting:
        return calibrated(sighting, tile.tile_logit, self._marking)


def crop_tile(picture: Picture, sighting: Sighting) -> Picture:
    """A square round the tile, with enough of its neighbours to show a person which one is meant."""
    reach = _CROP_REACH_HALVES * max(float(np.hypot(*np.subtract(*sighting.centres))), 1)
    shrinking, (x, y) = 2 * reach / _CROP_PIXELS, sighting.middle
    to_picture = shifting(x - reach, y - reach) @ np.diag([shrinking, shrinking, 1])
    crop = Pyramid(picture).view(to_picture, (_CROP_PIXELS, _CROP_PIXELS), shrinking)
    outline = mapped(np.array(sighting.outline), np.linalg.inv(to_picture))
    around = outline.mean(axis=0) + (outline - outline.mean(axis=0)) * 1.08
    cv2.polylines(crop, [np.rint(around).astype(np.int32)], True, (0, 190, 255), 2, cv2.LINE_AA)
    return crop


def _clockwise(sighting: Sighting) -> np.ndarray:
    """Its outline in the nets' order, wherever the sighting's own starts and whichever way it runs."""
    outline, (first, second) = np.array(sighting.outline, float), np.array(sighting.centres)
    along, offsets = second - first, outline - outline.mean(axis=0)
    angles = np.arctan2(offsets @ (-along[1], along[0]), offsets @ along)
    return np.asarray(outline[np.argsort(angles)])


def _in_reading_order(tiles: Sequence[Candidate]) -> list[Candidate]:
    quads = outlines(tiles)
    x, y = quads.mean(axis=1).T
    row = 1.5 * np.median(half_sizes(quads)) if tiles else 1
    return [tiles[n] for n in np.lexsort((x, y // row))]
