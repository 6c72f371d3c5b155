"""H.264 in MP4, as browsers and phones play it. It never has sound."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
from av.video.reformatter import Colorspace, VideoReformatter

from vision.photos import Picture
from vision.sources.decoded import ONE_THREAD

KEPT_PIXELS = (1280, 720)
"""The longer and the shorter side that a kept video may have."""
_TICKS_A_SECOND = 1000
_NO_REORDERING = {"bf": "0"}
"""With frames at uneven times, reordered ones would make the file shorter than its last frame."""
_BT601, _BT709 = 6, 1
"""As ITU-T H.273 numbers them. Untagged, players guess the matrix from the picture's size."""


@dataclass(frozen=True)
class Encoding:
    x264: dict[str, str]
    mp4: dict[str, str]
    threads: int = 0


_BOUNDED = {"maxrate": "2500k", "bufsize": "2500k", "g": "30"}
LIVE = Encoding(
    {"preset": "superfast", "tune": "zerolatency", "crf": "27", **_BOUNDED},
    # Each second reaches the file as a fragment that a kill leaves playable. Closing adds the usual index.
    {"movflags": "hybrid_fragmented", "frag_duration": "1000000", "flush_packets": "1"},
    threads=1,
)
COPY = Encoding({"preset": "veryfast", "crf": "24", **_BOUNDED}, {})
FILM = Encoding({"preset": "veryfast", "crf": "22", "g": "60"}, {"movflags": "faststart"})


def kept_size(size: tuple[int, int]) -> tuple[int, int]:
    """No larger than 720p either way up, and even, as H.264 needs."""
    scale = min(1, KEPT_PIXELS[0] / max(size), KEPT_PIXELS[1] / min(size))
    width, height = (max(2, round(side * scale) // 2 * 2) for side in size)
    return width, height


class VideoWriter:
    """Each picture is shown from its own second. Raises OSError if the file cannot be written."""

    def __init__(self, path: Path, size: tuple[int, int], encoding: Encoding, rate: int = 15) -> None:
        self._size = size
        self._scaler = VideoReformatter()
        self._tick = -1
        self._container = av.open(str(path.absolute()), "w", "mp4", container_options=encoding.mp4)
        self._stream = stream = self._container.add_stream("libx264", rate, encoding.x264 | _NO_REORDERING)
        stream.width, stream.height = size
        stream.pix_fmt, stream.thread_type, stream.thread_count = "yuv420p", "AUTO", encoding.threads
        codec = stream.codec_context
        codec.time_base = Fraction(1, _TICKS_A_SECOND)
        codec.colorspace, codec.color_primaries, codec.color_trc = _BT601, _BT709, _BT709
        self._frame_ticks = _TICKS_A_SECOND // rate

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            with suppress(OSError, av.FFmpegError):
                self.close()
        else:
            self.close()

    def write(self, picture: Picture, second: float) -> None:
        """A picture of another size is scaled to fit."""
        source = av.VideoFrame.from_numpy_buffer(
            picture if picture.flags.c_contiguous else picture.copy(), "bgr24"
        )
        frame = self._scaler.reformat(
            source, *self._size, "yuv420p", dst_colorspace=Colorspace.ITU601, **ONE_THREAD
        )
        frame.pts = self._tick = max(self._tick + 1, round(second * _TICKS_A_SECOND))
        frame.time_base = Fraction(1, _TICKS_A_SECOND)
        self._encode(frame)

    def close(self) -> None:
        try:
            self._encode(None)
        finally:
            self._container.close()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            packet.duration = self._frame_ticks  # It counts for the last frame alone.
            self._container.mux(packet)
