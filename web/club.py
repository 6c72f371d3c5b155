"""The tables of one server, and the cameras that its owner named."""

import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Protocol

from referee.live import Table
from referee.live.state import TableState
from referee.messages import refusal
from referee.records.archive import Archive
from referee.records.errors import InUseError, NotFoundError, StorageError
from referee.records.history import RenamedPlayer, Restored
from referee.values import InputError
from web.access.limits import MAX_TABLES


class Camera(Protocol):
    """A running camera, which watches at most one table."""

    @property
    def name(self) -> str: ...

    @property
    def table(self) -> Table | None: ...

    def attach(self, table: Table) -> None: ...

    def detach(self) -> None: ...

    def jpeg(self, width: int | None = None) -> bytes | None:
        """The newest frame."""

    def finish_clip(self) -> None:
        """Make all that it has recorded so far playable."""


def table_ids(archive: Archive, at_least: int = 1) -> list[str]:
    """Tables 1 to `at_least`, and every other numbered table that was there the last time."""
    stored = {each for each in archive.table_ids() if each.isdecimal()}
    return sorted(stored | {str(number + 1) for number in range(at_least)}, key=int)


def _as_listed(state: TableState) -> object:
    if (sheet := state.sheet) is None:
        return None
    return (
        sheet.start.game,
        bool(sheet.now.length) if sheet.state == "playing" else (sheet.state, state.seq),
        state.problem,
    )


class Club:
    """Cameras are numbered from 1. Each starts at the table it was moved to, or else at the next free one."""

    def __init__(
        self,
        archive: Archive,
        ids: Iterable[str],
        cameras: Sequence[Camera] = (),
        recordings: Collection[Camera] = (),
    ) -> None:
        self.archive = archive
        self.cameras = {str(number): camera for number, camera in enumerate(cameras, 1)}
        self.wired: set[str] = set()
        """The tables that have a display, which cannot move to another."""
        self.observers: list[Callable[[TableState, TableState], None]] = []
        """They get each table's state before and after every change, and must be quick."""
        self.listeners: list[Callable[[], None]] = []
        """They hear that a table or the history has changed, and must be quick."""
        self.history_revision = 0
        """Changes when a game begins, gets its first move, ends, or is changed after its end."""
        self._revisions = count(1)
        self._lock = threading.Lock()
        # Replaced whole at each change, so that reading takes no lock.
        self._tables: dict[str, Table] = {}
        self._opened: Table | None = None
        try:
            for each in ids:
                self._tables[each] = self._observed(Table(archive, each))
        except InputError:
            self.close()
            raise
        for camera, table in self._pairs():
            if camera in recordings:
                # It plays from its start, so it would lay the same tiles again in the resumed game.
                table.start_afresh()
            camera.attach(table)
        for table in self._tables.values():
            if table.state.recording and not self.camera_at(table):
                table.set_recording(False)

    @property
    def tables(self) -> dict[str, Table]:
        return self._tables

    def table(self, table_id: str) -> Table:
        if table := self._tables.get(table_id):
            return table
        raise refusal("no-table", NotFoundError, table=table_id)

    def camera_at(self, table: Table) -> Camera | None:
        return next((each for each in self.cameras.values() if each.table is table), None)

    def add_table(self, name: str | None) -> Table:
        with self._lock:
            if len(self._tables) >= MAX_TABLES:
                raise refusal("too-many-tables", InUseError, most=MAX_TABLES)
            taken = {*self._tables, *self.archive.table_ids()}
            table_id = next(str(number) for number in count(1) if str(number) not in taken)
            table = self._observed(Table(self.archive, table_id, name))
            tables = self._tables | {table_id: table}
            self._tables = {each: tables[each] for each in sorted(tables, key=lambda each: (len(each), each))}
            self._announce()
            return table

    def remove_table(self, table_id: str) -> None:
        with self._lock:
            table = self.table(table_id)
            if self.camera_at(table) or table_id in self.wired:
                raise refusal("table-wired", InUseError, table=table_id)
            if len(self._tables) == 1:
                raise refusal("last-table", InUseError, table=table_id)
            if table.problem:
                # Its unsaved games are held nowhere else.
                raise refusal("table-unsaved", StorageError, table=table_id, problem=table.problem)
            self.archive.forget_table(table_id)
            self._tables = {each: other for each, other in self._tables.items() if other is not table}
            table.close()
            self._announce()

    def choose_camera(self, table_id: str, camera_id: str | None) -> None:
        """Give a table one of the owner's cameras, or none. The table that had it is left with none."""
        with self._lock:
            table = self.table(table_id)
            if camera_id is not None and camera_id not in self.cameras:
                raise NotFoundError(
                    f"There is no camera '{camera_id}': name it with --camera when you start."
                )
            former, chosen = self.camera_at(table), self.cameras.get(camera_id or "")
            if former is chosen:
                return
            if former:
                former.detach()
            if chosen:
                chosen.detach()
                chosen.attach(table)
            lasting = self._lasting_names()
            for each in self._tables.values():
                if each is table or each.state.camera == lasting.get(camera_id or ""):
                    with each.writing() as writer:
                        writer.change(camera=lasting.get(camera_id or "") if each is table else None)

    def _lasting_names(self) -> dict[str, str]:
        """By id. Numbers shift when the command line changes, and two cameras may share a name."""
        met: Counter[str] = Counter()
        names = {}
        for camera_id, camera in self.cameras.items():
            met[camera.name] += 1
            names[camera_id] = f"{camera.name} #{met[camera.name]}"
        return names

    def _pairs(self) -> list[tuple[Camera, Table]]:
        moved_to = {table.state.camera: table for table in self._tables.values()}
        wanted = [(self.cameras[each], moved_to.get(name)) for each, name in self._lasting_names().items()]
        moved = [(camera, table) for camera, table in wanted if table]
        free = (each for each in self._tables.values() if all(each is not table for _, table in moved))
        return [*moved, *zip((camera for camera, table in wanted if table is None), free, strict=False)]

    # The history, which the tables' games are part of

    def table_of_game(self, game_id: str) -> Table:
        """The table that shows a game or, for any other stored game, one that is set up to correct it."""
        with self._lock:
            for table in (*self._tables.values(), self._opened):
                if table and table.game_id == game_id:
                    table.refresh()
                if table and table.game_id == game_id:
                    return table
            opened = Table.of_stored_game(self.archive, game_id)
            opened.observe(self._note_change)
            if self._opened:
                self._opened.close()
            self._opened = opened
            return opened

    def finish_clip(self, game_id: str) -> None:
        for camera in self.cameras.values():
            if (table := camera.table) and table.game_id == game_id:
                camera.finish_clip()

    def delete_game(self, game_id: str) -> None:
        self.archive.delete(game_id)
        self._history_was_changed()

    def rename_player(self, old: str, new: str) -> RenamedPlayer:
        renamed = self.archive.rename_player(old, new)
        self._history_was_changed()
        return renamed

    def restore(self, file: Path, name: str) -> Restored:
        restored = self.archive.restore(file, name)
        self._history_was_changed()
        return restored

    def refresh(self) -> None:
        for table in self._tables.values():
            table.refresh()

    def _history_was_changed(self) -> None:
        self.refresh()
        self._announce(of_the_history=True)

    # Listening

    def _observed(self, table: Table) -> Table:
        def observe(before: TableState, after: TableState) -> None:
            for observer in self.observers:
                observer(before, after)
            self._note_change(before, after)

        table.observe(observe)
        return table

    def _note_change(self, before: TableState, after: TableState) -> None:
        self._announce(of_the_history=_as_listed(before) != _as_listed(after))

    def _announce(self, of_the_history: bool = False) -> None:
        if of_the_history:
            self.history_revision = next(self._revisions)
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        for table in (*self._tables.values(), self._opened):
            if table:
                table.close()
