"""What the referee needs of a camera, besides its snapshots."""

from collections.abc import Sequence
from typing import Protocol

from referee.values import Sighting


class Camera(Protocol):
    def crop(self, tile: Sighting) -> bytes | None:
        """A JPEG of this tile, to go with a question."""

    def correct(self, tile: Sighting) -> None:
        """A person says that this tile has these faces, so it should not be misread again."""

    def picture(self, around: Sequence[Sighting]) -> bytes | None:
        """A JPEG of the part of the table that holds these tiles, to go with a move in the log."""
