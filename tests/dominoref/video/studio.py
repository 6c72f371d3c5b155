"""Run as a program, it records for a while and is then killed."""

import os
import signal
import sys

import numpy as np

from dominoref.video.recorder import Recorder
from referee.live import Status, Table
from referee.live.commands import NewGame
from referee.records.archive import Archive
from tests.vision.sources.camera_server import eventually
from vision.sources import Frame

NOISE = np.random.default_rng(0).integers(0, 255, (10, 120, 160, 3), np.uint8)


class Studio:
    """A table whose camera the test turns by hand, at ten frames a second."""

    def __init__(self, folder):
        self.archive = Archive(folder)
        self.table = Table(self.archive, "1")
        self.table.set_status(Status.WATCHING)
        self.recorder = Recorder(self.table, self.archive.videos)
        self.frames = 0

    def start(self):
        self.table.apply(NewGame(variant="block"))
        self.table.set_recording(True)
        return self.table.game_id

    def film(self, seconds, pictures=NOISE):
        for _ in range(round(10 * seconds)):
            self.recorder.take(Frame(pictures[self.frames % len(pictures)], self.frames / 10))
            self.frames += 1
            if self.frames % 4 == 0:
                eventually(self.recorder._work.empty)

    def clips(self, game=None):
        self.recorder.finish_clip()
        return self.archive.videos.clips(game or self.table.game_id)

    def files(self):
        return sorted(self.archive.videos.folder.glob("*.mp4"))

    def close(self):
        self.recorder.close()
        self.table.close()
        self.archive.close()


if __name__ == "__main__":
    studio = Studio(sys.argv[1])
    studio.start()
    studio.film(9.6)
    os.kill(os.getpid(), signal.SIGTERM)
