"""A video file, decoded by FFmpeg through PyAV."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import av
from av.container import InputContainer
from av.video.stream import VideoStream

from referee.values import InputError
from vision.sources.decoded import DecodedFrame, Scalers
from vision.sources.files import check_file
from vision.sources.frames import Frame
from vision.sources.jpeg import MAX_FRAME_PIXELS, MIN_FRAME_SIDE_PIXELS

ASSUMED_FRAMES_A_SECOND = 25
MISSING_SECONDS = 1.0
"""A file that ends this much earlier than its header says is cut off."""
ONE_THREAD_PIXELS = 1920 * 1088
"""One thread keeps up with pictures of this size, and costs the least."""
CONTAINERS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,dv,nut,gif,h264,hevc,m4v,mjpeg,yuv4mpegpipe"
"""FFmpeg would also play text, and playlists that name other files or addresses."""


class VideoFile:
    """A video on its own clock, which starts at the first frame shown."""

    def __init__(self, path: Path) -> None:
        check_file(path)
        self._name = str(path)
        self._container, self._stream = self._open(path)
        self._scalers = Scalers(self._stream.codec_context)
        self._step = float(1 / (self._stream.guessed_rate or ASSUMED_FRAMES_A_SECOND))
        self.seconds = self._stated_seconds()
        """As the header has it, or 0 if it does not say."""
        self._read_until = self._picture_read_until = self._at = 0.0
        self._ends_torn = False
        self._decoded = self._decode()
        first = next(self._decoded, None)
        if first is None or min(first.width, first.height) < MIN_FRAME_SIDE_PIXELS:
            self.close()
            raise self._unplayable()
        self._next: av.VideoFrame | None = first
        self._starts_at = self._second_of(first)
        self.size = DecodedFrame(first, 0, self._scalers).size

    def frames(self, gap_seconds: float = 0.0) -> Iterator[Frame]:
        """Frames at least this far apart, to the end. A frame costs little until its pixels are asked for."""
        due = 0.0
        while (decoded := self._next) is not None:
            if self._at >= due:
                due = self._at + gap_seconds
                yield DecodedFrame(decoded, self._at, self._scalers)
            self._advance()

    def skip_to(self, second: float) -> None:
        """Go on from the key frame at or before this second."""
        with suppress(av.FFmpegError):  # A bare stream has no index, and is read through.
            stamp = int((self._starts_at + second) / (self._stream.time_base or 1))
            self._container.seek(stamp, stream=self._stream)
            self._decoded, self._at = self._decode(), -self._step
            self._advance()

    def share_played(self, at: float) -> float:
        return min(1.0, at / self.seconds) if self.seconds else 0.0

    def check_whole(self) -> None:
        """After the last frame: raise InputError if there should have been more."""
        unread = self.seconds - self._read_until
        undecoded = self._picture_read_until - self._starts_at - self._at
        if self._ends_torn or max(unread, undecoded) > MISSING_SECONDS:
            whole = f" of its {self.seconds:.0f}" if self.seconds > self._at + MISSING_SECONDS else ""
            raise InputError(f"The video '{self._name}' is cut off after {self._at:.0f}{whole} seconds.")

    def close(self) -> None:
        self._next = None
        self._container.close()

    def _open(self, path: Path) -> tuple[InputContainer, VideoStream]:
        try:
            # An absolute path cannot be mistaken for one of FFmpeg's protocols.
            container = av.open(
                os.fspath(path.resolve()),
                container_options={"format_whitelist": CONTAINERS},
                metadata_errors="ignore",
            )
        except av.FFmpegError:
            raise self._unplayable() from None
        stream = container.streams.best("video")
        if not isinstance(stream, VideoStream) or stream.codec_context is None:
            container.close()
            raise self._unplayable()
        if (pixels := stream.width * stream.height) > MAX_FRAME_PIXELS:
            container.close()
            raise InputError(
                f"The video '{self._name}' has more than {MAX_FRAME_PIXELS // 10**6} megapixels a frame."
            )
        stream.thread_type, stream.thread_count = "AUTO", 1 if pixels <= ONE_THREAD_PIXELS else 0
        stream.codec_context.options["max_pixels"] = str(2 * MAX_FRAME_PIXELS)
        return container, stream

    def _unplayable(self) -> InputError:
        return InputError(
            f"The file '{self._name}' is not a video that can be played, or it is cut off before its index."
        )

    def _stated_seconds(self) -> float:
        if self._container.format.name == "avi":  # FFmpeg shortens a cut-off AVI's duration, but not this.
            return self._stream.frames * float(self._stream.time_base or 0)
        return (self._container.duration or 0) / av.time_base

    def _advance(self) -> None:
        self._next = next(self._decoded, None)
        if self._next is not None:
            stamp = self._second_of(self._next) - self._starts_at
            self._at = stamp if stamp > self._at else self._at + self._step

    def _second_of(self, frame: av.VideoFrame) -> float:
        return float((frame.pts or 0) * (self._stream.time_base or 0))

    def _decode(self) -> Iterator[av.VideoFrame]:
        for packet in self._picture_packets():
            try:
                yield from self._stream.decode(packet)
            except av.FFmpegError:
                continue  # The picture mends itself at the next key frame.

    def _picture_packets(self) -> Iterator["av.Packet[VideoStream] | None"]:
        """Every stream counts toward how much of the file is there: the sound may outlast the picture."""
        try:
            for packet in self._container.demux():
                if not packet.size:
                    continue
                self._ends_torn = packet.is_corrupt
                stamp = packet.dts if packet.pts is None else packet.pts
                tick = float(packet.time_base or 0)
                self._read_until = max(self._read_until, ((stamp or 0) + (packet.duration or 0)) * tick)
                if packet.stream.index == self._stream.index:
                    if not packet.is_discard:
                        self._picture_read_until = (stamp or 0) * tick
                    yield packet  # type: ignore[misc]
        except av.FFmpegError:
            self._ends_torn = True
        yield None  # The decoder gives up the frames that it holds.
