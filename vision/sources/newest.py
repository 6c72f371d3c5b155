"""A slot that holds a camera's newest frame, so that delay never builds."""

import threading
import time
import zlib
from collections.abc import Callable

from vision.sources.frames import Frame
from vision.sources.jpeg import JpegFrame

FROZEN_SECONDS = 10.0
"""A working sensor never gives the very same bytes for this long."""

Clock = Callable[[], float]


class NewestFrame:
    """A frame source that others fill. A frame that nobody has read is replaced by the next."""

    def __init__(self, name: str, clock: Clock = time.monotonic) -> None:
        self.name = name
        self.frozen = False
        self.on_frame: Callable[[Frame], None] = lambda frame: None
        """Hears of every frame, even one that is replaced unread. It must be quick."""
        self._clock = clock
        self._opened = clock()
        self._arrived = threading.Condition()
        self._closed = threading.Event()
        self._frame: Frame | None = None
        self._checksum: int | None = None
        self._changed_at = 0.0

    def read(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._frame is not None or self._closed.is_set(), timeout)
            frame, self._frame = self._frame, None
            return frame

    def close(self) -> None:
        with self._arrived:
            self._closed.set()
            self._arrived.notify_all()

    def _now(self) -> float:
        return self._clock() - self._opened

    def _put(self, frame: Frame) -> None:
        with self._arrived:
            self._frame = frame
            self._arrived.notify_all()
        self.on_frame(frame)

    def _put_unless_frozen(self, frame: Frame, content: bytes) -> None:
        checksum = zlib.crc32(content)
        if checksum != self._checksum:
            self._checksum, self._changed_at = checksum, frame.at
        self.frozen = frame.at - self._changed_at > FROZEN_SECONDS
        if not self.frozen:
            self._put(frame)


class PushedFrames(NewestFrame):
    """A camera that sends its frames to us, as a phone's page does."""

    def __init__(self, name: str = "phone", clock: Clock = time.monotonic) -> None:
        super().__init__(name, clock)

    def push(self, jpeg: bytes) -> None:
        """Raises InputError for what is not a whole JPEG within the limits."""
        self._put_unless_frozen(JpegFrame(jpeg, self._now()), jpeg)
