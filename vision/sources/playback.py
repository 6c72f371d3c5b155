"""A video or a folder of photos standing in for a live camera."""

import logging
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from referee.values import InputError
from vision.photos import load_photo
from vision.sources.files import holds_photos, photos_in
from vision.sources.frames import Frame
from vision.sources.newest import Clock, NewestFrame
from vision.sources.video import VideoFile

PHOTO_SECONDS = 2.0
_FRAME_SECONDS = 0.06
_REPEAT_SECONDS = 0.15

log = logging.getLogger(__name__)


class Playback(NewestFrame):
    """Plays in real time from the first read, and then keeps showing the last picture."""

    def __init__(self, path: Path, clock: Clock = time.monotonic) -> None:
        super().__init__(path.resolve().name, clock)
        self._path = path
        self._frames = self._open()
        self._rewound = threading.Event()
        self._player = threading.Thread(target=self._play, name=f"playback of {self.name}", daemon=True)

    def read(self, timeout: float) -> Frame | None:
        if self._player.ident is None:
            self._player.start()
        return super().read(timeout)

    def rewind(self) -> None:
        with self._arrived:
            self._rewound.set()
            self._frame = None

    def close(self) -> None:
        super().close()
        if self._player.is_alive():
            self._player.join(PHOTO_SECONDS / 2)  # Python can crash if it ends while FFmpeg is decoding.

    def _open(self) -> Iterator[Frame]:
        if holds_photos(self._path):
            return _photos(photos_in(self._path))
        return VideoFile(self._path).frames(_FRAME_SECONDS)

    def _play(self) -> None:
        while not self._closed.is_set():
            self._play_once()
            self._rewound.clear()
            try:
                self._frames = self._open()
            except InputError as error:
                log.warning("%s", error)

    def _play_once(self) -> None:
        began, shown = self._now(), None
        for frame in self._frames:
            if not self._hold(shown, until=began + frame.at):
                return
            self._show(shown := frame)
        self._hold(shown, until=float("inf"))

    def _hold(self, frame: Frame | None, until: float) -> bool:
        """Keep showing a frame. False if playing is to stop."""
        while not (self._closed.is_set() or self._rewound.is_set()):
            remaining = until - self._now()
            if remaining <= 0 and self._frame and self._frame.photo:
                remaining = _REPEAT_SECONDS  # A photo is a whole move, so a slow reader must not miss it.
            elif remaining <= 0:
                return True
            self._closed.wait(min(remaining, _REPEAT_SECONDS))
            if frame and remaining > _REPEAT_SECONDS:
                self._show(frame)
        return False

    def _show(self, frame: Frame) -> None:
        with self._arrived:
            if not self._rewound.is_set():
                self._put(frame.retimed(self._now()))


def _photos(paths: list[Path]) -> Iterator[Frame]:
    for index, path in enumerate(paths):
        try:
            yield Frame(load_photo(path), index * PHOTO_SECONDS, path.name)
        except InputError as error:
            log.warning("%s", error)
