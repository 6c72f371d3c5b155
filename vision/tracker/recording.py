"""A game that was filmed or photographed, read on the file's own clock."""

from collections.abc import Callable, Iterator
from pathlib import Path

from referee.values import InputError, Snapshot, TileSet
from vision.photos import load_photo
from vision.reader import Reader
from vision.sources import Frame
from vision.sources.files import holds_photos, photos_in
from vision.sources.prefetch import prefetched
from vision.sources.video import VideoFile
from vision.tracker.reading import table_reader
from vision.tracker.tracker import LEAST_FRAME_SECONDS, Tracker

FRAMES_AHEAD = 6
SMALL_PIXELS = 1280 * 720
"""Up to this size, handing frames over from another thread costs about as much as it saves."""

Progress = Callable[[float], None]


class Recording(Tracker):
    """Iterate over it, once, for the snapshots. What could not be read is then in `problems`."""

    def __init__(self, path: Path, reader: Reader, on_progress: Progress | None = None) -> None:
        super().__init__(reader)
        self.problems: list[InputError] = []
        self._report = on_progress or (lambda _: None)
        self._frames = (
            self._photos_of(photos_in(path)) if holds_photos(path) else self._frames_of(VideoFile(path))
        )

    def __iter__(self) -> Iterator[Snapshot]:
        for frame in self._frames:
            if (frame.photo or frame.at >= self.next_frame_at) and (snapshot := self.see(frame)):
                yield snapshot
        if snapshot := self.finish():
            yield snapshot
        self._report(1.0)

    def _photos_of(self, paths: list[Path]) -> Iterator[Frame]:
        for index, path in enumerate(paths):
            self._report(index / len(paths))
            try:
                picture = load_photo(path)
            except InputError as error:
                self.problems.append(error)
            else:
                yield Frame(picture, index, path.name)

    def _frames_of(self, video: VideoFile) -> Iterator[Frame]:
        frames, is_large = video.frames(LEAST_FRAME_SECONDS), video.size[0] * video.size[1] > SMALL_PIXELS
        for frame in prefetched(frames, FRAMES_AHEAD) if is_large else frames:
            self._report(video.share_played(frame.at))
            yield frame
        try:
            video.check_whole()
        except InputError as error:
            self.problems.append(error)


def open_recording(path: Path, tile_set: TileSet | None, on_progress: Progress | None = None) -> Recording:
    """Raises InputError at once for a path that is missing, empty or not a video. Progress is 0 to 1."""
    return Recording(path, table_reader(tile_set), on_progress)
