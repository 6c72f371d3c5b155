"""Keeps what a live camera sees, while its table's recording is on."""

import logging
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from queue import Empty, SimpleQueue

import av

from referee.live import Status, Table
from referee.live.cues import cue_for
from referee.messages import Message, refusal, sentence_of
from referee.records.errors import NotFoundError, StorageError
from referee.records.events import Event, Moved, Started
from referee.records.videos import RESERVED_BYTES, Clip, Cue, Videos
from referee.values import InputError
from vision.sources import Frame
from vision.video_writer import LIVE, VideoWriter, kept_size

FRAME_SECONDS = 1 / 15
SAVE_SECONDS = 2.0
CLIP_SECONDS = 600.0
CLIPS_UNDER_THE_CAP = 8
"""At the least, so that making room never takes most of what is kept."""
AFTER_MOVE_SECONDS = 300.0
AFTER_HAND_SECONDS = 30.0
"""Past both, nothing is kept: a table that is left on overnight must not push every game out."""
GAP_SECONDS = 3.0
MAX_WAITING_FRAMES = 8
MAX_REFUSALS = 3
"""By the database, in a row. One may only mean that it was busy."""
FINISH_SECONDS = 3.0

log = logging.getLogger(__name__)


@dataclass
class _OpenClip:
    game: str
    clip: Clip
    writer: VideoWriter
    camera_size: tuple[int, int]
    saved_seconds: float = 0.0


class Recorder:
    """It encodes and writes on a thread of its own, and drops frames sooner than keep anybody waiting."""

    def __init__(self, table: Table, videos: Videos) -> None:
        self._table, self._videos = table, videos
        self._work: SimpleQueue[Frame | tuple[Started, Cue] | threading.Event] = SimpleQueue()
        self._game = table.state.sheet.start if table.state.sheet else None
        self._now = self._due = self._wanted_until = 0.0
        self._was_on = self._closing = False
        self._clock_offsets: dict[str, float] = {}
        self._open: _OpenClip | None = None
        self._refusals = 0
        self._stop_following = table.follow(self._hear)
        self._thread = threading.Thread(target=self._run, name=f"recorder of table {table.id}", daemon=True)
        self._thread.start()

    def take(self, frame: Frame) -> None:
        self._now, state = frame.at, self._table.state
        if state.recording and not self._was_on:
            self._wanted_until = frame.at + AFTER_MOVE_SECONDS
        elif state.status is Status.HAND and state.sheet and state.sheet.state == "playing":
            self._wanted_until = max(self._wanted_until, frame.at + AFTER_HAND_SECONDS)
        self._was_on = state.recording
        if state.recording and self._due <= frame.at < self._wanted_until:
            self._due = max(self._due, frame.at - FRAME_SECONDS / 2) + FRAME_SECONDS
            if self._work.qsize() < MAX_WAITING_FRAMES:
                self._work.put(frame)

    def finish_clip(self) -> None:
        """All that has been seen until now can then be played. The next frame begins another clip."""
        self._work.put(finished := threading.Event())
        finished.wait(FINISH_SECONDS)

    def close(self) -> None:
        """It turns the recording off, so only one that was killed goes on at the next start."""
        self._stop_following()
        self._table.set_recording(False)
        self.finish_clip()
        self._closing = True

    def _hear(self, event: Event) -> None:
        state = self._table.state
        if isinstance(event, Started):
            self._game = event
        if isinstance(event, Started | Moved):
            self._wanted_until = self._now + AFTER_MOVE_SECONDS
        if isinstance(event, Moved) and self._game and state.recording:
            self._work.put((self._game, cue_for(event.entry.id, state.snapshot, self._now)))

    def _run(self) -> None:
        while not self._closing:
            try:
                work = self._work.get(timeout=GAP_SECONDS)
            except Empty:
                work = threading.Event()
            try:
                self._do(work)
            except (StorageError, NotFoundError) as error:
                self._refusals += 1
                if self._refusals >= MAX_REFUSALS:
                    self._give_up(sentence_of(error))
            except InputError as error:
                self._give_up(sentence_of(error))
            except (OSError, av.FFmpegError) as error:
                self._give_up(Message("refusal.video-unwritable", {"cause": str(error.strerror).lower()}))

    def _do(self, work: Frame | tuple[Started, Cue] | threading.Event) -> None:
        if isinstance(work, Frame):
            if (sheet := self._table.state.sheet) and self._table.state.recording_failure is None:
                self._record(sheet.start, work)
        elif isinstance(work, tuple):
            game, cue = work
            self._videos.add_cues(game.game, [replace(cue, second=self._in_game(game, cue.second))])
        else:
            try:
                self._finish()
            finally:
                work.set()

    def _record(self, game: Started, frame: Frame) -> None:
        size, second = kept_size(frame.size), self._in_game(game, frame.at)
        try:
            picture = frame.reduced(size[0])
        except InputError:
            return  # A garbled frame.
        if (now := self._open) and (
            (now.game, now.camera_size) != (game.game, frame.size)
            or second > min(now.clip.end + GAP_SECONDS, now.clip.start + CLIP_SECONDS)
        ):
            self._finish()
        if self._open is None:
            self._check_room()
            clip = self._videos.begin_clip(game.game, second)
            self._open = _OpenClip(game.game, clip, VideoWriter(clip.path, size, LIVE), frame.size)
        now = self._open
        now.writer.write(picture, second - now.clip.start)
        now.clip = replace(now.clip, seconds=round(second + FRAME_SECONDS - now.clip.start, 3))
        if now.clip.seconds >= now.saved_seconds + SAVE_SECONDS:
            now.saved_seconds = now.clip.seconds
            is_kept = self._save(now.clip)
            if not is_kept or now.clip.path.stat().st_size > self._check_room() / CLIPS_UNDER_THE_CAP:
                self._finish()

    def _finish(self) -> None:
        now, self._open = self._open, None
        if now:
            try:
                now.writer.close()
            finally:
                self._save(now.clip)

    def _save(self, clip: Clip) -> bool:
        size = clip.path.stat().st_size if clip.is_there else 0
        is_kept = self._videos.update(replace(clip, bytes=size))
        self._refusals = 0
        return is_kept and size > 0

    def _check_room(self) -> int:
        """The answer is the cap in bytes."""
        if shutil.disk_usage(self._videos.folder.parent).free < RESERVED_BYTES:
            raise refusal("disk-nearly-full")
        if not (cap := self._videos.storage().cap_bytes):
            raise refusal("no-room-for-video")
        return cap

    def _give_up(self, cause: Message) -> None:
        with suppress(InputError, OSError, av.FFmpegError):
            self._finish()
        self._refusals = 0
        if self._table.state.recording:
            self._table.set_recording(False, Message("table.recording-stopped", {"cause": cause}))
            log.warning("%s", self._table.view().recording_failure)

    def _in_game(self, game: Started, at: float) -> float:
        """From the camera's clock to the game's, which goes on from any earlier clip."""
        if game.game not in self._clock_offsets:
            elapsed = time.time() - datetime.fromisoformat(game.when).timestamp()
            earliest = max((clip.end for clip in self._videos.clips(game.game)), default=0)
            self._clock_offsets[game.game] = max(elapsed - self._now, earliest - at, -at)
        return round(at + self._clock_offsets[game.game], 3)
