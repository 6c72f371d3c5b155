"""The referee's judgement of what a camera sees. Start at `Watcher.see`; docs/contributing/tracker.md tells the rest."""

from referee.live.watching.camera import Camera
from referee.live.watching.watcher import Watcher

__all__ = ["Camera", "Watcher"]
