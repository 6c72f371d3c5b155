"""From what a person typed after `--camera` to a frame source."""

import os
import re
from pathlib import Path

from referee.values import InputError
from vision.sources.frames import FrameSource
from vision.sources.playback import Playback
from vision.sources.webcams import open_named_webcam, open_numbered_webcam


def open_source(text: str) -> FrameSource:
    """A webcam's number or name, a stream's URL, a video file or a folder of photos. Raises InputError."""
    if not text.strip():
        raise InputError("The camera's name is empty: `dominoref cameras` lists the cameras.")
    if re.match(r"\s*[a-zA-Z0-9+]+://", text):
        from vision.sources.streams import open_stream  # Its HTTP client is slow to import.

        return open_stream(text)
    if number := re.fullmatch(r"\s*([0-9]{1,3})\s*", text):
        return open_numbered_webcam(int(number[1]))
    if os.path.exists(text):  # noqa: PTH110 (never raises)
        if device := re.fullmatch(r"/dev/video([0-9]+)", os.path.realpath(text)):
            return open_numbered_webcam(int(device[1]))
        return Playback(Path(text))
    if ":" in text and re.search("[@=]", text):
        # It may hold a password, so it is not repeated.
        raise InputError("A stream's address must start with its kind, such as rtsp:// or http://.")
    return open_named_webcam(text.strip())
