"""One frame, how its pixels lie on the table, and what has moved up to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.drawing.paint import Array
from vision.photos import Picture
from vision.sources import Frame
from vision.tracker.motion import Motion


@dataclass(frozen=True)
class View:
    frame: Frame
    to_fixed: Array
    to_steady: Array
    motion: Motion

    @property
    def at(self) -> float:
        return self.frame.at

    @property
    def picture(self) -> Picture:
        """It is decoded at full size only when it is asked for."""
        return self.frame.picture

    @cached_property
    def from_fixed(self) -> Array:
        return np.linalg.inv(self.to_fixed)

    @cached_property
    def fixed_to_steady(self) -> Array:
        return np.asarray(self.to_steady @ self.from_fixed)
