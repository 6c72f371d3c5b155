"""Follows each tile from frame to frame. Start at `Tracker.see`; docs/contributing/tracker.md has more."""

from vision.tracker.pictures import Pictures
from vision.tracker.reading import table_reader
from vision.tracker.recording import Recording, open_recording
from vision.tracker.tracker import Tracker

__all__ = ["Pictures", "Recording", "Tracker", "open_recording", "table_reader"]
