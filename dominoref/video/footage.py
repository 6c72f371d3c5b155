"""A game's clips as one video, on the game's clock."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from referee.records.videos import Clip
from referee.values import InputError
from vision.sources import Frame
from vision.sources.video import VideoFile

FRAME_GAP_SECONDS = 1 / 31
"""It lets 30 frames a second through."""
READ_THROUGH_SECONDS = 2.0
"""Decoding this much is quicker than going back to a key frame."""


class Footage:
    """It is read forward, with one file open at a time."""

    def __init__(self, clips: Sequence[Clip]) -> None:
        self._clips = [clip for clip in clips if clip.is_there]
        self._open: tuple[Clip, VideoFile] | None = None
        self._at = 0.0

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        """Those that there are. A clip that cannot be played has none."""
        for clip in self._clips:
            if clip.start < end and start < clip.end:
                with suppress(InputError):
                    yield from self._frames_of(clip, start - clip.file_starts, end - clip.file_starts)

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None

    def _frames_of(self, clip: Clip, start: float, end: float) -> Iterator[Frame]:
        if self._open is None or self._open[0] != clip:
            self.close()
            self._open, self._at = (clip, VideoFile(clip.path)), 0.0
        video = self._open[1]
        if not -READ_THROUGH_SECONDS / 10 <= max(start, 0) - self._at <= READ_THROUGH_SECONDS:
            video.skip_to(max(start, 0))
        for frame in video.frames(FRAME_GAP_SECONDS):
            self._at = frame.at
            if frame.at >= end:
                return
            if frame.at >= start:
                yield frame.retimed(frame.at + clip.file_starts)
