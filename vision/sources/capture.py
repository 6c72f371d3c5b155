"""A webcam (through OpenCV) or a stream (through PyAV), in a process of its own.

A driver can hang for ever in a read, and only a process can be killed. FFmpeg also prints a stream's address,
password and all, so the process's standard error goes nowhere. The address travels by pipe: any user of a
computer can list its command lines.
"""

import json
import os
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

import av
import cv2
import numpy as np

from vision.photos import Picture
from vision.sources.decoded import DecodedFrame, Scalers
from vision.sources.feed import CameraError, LoginRefusedError

WANTED_SIZE = (1920, 1080)
MAX_FRAMES_A_SECOND = 15
_HEADER = struct.Struct("<III")
"""Width, height and the number of bytes that follow. A JPEG has no width or height."""

_LOGIN_REFUSED = 77
"""The process's exit status."""
_REST_SECONDS = 0.005
_STREAM_OPTIONS = {
    "rtsp_transport": "tcp",  # Over Wi-Fi, UDP loses packets and smears the picture.
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp,rtmp,crypto",
}

Target = tuple[int, int] | str
"""A device's number and the OpenCV backend that opens it, or an address."""


class Capture:
    """A connection. It finds its target afresh: a webcam's number can change when it is plugged in again."""

    def __init__(self, find: Callable[[], Target], failure: str) -> None:
        self._find = find
        self._failure = failure
        self._process: subprocess.Popen[bytes] | None = None
        self._aborted = False

    def pictures(self) -> Iterator[Picture | bytes]:
        request = json.dumps(self._find()).encode() + b"\n"
        try:
            with subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve_parent; serve_parent()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            ) as process:
                self._process = process
                assert process.stdin and process.stdout
                if not self._aborted:
                    process.stdin.write(request)
                    process.stdin.flush()
                    yield from receive(process.stdout)
        except OSError:
            pass
        if self._process and self._process.returncode == _LOGIN_REFUSED:
            raise LoginRefusedError
        if not self._aborted:
            raise CameraError(self._failure)

    def abort(self) -> None:
        self._aborted = True
        if self._process:
            self._process.kill()


def send(pipe: IO[bytes], picture: Picture) -> None:
    height, width = picture.shape[:2] if picture.ndim == 3 else (0, 0)
    pipe.write(_HEADER.pack(width, height, picture.nbytes))
    pipe.write(picture.data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[Picture | bytes]:
    while len(header := pipe.read(_HEADER.size)) == _HEADER.size:
        width, height, length = _HEADER.unpack(header)
        if len(content := pipe.read(length)) < length:
            return
        yield np.frombuffer(content, np.uint8).reshape(height, width, 3) if width else content


def serve_parent() -> None:
    """The capturing process: write frames to standard output until the camera fails or the parent goes."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # OpenCV logs to standard output too.
    # On Windows, a library that asks about standard input as it loads waits for any thread that reads it.
    parent = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    target = json.loads(parent.readline())
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    status = 0
    try:
        for picture in _stream_pictures(target) if isinstance(target, str) else webcam_pictures(*target):
            send(pipe, picture)
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
        status = _LOGIN_REFUSED
    finally:
        os._exit(status)


def _die_with(parent: IO[bytes]) -> None:
    parent.read()
    os._exit(0)


class _Pace:
    """Lets MAX_FRAMES_A_SECOND through."""

    def __init__(self) -> None:
        self._due = 0.0

    def takes_frame(self) -> bool:
        if (now := time.monotonic()) < self._due:
            return False
        self._due = max(self._due + 1 / MAX_FRAMES_A_SECOND, now)
        return True


def webcam_pictures(number: int, backend: int) -> Iterator[Picture]:
    camera, pace = open_webcam(number, backend), _Pace()
    while camera.grab():
        if not pace.takes_frame():
            time.sleep(_REST_SECONDS)  # DirectShow's `grab` does not wait for a frame.
            continue
        decoded, picture = camera.retrieve()
        if decoded and picture is not None:
            yield np.asarray(picture)


def open_webcam(number: int, backend: int) -> cv2.VideoCapture:
    camera = cv2.VideoCapture(number, backend)
    # Uncompressed 1080p crawls through USB 2. Some drivers want the format before the size, and some after.
    mjpg = cv2.VideoWriter.fourcc(*"MJPG")
    camera.set(cv2.CAP_PROP_FOURCC, mjpg)
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    camera.set(cv2.CAP_PROP_FOURCC, mjpg)
    if backend == cv2.CAP_V4L2 and camera.get(cv2.CAP_PROP_FOURCC) == mjpg:
        camera.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # Hands over the JPEG itself.
    return camera


def _stream_pictures(url: str) -> Iterator[Picture]:
    with av.open(url, container_options=_STREAM_OPTIONS, metadata_errors="ignore") as container:
        stream = container.streams.video[0]
        stream.thread_count = 1  # Each further thread holds a frame back.
        scalers, pace = Scalers(stream.codec_context), _Pace()
        for packet in container.demux(stream):
            with suppress(av.InvalidDataError):
                for frame in packet.decode():
                    if pace.takes_frame():
                        yield DecodedFrame(frame, 0, scalers).picture
