"""A copy of somebody's film that is ours to keep: upright 720p H.264, with no sound and no metadata."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from dominoref.video.footage import Footage
from referee.messages import refusal
from referee.records.videos import RESERVED_BYTES, Clip, Videos
from referee.values import InputError
from vision.video_writer import COPY, VideoWriter, kept_size

LAST_FRAME_SECONDS = 1 / 15


def copy_films(videos: Videos, game_id: str, on_progress: Callable[[float], None]) -> None:
    """Browsers cannot play most cameras' files. Once it is copied, the game no longer needs the film."""
    for film in videos.clips(game_id):
        if not film.is_ours:
            copy = videos.begin_clip(game_id, film.start)
            try:
                videos.update(_write(videos, film, copy, on_progress), replaces=film)
            except BaseException as error:
                with suppress(InputError):
                    videos.discard(copy)
                if isinstance(error, OSError):
                    raise refusal("video-unwritable", cause=str(error.strerror).lower()) from None
                raise


def _write(videos: Videos, film: Clip, copy: Clip, on_progress: Callable[[float], None]) -> Clip:
    cap, seconds, writer = videos.storage().cap_bytes, 0.0, None

    def checked_size() -> int:
        if (size := copy.path.stat().st_size if copy.is_there else 0) > cap:
            raise refusal("no-room-for-video")
        if shutil.disk_usage(videos.folder).free < RESERVED_BYTES:
            raise refusal("disk-nearly-full")
        return size

    with closing(Footage([film])) as footage, ExitStack() as stack:
        for frame in footage.frames(film.start, film.end):
            size, seconds = kept_size(frame.size), frame.at - film.start
            picture = frame.reduced(size[0])
            if writer is None:
                writer = stack.enter_context(VideoWriter(copy.path, size, COPY, rate=30))
                writer.write(picture, 0)  # So that the file's clock starts where the clip does.
            else:
                writer.write(picture, seconds)
            checked_size()
            on_progress(seconds / film.seconds)
    if writer is None:
        raise refusal("film-gone", name=film.path.name)
    return replace(copy, seconds=round(seconds + LAST_FRAME_SECONDS, 3), bytes=checked_size())
