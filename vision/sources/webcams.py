"""The cameras that are plugged into this computer."""

import logging
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2

from referee.values import InputError
from vision.sources.capture import Capture, Target
from vision.sources.feed import CameraError, Feed

BACKEND = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(
    sys.platform, cv2.CAP_ANY
)
_FAILURE = "gives no picture: plug it in, close other programs that use it, and allow this one to use cameras"

log = logging.getLogger(__name__)


@dataclass(frozen=True, order=True)
class Webcam:
    number: int
    name: str


def list_webcams() -> list[Webcam]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = [Webcam(each.index, each.name) for each in enumerate_cameras(BACKEND)]
    except ImportError:  # On Windows on Arm it installs without its compiled part.
        log.warning("Webcams cannot be listed on this computer: choose one by number, as in --camera 0.")
        return []
    return sorted(webcam for webcam in found if _gives_pictures(webcam))


def _gives_pictures(webcam: Webcam) -> bool:
    """Linux lists a USB camera twice, and the second device carries only metadata."""
    try:
        return Path(f"/sys/class/video4linux/video{webcam.number}/index").read_text().strip() == "0"
    except OSError:
        return True


def webcams_called(name: str) -> list[Webcam]:
    """Those with exactly this name or, failing that, with it as part of theirs, in any letter case."""
    wanted, webcams = name.casefold(), list_webcams()
    exact = [webcam for webcam in webcams if wanted == webcam.name.casefold()]
    return exact or [webcam for webcam in webcams if wanted in webcam.name.casefold()]


def open_numbered_webcam(number: int) -> Feed:
    """It need not be plugged in yet."""
    return Feed(str(number), lambda: Capture(lambda: (number, BACKEND), _FAILURE))


def open_named_webcam(name: str) -> Feed:
    matches = webcams_called(name)
    if not matches:
        raise InputError(
            f"There is no file, folder or camera called '{name}': `dominoref cameras` lists the cameras."
        )
    if len(matches) > 1:
        choices = ", ".join(f"{webcam.number} ({webcam.name})" for webcam in matches)
        raise InputError(f"Several cameras are called '{name}': choose by number from {choices}.")

    def find() -> Target:
        if not (plugged_in := webcams_called(matches[0].name)):
            raise CameraError("is not plugged in")
        return plugged_in[0].number, BACKEND

    return Feed(matches[0].name, lambda: Capture(find, _FAILURE))
