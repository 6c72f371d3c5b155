"""Judges what a camera sees. Start at `Watcher.see`, and docs/contributing/tracker.md."""

from referee.live.watching.camera import Camera
from referee.live.watching.watcher import Watcher

__all__ = ["Camera", "Watcher"]
