"""`referee --annotate`: saves a marked frame whenever a track or the log changes."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from referee.live.table import Table
from referee.values import InputError, Snapshot
from vision.drawing.overlay import overlay
from vision.photos import encode_jpeg
from vision.tracker import Tracker


def save_marked(jpeg: bytes, folder: Path, stem: str) -> None:
    """Never over another file: it could be a photo, or the marks of one with the same name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
        next(path for path in names if not path.exists()).write_bytes(jpeg)
    except OSError as error:
        raise InputError(f"The marked picture cannot be saved in {folder}: {error.strerror}.") from None


class Annotator:
    def __init__(self, folder: Path, tracker: Tracker, table: Table) -> None:
        self._folder, self._tracker, self._table = folder, tracker, table
        self._tracks: set[object] = set()
        self._moves: set[int | None] = {None}

    def note(self, snapshot: Snapshot, verdicts: Sequence[str]) -> None:
        state, before = self._table.state, self._tracks
        self._tracks = {(each.id, each.faces) for each in snapshot.sightings}
        moves = {each.id: each.move for each in state.snapshot.sightings} if state.snapshot else {}
        if (verdicts or self._tracks != before) and (view := self._tracker.view):
            newest = [
                each
                for each in snapshot.sightings
                if (each.id, each.faces) not in before or moves.get(each.id) not in self._moves
            ]
            marked = overlay(view.picture, snapshot, newest, state.seat_points or state.seats, verdicts)
            stem = Path(snapshot.photo).stem if snapshot.photo else f"{snapshot.at:08.2f}"
            save_marked(encode_jpeg(marked, 90), self._folder, stem)
        self._moves = {None, *moves.values()}
