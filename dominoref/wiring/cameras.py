"""A camera that runs in a thread of its own, and tells one table what it sees."""

import logging
import os
import threading
import time
from collections.abc import Callable

from dominoref.video.recorder import Recorder
from referee.live import Status, Table
from referee.live.watching import Watcher
from referee.values import InputError, Snapshot, TileSet
from vision.photos import encode_jpeg
from vision.reader import Reader
from vision.sources import Frame, FrameSource, Rewindable
from vision.sources.newest import NewestFrame
from vision.tracker import Pictures, Tracker, table_reader

LOST_SECONDS = 3.0
READ_SECONDS = 0.2
AFTER_FAULT_SECONDS = 1.0
CLOSE_SECONDS = 1.0

_CORES = threading.Semaphore(os.cpu_count() or 1)
"""Tables take turns: if all track at once, each waits for the interpreter after every small step."""

ReaderFor = Callable[[TileSet | None], Reader]

log = logging.getLogger(__name__)


def _decodes(frame: Frame) -> bool:
    try:
        return frame.thumbnail.size > 0
    except InputError:
        return False


class Lookout:
    """One table's tracker and watcher. Frames go in; rulings, status and advice reach the table."""

    def __init__(self, table: Table, reader_for: ReaderFor = table_reader) -> None:
        self.table = table
        self._reader_for = reader_for
        self._status: Status | None = None
        self.start_afresh()
        self.show(Status.WATCHING)

    @property
    def has_new_game(self) -> bool:
        """One that somebody began, and not the watcher."""
        return self.table.game_id != self._game_id

    @property
    def needs_fresh_start(self) -> bool:
        return self.has_failed or self.table.tile_set != self._tile_set

    def start_afresh(self) -> None:
        self._game_id, self._tile_set = self.table.game_id, self.table.tile_set
        self._tracker = Tracker(self._reader_for(self._tile_set))
        self._watcher = Watcher(self.table, Pictures(self._tracker))
        self.has_failed = False

    @property
    def next_frame_at(self) -> float:
        return self._tracker.next_frame_at

    def wants(self, frame: Frame) -> bool:
        return frame.at >= self.next_frame_at

    def see(self, frame: Frame) -> None:
        game = self._game_id = self.table.game_id
        if self.wants(frame) and (snapshot := self._track(frame)) and self.table.game_id == game:
            self._watcher.see(snapshot)
            self._game_id = self.table.game_id
        self.show(Status.HAND if self._tracker.hand_in_view else Status.WATCHING)

    def show(self, status: Status) -> None:
        if status is not self._status:
            self._status = status
            self.table.set_status(status)

    def _track(self, frame: Frame) -> Snapshot | None:
        with _CORES:
            return self._tracker.see(frame)


class LiveCamera:
    """It runs from now until it is closed, with a table or without."""

    def __init__(
        self,
        source: FrameSource,
        reader_for: ReaderFor = table_reader,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.name = source.name
        self._source = source
        self._reader_for = reader_for
        self._clock = clock
        self._lookout: Lookout | None = None
        self._recorder: Recorder | None = None
        if isinstance(source, NewestFrame):
            source.on_frame = self._record  # So that the video goes on while tiles are being read.
        self._in_use = threading.Lock()
        self._closed = threading.Event()
        self._frame: Frame | None = None
        self._frame_came = clock()
        self._encoded: tuple[Frame, int | None, bytes] | None = None
        self._thread = threading.Thread(target=self._run, name=f"camera {self.name}", daemon=True)
        self._thread.start()

    @property
    def table(self) -> Table | None:
        lookout = self._lookout
        return lookout.table if lookout else None

    def attach(self, table: Table) -> None:
        """Watch this table, and no longer any other."""
        self.detach()
        self._lookout = Lookout(table, self._reader_for)
        self._recorder = Recorder(table, table.videos) if table.videos else None

    def detach(self) -> None:
        """Once this returns, the table hears no more from the camera."""
        self._stop_recording()
        lookout, self._lookout = self._lookout, None
        if lookout:
            with self._in_use:
                lookout.show(Status.NO_CAMERA)

    def jpeg(self, width: int | None = None) -> bytes | None:
        """The newest frame, no wider than this. Any number of pages may ask: each frame is encoded once."""
        frame, encoded = self._frame, self._encoded
        if frame is None:
            return None
        if encoded is None or encoded[:2] != (frame, width):
            try:
                encoded = self._encoded = frame, width, encode_jpeg(frame.reduced(width or frame.size[0]))
            except InputError:
                return encoded[2] if encoded else None
        return encoded[2]

    def finish_clip(self) -> None:
        if recorder := self._recorder:
            recorder.finish_clip()

    def close(self) -> None:
        self._closed.set()
        self._stop_recording()
        self._lookout = None
        self._source.close()
        self._thread.join(CLOSE_SECONDS)

    def _record(self, frame: Frame) -> None:
        if recorder := self._recorder:
            recorder.take(frame)

    def _stop_recording(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._step()
            except Exception:
                # Nobody tends the table, so a fault must cost one reading and not the evening.
                log.exception("The camera '%s' failed on a frame, and reads the table afresh.", self.name)
                with self._in_use:
                    if lookout := self._lookout:
                        lookout.has_failed = True
                        lookout.show(Status.CAMERA_LOST)
                self._closed.wait(AFTER_FAULT_SECONDS)

    def _step(self) -> None:
        frame = self._source.read(READ_SECONDS)
        if frame and not isinstance(self._source, NewestFrame):
            self._record(frame)
        with self._in_use:
            lookout = self._lookout
            # A frame that will not be looked at is not worth decoding to find out.
            if frame and lookout and lookout.wants(frame) and not _decodes(frame):
                frame = None
            if frame:
                self._frame, self._frame_came = frame, self._clock()
            if lookout is None:
                return
            if lookout.has_new_game and isinstance(self._source, Rewindable):
                lookout.start_afresh()
                self._source.rewind()
                return
            if lookout.needs_fresh_start:
                lookout.start_afresh()
            if frame:
                lookout.see(frame)
            elif self._clock() - self._frame_came > LOST_SECONDS:
                lookout.show(Status.CAMERA_LOST)
