"""The reader's front: a picture in, the tiles whose faces show in it out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import cv2
import numpy as np

from referee.values import Marking, Plane, Point, Sighting, Snapshot, TileSet
from vision.drawing.paint import Array
from vision.photos import Picture
from vision.reader.advice import advise
from vision.reader.blanks import BLANK_CONFIDENCE, blanks_in, divider_contrast, lit_like, still_blank
from vision.reader.calibration import Evidence, calibrated, others_doubts
from vision.reader.candidates import PLAIN_HEAT, Candidate, Examiner, outlines, vouched_for
from vision.reader.company import cloth_logits, lying_chances
from vision.reader.examples import Examples, thumbnails
from vision.reader.faces import read_faces
from vision.reader.finder import BEST_HALF_PIXELS
from vision.reader.nets import net, sigmoid
from vision.reader.plane import half_pixels_at
from vision.reader.plausibility import Presence, at_face_value, in_doubt, likeliest, rivals_of, terms
from vision.reader.pyramid import Box, Pyramid, shifting
from vision.reader.quads import half_sizes, mapped, stacked
from vision.reader.readings import sightings_from
from vision.reader.search import Search
from vision.reader.selection import likelier_than, same_places
from vision.reader.sets import likeliest_values, surplus_logits

_REGION_MARGIN_HALVES = 1.35
_CROP_REACH_HALVES = 1.7
_CROP_PIXELS = 320
_LEAST_CONFIDENCE = 0.08
_PLAINLY_THERE = 0.8


class Reader:
    """With no set, it reads pips or numerals from 0 to 15.

    Its only state is in `examples`. With none it learns nothing, and threads may share it.
    """

    def __init__(
        self, tile_set: TileSet | None = None, threads: int | None = None, examples: Examples | None = None
    ) -> None:
        self.tile_set, self.examples = tile_set, examples
        self._nets = partial(net, threads=threads)  # the others are loaded when a tile needs them
        self._finder = self._nets("finder")
        self._examiner = Examiner(self._nets, tile_set.marking if tile_set else Marking.PIPS)

    def read(self, picture: Picture) -> Snapshot:
        """Read a whole picture, knowing nothing of it. Tiles that are held, racked or standing come last."""
        pyramid = Pyramid(picture)
        search = Search(self._finder, self._examiner, pyramid)
        tiles, plane = search.everywhere(thoroughly=True)
        if tiles and not in_doubt(tiles, rivals_of(tiles, search.candidates, plane), plane):
            settled = at_face_value(tiles, plane)
        else:
            tiles, plane = search.in_other_views(tiles, plane)
            settled = self._settled(pyramid, tiles, search.candidates, plane)
        tiles = _in_reading_order(list(settled))
        flat = tuple(self._sightings(pyramid, tiles, plane, settled).values())
        raised = _in_reading_order(search.above(tiles, plane))
        held = [replace(each, lying=False) for each in self._sightings(pyramid, raised, None).values()]
        sightings = tuple(sorted((*flat, *held), key=lambda each: not each.lying))
        return Snapshot(
            sightings, pyramid.size, plane, advice=advise(picture, sightings, plane, self.tile_set)
        )

    def read_lying(self, picture: Picture) -> tuple[Sighting, ...]:
        """The lying tiles in a live frame, or a part of one, at any size that a live table may have."""
        pyramid = Pyramid(picture)
        search = Search(self._finder, self._examiner, pyramid)
        tiles, plane = search.everywhere(thoroughly=False)
        settled = self._settled(pyramid, tiles, search.candidates, plane)
        seen = self._sightings(pyramid, list(settled), plane, settled)
        return tuple(each for each in seen.values() if each.lying)

    def read_region(
        self, picture: Picture, box: Box, plane: Plane, known: Sequence[Sighting] = (), zoom: float = 1
    ) -> tuple[Sighting, ...]:
        """The lying tiles whose middles are in the box, on a table whose plane is known.

        The `known` tiles are taken to lie where they did: they are neither read nor returned. What the finder
        is blind to at one `zoom`, it often sees at another.
        """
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
        widest = _widened(wider, margin)
        pyramid = Pyramid(picture, widest)
        search = Search(self._finder, self._examiner, pyramid, size_known=True)
        near = vouched_for(pyramid, [_clockwise(each) for each in known if _holds(widest, each.middle)])
        search.take_as_read(near)
        found = search.within(wider, plane, half_pixels=zoom * BEST_HALF_PIXELS)
        tiles = [tile for tile in found if tile not in near and _holds(box, tile.middle)]
        seen = [each for each in self._sightings(pyramid, tiles, plane, known=near).values() if each.lying]
        if near and self.examples and (body := self.examples.undivided_body) is not None:
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
            blanks = blanks_in(pyramid, corners, plane, lit_like(body, near), outlines([*near, *found]))
            seen += [each for each in blanks if _holds(box, each.middle)]
        return tuple(seen)

    def read_again(self, picture: Picture, sightings: Sequence[Sighting]) -> tuple[Sighting | None, ...]:
        """What lies now where each of these lay: None where that is no longer a lying tile."""
        if not sightings:
            return ()
        places = stacked(_clockwise(sighting) for sighting in sightings)
        pyramid, candidates = self._examined(picture, places)
        unmoved = list(compress(candidates, same_places(places, outlines(candidates)).diagonal()))
        read = self._sightings(pyramid, likelier_than(0, unmoved, None), None)
        again = (seen if (seen := read.get(each)) and seen.lying else None for each in candidates)
        return tuple(map(partial(self._or_blank, pyramid), again, candidates, places))

    def learn(self, picture: Picture, sightings: Sequence[Sighting], corrected: bool = False) -> None:
        """Keep as examples these tiles in plain view: sure ones, or any whose faces a person gave."""
        known = [each for each in sightings if each.faces and each.lying and (corrected or not each.unsure)]
        if self.examples is None or not known:
            return
        pyramid, tiles = self._examined(picture, stacked(_clockwise(each) for each in known))
        faces = read_faces(self._nets, pyramid, tiles, self.tile_set, self.examples.facing)
        for sighting, tile, face in zip(known, tiles, faces, strict=True):
            if sighting.faces and not tile.hopeless:
                self.examples.add(thumbnails(pyramid, tile.quad), face, sighting.faces, corrected)
                if sighting.reach:
                    self.examples.bodies.append(tile.body)
                    self.examples.dividers.append(divider_contrast(pyramid.crop(tile.quad), tile.body))

    def _settled(
        self, pyramid: Pyramid, tiles: list[Candidate], candidates: Sequence[Candidate], plane: Plane
    ) -> dict[Candidate, Presence]:
        """The tiles of a whole picture. Takes those that the search chose."""
        rivals = rivals_of(tiles, candidates, plane) if tiles else []
        if not in_doubt(tiles, rivals, plane):
            return at_face_value(tiles, plane)
        contenders = [*tiles, *rivals]
        faces = read_faces(self._nets, pyramid, contenders, self.tile_set)
        evidence = terms(contenders, np.arange(len(contenders)) < len(tiles), faces, plane, self.tile_set)
        return self._likeliest(contenders, evidence, plane)

    def _likeliest(
        self, contenders: list[Candidate], evidence: Array, plane: Plane
    ) -> dict[Candidate, Presence]:
        return likeliest(contenders, evidence, plane)

    def _or_blank(
        self, pyramid: Pyramid, read: Sighting | None, tile: Candidate, place: Array
    ) -> Sighting | None:
        """In a set with no dividers, the nets doubt a 0-0 or drop it."""
        body = self.examples.undivided_body if self.examples else None
        if body is None or not tile.blank or (read and read.confidence > BLANK_CONFIDENCE):
            return read
        return still_blank(pyramid, _clockwise(read) if read else place, lit_like(body, [tile])) or read

    def _examined(self, picture: Picture, places: Array) -> tuple[Pyramid, list[Candidate]]:
        (left, top), (right, bottom) = places.min(axis=(0, 1)), places.max(axis=(0, 1))
        box = _widened((int(left), int(top), int(right), int(bottom)), round(half_sizes(places).max()))
        pyramid, candidates = Pyramid(picture, box), [Candidate(place, PLAIN_HEAT) for place in places]
        self._examiner.settle(pyramid, candidates, briskly=True)
        return pyramid, candidates

    def _sightings(
        self,
        pyramid: Pyramid,
        tiles: Sequence[Candidate],
        plane: Plane | None,
        settled: Mapping[Candidate, Presence] | None = None,
        known: Sequence[Candidate] | None = None,
    ) -> dict[Candidate, Sighting]:
        """Leaves out any that is likelier not to be a tile than to be what it was read as.

        A `settled` one that is plainly there stays however illegible it is, for a person to read.
        """
        if not tiles:
            return {}
        quads = [tile.quad for tile in tiles]
        examples = self.examples or Examples()
        by_the_nets = read_faces(self._nets, pyramid, tiles, self.tile_set, examples.facing)
        faces = examples.compared(pyramid, quads, by_the_nets)
        chances, wild = [face.chances for face in faces], [face.wild for face in faces]
        lying = lying_chances(tiles, plane, pyramid.size, known)
        doubts = cloth_logits(pyramid, tiles, examples.bodies) + surplus_logits(chances, self.tile_set)
        whole, settled = bool(settled), settled or at_face_value(tiles, plane)
        logits, paired = np.array([(settled[tile].logit, settled[tile].paired) for tile in tiles]).T
        present = sigmoid(logits - doubts)
        there = present * np.maximum(lying, 1 - lying)
        sightings = sightings_from(quads, chances, wild, (there * paired).tolist(), self.tile_set)
        kept, others = {}, others_doubts(sigmoid(logits) * paired)
        for n, (tile, face, seen) in enumerate(zip(tiles, by_the_nets, sightings, strict=True)):
            lies, absent = bool(lying[n] > 0.5), (1 - there[n]) * paired[n]
            values = likeliest_values(chances[n])
            own = (chances[n] if examples.were_given(values) else face.chances)[values]
            evidence = Evidence(
                face.marking, tile.tile_logit, own, settled[tile], others[n] if whole else None
            )
            read = self._calibrated(replace(seen, lying=lies), evidence)
            legible = (seen if whole else read).confidence > _LEAST_CONFIDENCE  # a photo has no next frame
            likely = legible and (seen.confidence > absent or not lies)
            if likely or (whole and there[n] * paired[n] > _PLAINLY_THERE):
                kept[tile] = read
        return kept

    def _calibrated(self, sighting: Sighting, evidence: Evidence) -> Sighting:
        return calibrated(sighting, evidence)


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


def _widened(box: Box, margin: int) -> Box:
    left, top, right, bottom = box
    return left - margin, top - margin, right + margin, bottom + margin


def _holds(box: Box, point: Point | Array) -> bool:
    return bool(box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3])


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
