"""Where to run the finder: at every scale when nothing is known, and square on to the table once it is."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import PLAIN_HEAT, Candidate, Examiner, outlines
from vision.reader.company import weigh_company
from vision.reader.finder import (
    BEST_HALF_PIXELS,
    Proposal,
    Toning,
    brightened,
    filling_the_picture,
    levelled,
    negative,
    propose,
)
from vision.reader.gaps import (
    FAINT_HEAT,
    across_joins,
    left_over,
    nearest_first,
    next_in_line,
    square_beside,
    unexplained,
)
from vision.reader.levels import CONVINCING_LOGIT, hands_worth, raised_logits, table_plane
from vision.reader.nets import Net
from vision.reader.plane import half_pixels_at, misfits, plane_of, squared_up, stretches, to_table
from vision.reader.pyramid import Box, Pyramid, scaling, shifting
from vision.reader.quads import axes, half_sizes, mapped, stacked
from vision.reader.selection import likelier_than, on_any, presences, same_places, select

_SMALLEST_HALF_SCALE = 0.7
"""Brings halves of 20 pixels, the smallest that we promise, into the finder's range."""
_LIVE_SCALES = tuple(_SMALLEST_HALF_SCALE / 2**power for power in (2, 1, 0))
_SMALLEST_VIEW_PIXELS = 15
_ROUTINE_VIEW_PIXELS = 400_000
_LARGEST_VIEW_PIXELS = 6_000_000
_LARGEST_TABLE_VIEW_PIXELS = 2_500_000
_PATCH_PIXELS = 1024
_PATCH_OVERLAP_PIXELS = 96
_RIM_PIXELS = 8
_RIMMED_BELOW_PIXELS = 64
_HELD_LOGIT = 4.0
_HELD_STRETCH = 0.3
_POOR_LOGIT = 2.5
_MOST_SQUARE_LOOKS = 3
_SAME_PLANE = 0.15
_GLIMPSED_HEAT = 0.2
_WARM_HEAT = 0.45
_SQUASHED = 0.72
_LOW_SQUASH = 0.45
"""The height of a lying half, for each unit of its width, from 63° off overhead."""
_LOW_VIEWS_PIXELS = 600_000
_CONVINCING_TILES = 3
_MOST_STRAYS = 60
_LONGEST_RUN_TILES = 4
_SLANTED_DEGREES = 30
_FAIR_HALF_PIXELS = 13.5
_MARGIN_HALVES = 3
_CLOSER_HALF_PIXELS = 27
_OTHER_VIEWS = ((levelled, 1.17), (negative, 0.85))
"""Each toning, with its zoom. What the finder is blind to in one view, it often sees in another."""
_FEW_TILES, _FAIR_LOGIT = 2, 5.0


class Search:
    """One hunt through one picture."""

    def __init__(self, finder: Net, examiner: Examiner, pyramid: Pyramid, size_known: bool = False) -> None:
        self._finder, self._examiner, self._pyramid = finder, examiner, pyramid
        self._size_known = size_known
        self._taken = stacked([])
        self._toning: Toning = brightened
        self.candidates: list[Candidate] = []

    def take_as_read(self, tiles: Sequence[Candidate]) -> None:
        """These are chosen with no look at them, and nothing that overlaps them is examined."""
        self.candidates += tiles
        self._taken = outlines(tiles)

    def everywhere(self, thoroughly: bool) -> tuple[list[Candidate], Plane]:
        """The tiles that fit the table's plane, and that plane. Only `thoroughly` are all sizes tried."""
        width, height = size = self._pyramid.size
        glimpses, finest = list[Proposal](), 0.0
        for scale in _scales(size) if thoroughly else _LIVE_SCALES:
            if width * height * scale**2 > _ROUTINE_VIEW_PIXELS and self._knows_the_size():
                break
            proposals = self._scan_at(scale)
            self._examine([each for each in proposals if each.agreed])
            glimpses, finest = glimpses + proposals, scale
        self._scan_as_from_low_down(glimpses)
        if thoroughly and not select(self.candidates, None):
            self._examine(filling_the_picture(size))
        if not (tiles := self._telling()):
            return [], plane_of([], size)
        plane = table_plane(tiles, size)
        # A slanted view shows the near tiles first, and each square look at it gives a truer plane.
        for _ in range(_MOST_SQUARE_LOOKS):
            first = min(tiles, key=lambda tile: misfits(tile.quad[None], plane)[0] > _SAME_PLANE)
            self.within(_worth_a_square_look(glimpses, finest, plane, size), plane, first.middle)
            if not (tiles := self._telling()):
                return [], plane
            plane, before = self._refitted(tiles), plane
            if misfits(outlines(self._lying_on(plane)), before).max(initial=0) < _SAME_PLANE:
                break
        lying = self._lying_on(plane)
        # The finder pairs halves differently at each scale, and an earlier guess may be the right one.
        if others := unexplained([each for each in glimpses if not each.agreed], lying, plane):
            self._examine(others, plane)
            lying = self._lying_on(plane)
        return lying, plane

    def in_other_views(self, lying: list[Candidate], plane: Plane) -> tuple[list[Candidate], Plane]:
        """The same as `everywhere` gave, after a look at the picture in other tones and sizes."""
        width, height = size = self._pyramid.size
        for self._toning, zoom in _OTHER_VIEWS:
            if len(likelier_than(_FAIR_LOGIT, lying, plane)) < _FEW_TILES:
                for scale in (zoom * each for each in _scales(size)):
                    if width * height * scale**2 <= _ROUTINE_VIEW_PIXELS:
                        self._examine([each for each in self._scan_at(scale) if each.agreed])
            if tiles := self._telling():
                plane = self._refitted(tiles)
                self.within(_around(outlines(tiles), size), plane, tiles[0].middle, zoom * BEST_HALF_PIXELS)
                lying = self._lying_on(plane)
        self._toning = brightened
        return lying, plane

    def above(self, lying: Sequence[Candidate], plane: Plane) -> list[Candidate]:
        """The plain tiles that are off the table's plane. None can look smaller than a lying one."""

        def found() -> list[Candidate]:
            plain = likelier_than(_HELD_LOGIT, self.candidates, None)
            plain = [each for each in plain if each not in lying]
            free = ~on_any(outlines(plain), outlines(lying))
            near = stretches(outlines(plain), plane)[:, 0] > 0
            return select(list(compress(plain, free & near)), None)

        if held := found():
            theirs = table_plane(held, self._pyramid.size)
            self.within(_around(outlines(held), self._pyramid.size), theirs, held[0].middle)
            held = found()
        return held

    def _telling(self) -> list[Candidate]:
        """The tiles to take a plane from. Slices of a plain tile can pass for poor, squashed ones."""
        there = likelier_than(0, self.candidates, None)
        bar = min(_POOR_LOGIT, max((each.tile_logit for each in there), default=0) - _POOR_LOGIT)
        return select([each for each in there if each.tile_logit > bar], None)

    def _refitted(self, tiles: Sequence[Candidate]) -> Plane:
        """The table's plane, with a say for every tile that lies on it."""
        size = self._pyramid.size
        return plane_of([tile.quad for tile in self._lying_on(table_plane(tiles, size)) or tiles], size)

    def _lying_on(self, plane: Plane) -> list[Candidate]:
        tiles = select(self.candidates, plane)
        return list(compress(tiles, raised_logits(outlines(tiles), plane) < 0))

    def _scan_at(self, scale: float) -> list[Proposal]:
        """The whole picture, with room round it in case a tile reaches its edge."""
        rim = _RIM_PIXELS if min(self._pyramid.size) * scale < _RIMMED_BELOW_PIXELS else 0
        columns, rows = (max(1, round(length * scale)) + 2 * rim for length in self._pyramid.size)
        return self._scan(scaling(1 / scale) @ shifting(-rim, -rim), (columns, rows), 1 / scale)

    def _scan_as_from_low_down(self, glimpses: Sequence[Proposal]) -> None:
        """The finder only half sees tiles that a low camera squashes, so look at those stretched upright."""
        quads, heat = stacked(each.quad for each in glimpses), np.array([each.heat for each in glimpses])
        wide, tall = np.linalg.norm(np.stack(axes(quads), axis=1), axis=1).T
        squashed, octaves = (tall < _SQUASHED * wide) & (heat > _GLIMPSED_HEAT), np.rint(np.log2(wide + 1))
        pixels_left, plain = _LOW_VIEWS_PIXELS, self._plain_outlines()
        for octave in np.unique(octaves[squashed | (heat > _WARM_HEAT)])[::-1]:
            hints = (octaves == octave) & (squashed | (heat > _WARM_HEAT) & (len(plain) < _CONVINCING_TILES))
            hints[hints] = ~on_any(quads[hints], plain)
            if hints.sum() <= len(plain) / 4:
                continue
            left, top, right, bottom = _around(quads[hints], self._pyramid.size)
            steps = np.array([1, _LOW_SQUASH]) * np.median(wide[hints]) / BEST_HALF_PIXELS
            columns, rows = np.ceil((right - left, bottom - top) / steps).astype(int).tolist()
            if 0 < columns * rows <= pixels_left:
                pixels_left -= columns * rows
                proposals = self._scan(shifting(left, top) @ np.diag([*steps, 1]), (columns, rows), steps[1])
                self._examine([each for each in proposals if each.agreed])
                plain = self._plain_outlines()

    def _plain_outlines(self) -> Array:
        return outlines(select(likelier_than(_HELD_LOGIT, self.candidates, None), None))

    def within(
        self, box: Box, plane: Plane, first_tile: Array | None = None, half_pixels: float = BEST_HALF_PIXELS
    ) -> list[Candidate]:
        left, top, right, bottom = box
        corners = mapped(
            np.array([(left, top), (right, top), (right, bottom), (left, bottom)]), to_table(plane)
        )
        anchor = np.array([left + right, top + bottom]) / 2 if first_tile is None else first_tile
        # Near the horizon a picture covers acres of table, where nothing is large enough to read.
        reach, middle = _LARGEST_TABLE_VIEW_PIXELS**0.5 / BEST_HALF_PIXELS, mapped(anchor, to_table(plane))
        low, high = (
            np.maximum(corners.min(axis=0), middle - reach),
            np.minimum(corners.max(axis=0), middle + reach),
        )
        proposals = self._scan_square_on(low, high, plane, anchor, half_pixels)
        if self._size_known:
            proposals = self._clear_of_held_tiles(proposals, plane)
            # Most live regions hold only a hand and known tiles.
            orphans = left_over(proposals, self.candidates, plane, FAINT_HEAT)
            if not (len(orphans) or next_in_line(self.candidates, orphans, plane)):
                return []
        self._examine([each for each in proposals if each.agreed], plane)
        strays = sorted((each for each in proposals if not each.agreed), key=lambda each: -each.heat)
        self._examine(_clear_of(strays, outlines(self._convincing(plane))), plane)
        tiles = select(self.candidates, plane)
        # A half left over means that its neighbours were paired wrongly, however good they looked.
        if len(orphans := left_over(proposals, tiles, plane)):
            self._examine(nearest_first(strays, orphans, plane), plane)
            tiles = select(self.candidates, plane)
        # A straight run with no dividers is a mere strip of dots, until it is followed in from its ends.
        for _ in range(_LONGEST_RUN_TILES):
            orphans = left_over(proposals, tiles, plane, FAINT_HEAT)
            ahead, beside = next_in_line(tiles, orphans, plane), square_beside(tiles, orphans, plane)
            if not (ahead or beside):
                break
            self._examine(ahead, plane)
            self._examine(beside, plane)
            before, tiles = len(tiles), select(self.candidates, plane)
            if len(tiles) <= before:
                break
        # At another scale the finder makes other mistakes.
        if len(orphans := left_over(proposals, tiles, plane, _WARM_HEAT)):
            low, high = orphans.min(axis=0) - _MARGIN_HALVES, orphans.max(axis=0) + _MARGIN_HALVES
            again = self._scan_square_on(low, high, plane, anchor, _CLOSER_HALF_PIXELS)
            self._examine(unexplained(again, tiles, plane), plane)
            tiles = select(self.candidates, plane)
        if others := across_joins(tiles, plane):
            self._examine(others, plane)
            tiles = select(self.candidates, plane)
        return tiles

    def _clear_of_held_tiles(self, proposals: list[Proposal], plane: Plane) -> list[Proposal]:
        """Parts of a tile that is held nearer the lens pass for small ones, so none is looked for there."""
        plain = [each for each in proposals if each.agreed and each.heat > PLAIN_HEAT]
        is_large = stretches(stacked(each.quad for each in plain), plane)[:, 1] > _HELD_STRETCH
        if not (large := [Candidate(each.quad, each.heat) for each in compress(plain, is_large)]):
            return proposals
        self._examiner.look(self._pyramid, large)
        held = outlines(likelier_than(_HELD_LOGIT, large, None))
        self._taken = np.concatenate([self._taken, held])
        return _clear_of(proposals, held)

    def _scan_square_on(
        self, low: Array, high: Array, plane: Plane, anchor: Array, half_pixels: float
    ) -> list[Proposal]:
        """The table between these corners, as from overhead. `anchor` is a place in the picture near it."""
        pixels = min(half_pixels, float((_LARGEST_TABLE_VIEW_PIXELS / np.prod(high - low + 1e-6)) ** 0.5))
        columns, rows = np.maximum(np.ceil((high - low) * pixels), 1).astype(int)
        to_picture = np.linalg.inv(to_table(plane)) @ shifting(*low) @ np.diag([1 / pixels, 1 / pixels, 1])
        proposals = self._scan(to_picture, (int(columns), int(rows)), half_pixels_at(plane, anchor) / pixels)
        squares = squared_up(stacked(each.quad for each in proposals), plane)
        return [Proposal(quad, each.heat, each.agreed) for quad, each in zip(squares, proposals, strict=True)]

    def _knows_the_size(self) -> bool:
        """A row of tiles may be held near the lens, with the table's tiles far smaller behind it."""
        tiles = outlines(select(self._convincing(), None))
        return bool(len(tiles) and hands_worth(tiles).sum() > _CONVINCING_TILES - 0.5)

    def _convincing(self, plane: Plane | None = None) -> list[Candidate]:
        return likelier_than(CONVINCING_LOGIT, self.candidates, plane)

    def _scan(self, to_picture: Array, size: tuple[int, int], shrinking: float) -> list[Proposal]:
        """Run the finder over a view, a patch at a time, so that memory stays small."""
        proposals = []
        for left, columns in _patches(size[0]):
            for top, rows in _patches(size[1]):
                patch_to_picture = to_picture @ shifting(left, top)
                view = self._pyramid.view(patch_to_picture, (columns, rows), shrinking)
                proposals += propose(self._finder, view, patch_to_picture, self._toning)
        quads = stacked(each.quad for each in proposals)
        in_picture = ((quads.mean(axis=1) > 0) & (quads.mean(axis=1) < self._pyramid.size)).all(axis=1)
        return list(compress(proposals, in_picture & (half_sizes(quads) > 4)))

    def _examine(self, proposals: Sequence[Proposal], plane: Plane | None = None) -> None:
        """Take in the proposals that are news, up to a limit on those whose halves disagree."""
        if not (proposals := _clear_of(proposals, self._taken)):
            return
        logits = zip(self.candidates, presences(self.candidates, plane).tolist(), strict=True)
        known = [each for each, logit in logits if logit > (0 if each.settled else CONVINCING_LOGIT)]
        if not any(each.agreed for each in proposals):
            known += [each for each in self.candidates if not each.agreed]
        quads = stacked(each.quad for each in proposals)
        same = same_places(np.concatenate([outlines(known), quads]), quads).T
        kept, fresh = dict(enumerate(known)), list[Candidate]()
        for n, (proposal, row) in enumerate(zip(proposals, same, strict=True), len(known)):
            if twin := next((kept[m] for m in np.flatnonzero(row).tolist() if m in kept), None):
                twin.heat, twin.agreed = max(twin.heat, proposal.heat), twin.agreed or proposal.agreed
            elif proposal.agreed or len(fresh) < _MOST_STRAYS:
                kept[n] = Candidate(proposal.quad, proposal.heat, proposal.agreed)
                fresh.append(kept[n])
        self._examiner.settle(self._pyramid, fresh, briskly=self._size_known)
        self.candidates += fresh
        weigh_company(self.candidates, self._size_known)


def _clear_of(proposals: Sequence[Proposal], tiles: Array) -> list[Proposal]:
    return list(compress(proposals, ~on_any((each.quad for each in proposals), tiles)))


def _worth_a_square_look(
    glimpses: Sequence[Proposal], scale: float, plane: Plane, size: tuple[int, int]
) -> Box:
    """All of the picture, or, if the finder has had a fair view of it all, the part where it saw anything."""
    width, height = size
    halves = [half_pixels_at(plane, corner) for corner in np.array([(0, 0), (width, 0), size, (0, height)])]
    quads = stacked(each.quad for each in glimpses)
    corners = quads[half_sizes(quads) < 2 * max(halves)].reshape(-1, 2)
    if min(halves) * scale < _FAIR_HALF_PIXELS or plane.tilt_degrees > _SLANTED_DEGREES or not len(corners):
        return 0, 0, width, height
    margin = _MARGIN_HALVES * max(halves)
    left, top = np.clip(corners.min(axis=0) - margin, 0, size).astype(int).tolist()
    right, bottom = np.clip(corners.max(axis=0) + margin, 0, size).astype(int).tolist()
    return left, top, right, bottom


def _around(quads: Array, size: tuple[int, int]) -> Box:
    corners, margin = quads.reshape(-1, 2), _MARGIN_HALVES * half_sizes(quads).max()
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin, size).astype(int).tolist()
    return left, top, right, bottom


def _scales(size: tuple[int, int]) -> list[float]:
    """From coarse to fine. A small picture is enlarged as well, since that costs little."""
    scales = [_SMALLEST_HALF_SCALE * 2.0**power for power in range(-10, 1)]
    pixels = size[0] * size[1]
    if pixels <= _ROUTINE_VIEW_PIXELS:
        scales.append(2 * _SMALLEST_HALF_SCALE)
    return [
        s for s in scales if min(size) * s >= _SMALLEST_VIEW_PIXELS and pixels * s**2 <= _LARGEST_VIEW_PIXELS
    ]


def _patches(length: int) -> list[tuple[int, int]]:
    """The start and length of each of the fewest overlapping patches that cover a length."""
    count = max(1, -((_PATCH_OVERLAP_PIXELS - length) // (_PATCH_PIXELS - _PATCH_OVERLAP_PIXELS)))
    step = -((_PATCH_OVERLAP_PIXELS - length) // count)
    return [(n * step, step + _PATCH_OVERLAP_PIXELS) for n in range(count)]
