"""Tile poses to contacts and grid cells. Poses here are on the table, seen from overhead, never in pixels."""

from referee.geometry.cells import cells_of
from referee.geometry.contacts import Face, Touch, overlaps, pointing, side_by_side, touches
from referee.geometry.motion import Motion, middle_of, reversed_pose, same_place, shift_between

__all__ = [
    "Face",
    "Motion",
    "Touch",
    "cells_of",
    "middle_of",
    "overlaps",
    "pointing",
    "reversed_pose",
    "same_place",
    "shift_between",
    "side_by_side",
    "touches",
]
