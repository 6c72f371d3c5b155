"""A clean drawing of trains: the engine on the left, and for each train a lane that folds."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Self

from referee.records.sketch import Piece
from referee.rules import MEXICAN, Train
from referee.values import Point, Pose

TILES_IN_A_ROW = 10
LANE_START_HALVES = 3.25
ROW_STEP_HALVES = 1.15
LANE_GAP_HALVES = 0.5


class TrainSketch:
    def __init__(self, pieces: Sequence[Piece], seats: int) -> None:
        self._lanes: dict[Train | None, list[int]] = {seat: [] for seat in range(1, seats + 1)}
        self._lanes[MEXICAN] = []
        self._trains = {piece.id: piece.train for piece in pieces}
        self._engine = pieces[0].id if pieces else None
        for piece in pieces[1:]:
            self._lanes.setdefault(piece.train, []).append(piece.id)
        self._tops: dict[Train | None, float] = {}
        top = 0.0
        for train, lane in self._lanes.items():
            self._tops[train] = top
            # There is room for one more, so that a foul or a place on offer covers nothing.
            top += ceil((len(lane) + 1) / TILES_IN_A_ROW) * ROW_STEP_HALVES + LANE_GAP_HALVES
        self._bottom = top
        self._engine_y = (top - ROW_STEP_HALVES - LANE_GAP_HALVES) / 2

    def without(self, piece_ids: Iterable[int]) -> Self:
        return self

    def pose(self, piece_id: int) -> Pose:
        if piece_id == self._engine:
            return self._engine_pose
        train = self._trains[piece_id]
        return self._in_lane(train, self._lanes[train].index(piece_id))

    def fit(self, piece: Piece) -> Pose:
        """Where the piece would go: after the one that it joins, or at the start of its train."""
        if self._engine is None or piece.id < self._engine:
            return self._engine_pose
        train = self._trains.get(piece.on or 0) or piece.train
        lane = self._lanes.get(train, [])
        return self._in_lane(train, sum(each < piece.id for each in lane))

    def link(self, piece_id: int) -> Point | None:
        """Where a line to the piece begins, if it lies apart from the one that it joins."""
        train = self._trains.get(piece_id)
        return (0, self._engine_y) if train and self._lanes[train][0] == piece_id else None

    @property
    def _engine_pose(self) -> Pose:
        return (0, self._engine_y - 0.5), (0, self._engine_y + 0.5)

    def _in_lane(self, train: Train | None, index: int) -> Pose:
        row, place = divmod(index, TILES_IN_A_ROW)
        y = round(self._tops.get(train, self._bottom) + row * ROW_STEP_HALVES, 2)
        near, far = 2 * place, 2 * place + 1
        if row % 2:
            near, far = 2 * TILES_IN_A_ROW - 1 - near, 2 * TILES_IN_A_ROW - 1 - far
        return (LANE_START_HALVES + near, y), (LANE_START_HALVES + far, y)
