"""What recording costs a live table, and what making a film takes. It takes about five minutes."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

import av
import psutil

from benchmarks.figures import Figure
from benchmarks.footage import HD, VARIANT, staged_game, start_game
from dominoref.wiring import LiveCamera
from referee.live import Table
from referee.live.view import TableView
from referee.records.archive import Archive
from vision.photos import encode_jpeg
from vision.sources import PushedFrames
from vision.sources.video import VideoFile

PLAY_SECONDS = 25
FRAMES_A_SECOND = 15
"""The most that is recorded."""
TIMES_AS_LONG = 10


def _play(jpegs: list[bytes], folder: Path, recording: bool) -> tuple[float, dict[str, float]]:
    """The share of a core that the table took, and the second at which pages had each tile."""
    heard: dict[str, float] = {}

    def hear(view: TableView) -> None:
        for move in view.game.moves if view.game else ():
            heard.setdefault(str(move.tile), time.monotonic() - began)

    source = PushedFrames()
    with Archive(folder) as archive, Table(archive, "1") as table, closing(LiveCamera(source)) as camera:
        start_game(table)
        camera.attach(table)
        table.set_recording(recording)
        began, used = time.monotonic(), time.process_time()
        table.subscribe(hear)
        for index, jpeg in enumerate(jpegs):
            time.sleep(max(0, began + index / FRAMES_A_SECOND - time.monotonic()))
            source.push(jpeg)
        return (time.process_time() - used) / (time.monotonic() - began), heard


def _repeated(clip: Path, path: Path, times: int) -> Path:
    with av.open(str(path), "w") as long:
        for turn in range(times):
            with av.open(str(clip)) as short:
                source = short.streams.video[0]
                stream = long.streams.video[0] if turn else long.add_stream_from_template(source)
                for packet in short.demux(source):
                    if packet.size:
                        packet.pts = packet.dts = packet.pts + turn * source.duration
                        packet.stream = stream
                        long.mux(packet)
    return path


def _command(*arguments: str | Path) -> tuple[float, float]:
    """Its seconds by the wall clock, and its peak of megabytes."""
    began, most = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen([sys.executable, "-m", "dominoref", *arguments], stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"dominoref {arguments[0]} failed.")
    return time.perf_counter() - began, most / 2**20


def _referee_and_export(video: Path) -> tuple[float, float, float]:
    """The peak megabytes of each, and the export's time against its film's."""
    data, film = ("--data-dir", video.with_suffix("")), video.with_suffix(".film.mp4")
    _, refereeing = _command("referee", video, "--variant", VARIANT, "--keep-video", *data)
    seconds, exporting = _command("export", "-o", film, *data)
    return refereeing, exporting, seconds / VideoFile(film).seconds


def measure() -> list[Figure]:
    _, film = staged_game(HD)
    times = (index / FRAMES_A_SECOND for index in range(PLAY_SECONDS * FRAMES_A_SECOND))
    jpegs = [encode_jpeg(film.picture_at(at)) for at in times]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (plain, heard), (recorded, heard_too) = (_play(jpegs, folder / str(on), on) for on in (False, True))
        later = [1000 * (heard_too.get(tile, 2 * PLAY_SECONDS) - at) for tile, at in heard.items()]
        (clip,) = folder.glob("True/videos/*.mp4")
        kept = len(list(VideoFile(clip).frames())) / len(jpegs)
        megabytes_an_hour = clip.stat().st_size / 10**6 * 3600 / PLAY_SECONDS
        short, long = (
            _referee_and_export(_repeated(clip, folder / f"{n}.mp4", n)) for n in (1, TIMES_AS_LONG)
        )
    return [
        Figure("Recording at 720p adds", 100 * (recorded - plain), "% of a core", at_most=33),
        Figure(f"It adds to a verdict, the median of {len(later)}", median(later), "ms", at_most=100),
        Figure("It adds to a verdict, at most", max(later), "ms"),
        Figure("Frames that it kept", 100 * kept, "%", at_least=98),
        Figure("An hour of it", megabytes_an_hour, "MB", at_most=1125),
        Figure("Exporting a film, against playing it", max(short[2], long[2]), "×", at_most=1),
        Figure("Peak memory of refereeing and copying a video", short[0], "MB"),
        Figure("The same, ten times as long", long[0] / short[0], "×", at_most=1.1),
        Figure("Peak memory of exporting its film", short[1], "MB"),
        Figure("The same, ten times as long", long[1] / short[1], "×", at_most=1.1),
    ]
