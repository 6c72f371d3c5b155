"""The watchdog: a camera that is connected to again and again, for as long as it takes."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Protocol

from referee.values import InputError
from vision.photos import Picture
from vision.sources.frames import Frame
from vision.sources.jpeg import JpegFrame
from vision.sources.newest import FROZEN_SECONDS, Clock, NewestFrame

CONNECT_SECONDS = 15.0
"""How long a first frame may take: a network camera waits for a key frame."""
STALL_SECONDS = 4.0
RETRY_SECONDS = 1.0
REFUSED_RETRY_SECONDS = (60.0, 31 * 60.0)
"""After one refusal, and after more. Some cameras shut out whoever keeps failing, for 30 minutes."""
_WATCH_SECONDS = 0.25
_CHECKSUM_ROW_STEP = 16

log = logging.getLogger(__name__)


class CameraError(Exception):
    """Why a camera gives no picture: the end of a sentence that starts with its name. Never a password."""


class LoginRefusedError(CameraError):
    def __init__(self) -> None:
        super().__init__("refuses the user name or password")


class Connection(Protocol):
    """One attempt at a camera."""

    def pictures(self) -> Iterator[Picture | bytes]:
        """Connect, and give each frame, decoded or as JPEG. Raises CameraError."""

    def abort(self) -> None:
        """Called from another thread: make `pictures` end, however it is stuck."""


class Feed(NewestFrame):
    """A frame source that drops its connection when that stalls or freezes, and makes another."""

    def __init__(self, name: str, connect: Callable[[], Connection], clock: Clock = time.monotonic) -> None:
        super().__init__(name, clock)
        self.trouble: str | None = None
        """A sentence on why there is no picture now."""
        self._connect = connect
        self._deadline = 0.0
        self._refusals = 0
        self._watchdog = threading.Thread(target=self._watch, name=f"watchdog of {name}", daemon=True)
        self._watchdog.start()

    def close(self) -> None:
        super().close()
        self._watchdog.join(2 * _WATCH_SECONDS)

    def _watch(self) -> None:
        while not self._closed.is_set():
            connection = self._connect()
            self._deadline = self._now() + CONNECT_SECONDS
            receiver = threading.Thread(target=self._receive, args=(connection,), name=self.name, daemon=True)
            receiver.start()
            while not self._closed.wait(_WATCH_SECONDS) and receiver.is_alive():
                if self._now() > self._deadline:
                    self._report(
                        f"has shown the very same picture for {FROZEN_SECONDS:.0f} seconds"
                        if self.frozen
                        else "sends no picture"
                    )
                    break
            connection.abort()
            self._closed.wait((RETRY_SECONDS, *REFUSED_RETRY_SECONDS)[self._refusals])

    def _receive(self, connection: Connection) -> None:
        try:
            for picture in connection.pictures():
                self._refusals = 0
                self._take(picture)
        except LoginRefusedError as error:
            self._refusals = min(self._refusals + 1, len(REFUSED_RETRY_SECONDS))
            self._report(str(error), "It is seldom asked again, or it might lock this computer out.")
        except CameraError as error:
            self._refusals = 0
            self._report(str(error))

    def _take(self, picture: Picture | bytes) -> None:
        if isinstance(picture, bytes):
            try:
                self._put_unless_frozen(JpegFrame(picture, self._now()), picture)
            except InputError:
                return  # Cheap webcams garble the odd frame; a run of them counts as a stall.
        else:
            self._put_unless_frozen(Frame(picture, self._now()), picture[::_CHECKSUM_ROW_STEP].tobytes())
        if not self.frozen:
            self._deadline = self._now() + STALL_SECONDS
            self.trouble = None

    def _report(self, cause: str, then: str = "Still trying.") -> None:
        trouble = f"The camera '{self.name}' {cause}."
        if trouble != self.trouble and not self._closed.is_set():
            self.trouble = trouble
            log.warning("%s %s", trouble, then)
