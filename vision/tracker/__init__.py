"""Follows each tile from frame to frame. Start at `Tracker.see`; docs/tracker.md tells the rest."""

from vision.tracker.pictures import Pictures
from vision.tracker.recording import Recording, open_recording
from vision.tracker.tracker import Tracker

__all__ = ["Pictures", "Recording", "Tracker", "open_recording"]
