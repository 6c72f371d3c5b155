"""The checks of `dominoref doctor`. Each finding says what to do about it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from shutil import disk_usage

from dominoref.hosting import PHONE
from firmware_bridge import check_display, find_ports
from referee.messages import Message, say
from referee.records.archive import Archive
from referee.values import Advice, InputError
from vision.drawing.stage import Laid, Stage
from vision.photos import Picture
from vision.reader import Reader, nets
from vision.sources import Frame, FrameSource, open_source
from vision.sources.feed import CONNECT_SECONDS, Feed
from vision.sources.webcams import list_webcams
from web.access.addresses import LOOPBACK
from web.server import bind

SAMPLE_SECONDS = 1.5
"""Long enough for a webcam's exposure to settle."""
LEAST_FRAMES_A_SECOND = 4
LEAST_PICTURE_PIXELS = 1280
LEAST_FREE_BYTES = 200 * 10**6
_READ_SECONDS = 0.2
_LIGHT_ADVICE = (Advice.MORE_LIGHT, Advice.LESS_GLARE)


class Outcome(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Playing is possible, but something could be better."""
    PROBLEM = "problem"


@dataclass(frozen=True)
class Result:
    check: str
    outcome: Outcome
    message: str


def check_everything(
    cameras: Sequence[str], displays: Sequence[str], port: int, folder: Path
) -> Iterator[Result]:
    models = _models()
    yield models
    if not (cameras := cameras or [str(webcam.number) for webcam in list_webcams()]):
        advice = "Plug in a webcam, use a phone (`dominoref serve --camera phone`), or play by taps."
        yield Result("camera", Outcome.NOTE, f"No camera is plugged in. {advice}")
        yield Result(
            "light", Outcome.NOTE, "Not checked, since there is no picture. Name a camera with --camera."
        )
    for camera in cameras:
        yield from _camera(camera, can_read=models.outcome is Outcome.OK)
    yield _port(port)
    yield from _displays(displays)
    yield _data_folder(folder)


def _models() -> Result:
    picture = Stage.plain((480, 360)).draw([Laid((6, 4), ((-0.5, 0), (0.5, 0)))])
    try:
        for name in nets.NAMES:
            nets.net(name)
        read = [str(each.tile) for each in Reader().read(picture).sightings]
    except InputError as error:
        return Result("models", Outcome.PROBLEM, str(error))
    except Exception:  # A damaged model fails in any of the runtime's own ways.
        read = []
    if read == ["6-4"]:
        return Result("models", Outcome.OK, "They load, and read a drawn tile correctly.")
    return Result("models", Outcome.PROBLEM, "They are missing or damaged. Install dominoref again.")


def _camera(text: str, *, can_read: bool) -> Iterator[Result]:
    if text.casefold() == PHONE:
        yield Result(
            "camera",
            Outcome.NOTE,
            "A phone is checked on the setup page of `dominoref serve --camera phone`.",
        )
        return
    try:
        with closing(open_source(text)) as source:
            frame, rate = _sample(source)
            picture = frame.picture
    except InputError as error:
        yield Result("camera", Outcome.PROBLEM, str(error))
        return
    width, height = frame.size
    outcome, message = Outcome.OK, f"'{source.name}' gives {width}×{height}"
    message += "." if frame.photo else f" at {rate:.0f} frames a second."
    if max(frame.size) < LEAST_PICTURE_PIXELS:
        outcome, message = (
            Outcome.NOTE,
            f"{message} That is too coarse for a whole table: use 1280×720 or more.",
        )
    elif rate < LEAST_FRAMES_A_SECOND and not frame.photo:
        outcome, message = (
            Outcome.NOTE,
            f"{message} Arms may be missed: add light, or improve the connection.",
        )
    yield Result("camera", outcome, message)
    if can_read:
        yield from _view(picture)


def _sample(source: FrameSource) -> tuple[Frame, float]:
    """The last frame of a short run, and how many came a second."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while (frame := source.read(_READ_SECONDS)) is None:
        if isinstance(source, Feed) and source.trouble:
            raise InputError(source.trouble)
        if time.monotonic() > deadline:
            raise InputError(f"The camera '{source.name}' sends no picture: check its cable or network.")
    count, deadline = 0, time.monotonic() + SAMPLE_SECONDS
    while time.monotonic() < deadline:
        if later := source.read(_READ_SECONDS):
            frame, count = later, count + 1
    return frame, count / SAMPLE_SECONDS


def _view(picture: Picture) -> Iterator[Result]:
    snapshot = Reader().read(picture)
    light = [each for each in snapshot.advice if each in _LIGHT_ADVICE]
    other = [each for each in snapshot.advice if each not in _LIGHT_ADVICE]
    count = len(snapshot.sightings)
    for check, advice, all_well in (
        ("light", light, "There is enough, with no glare."),
        ("view", other, f"{count} {'tile is' if count == 1 else 'tiles are'} in view."),
    ):
        sentences = " ".join(say(Message(f"advice.{each}"), "en") for each in advice)
        yield Result(check, Outcome.NOTE if advice else Outcome.OK, sentences or all_well)


def _port(port: int) -> Result:
    try:
        for each in bind([LOOPBACK], port):
            each.close()
    except InputError as error:
        return Result("port", Outcome.PROBLEM, str(error))
    return Result("port", Outcome.OK, f"{port} is free.")


def _displays(specs: Sequence[str]) -> Iterator[Result]:
    if not specs:
        # Opening a port resets whatever Arduino is on it, so only a display that was named is tried.
        advice = (
            "Name it with --display to try it." if find_ports() else "It is optional, and none is plugged in."
        )
        yield Result("display", Outcome.OK, f"Not checked. {advice}")
    for spec in specs:
        try:
            status = check_display(spec)
            yield Result("display", Outcome.OK if status.connected else Outcome.PROBLEM, status.sentence)
        except InputError as error:
            yield Result("display", Outcome.PROBLEM, str(error))


def _data_folder(folder: Path) -> Result:
    elsewhere = "or choose another folder with --data-dir."
    try:
        with Archive(folder) as archive:
            problem, notices = archive.problem, " ".join(archive.notices)
    except InputError as error:
        return Result("data", Outcome.PROBLEM, str(error))
    if problem:
        advice = f"Make it a writable folder with room to spare, {elsewhere}"
        return Result(
            "data", Outcome.PROBLEM, f"Games cannot be saved in {folder}: {problem.rstrip('.')}. {advice}"
        )
    if (free := disk_usage(folder).free) < LEAST_FREE_BYTES:
        return Result(
            "data", Outcome.NOTE, f"{folder} has only {free // 10**6} MB free. Make room, {elsewhere}"
        )
    return Result("data", Outcome.NOTE if notices else Outcome.OK, notices or f"Games are saved in {folder}.")
