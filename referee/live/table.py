"""One table: the only writer of its game's log."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from math import inf
from random import randrange
from typing import Self

from referee.live.calls import announcement
from referee.live.clock import deadline, seconds_allowed
from referee.live.commands import Answer, Command, NewGame, SameAgain
from referee.live.display import Button, Display, DisplayState
from referee.live.effects import Effect, effect_of
from referee.live.places import places_for
from referee.live.present import display_state, table_view
from referee.live.state import TableState
from referee.live.subscription import Subscription
from referee.live.taps import carry_out, command_for
from referee.live.view import PlaceView, Status, TableView
from referee.live.writer import Writer
from referee.messages import Message, language_named, refusal
from referee.records.archive import Archive
from referee.records.collector import collector_paused
from referee.records.describe import move_view
from referee.records.errors import NotFoundError
from referee.records.events import Event
from referee.records.journal import Journal, TableMemory
from referee.records.videos import Videos
from referee.records.views import MoveView
from referee.rules import TimeUp, Variant
from referee.rules.notation import read_faces, short_line
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.values import InputError, TileSet

REMEMBERED_COMMANDS = 64
MAX_COMMAND_ID_CHARACTERS = 100
MAX_MOVES_PER_PAGE = 1000
RETRY_SAVE_SECONDS = 2.0

log = logging.getLogger(__name__)


class StaleError(InputError):
    """The game has moved on since the sender of a command last saw it."""


class Table:
    """Safe to use from any thread. A change is on the disk before anybody hears of it.

    With no archive, nothing is saved. With an `id`, the table is this process's alone, and its last game is
    resumed. With an archive and no id, its games are saved and never resumed.
    """

    def __init__(
        self, archive: Archive | None = None, id: str | None = None, name: str | None = None
    ) -> None:
        self.id = id or "1"
        name = short_line(name or "", "A table's name", MAX_NAME_CHARACTERS)
        self._archive = archive
        self._journal = Journal(archive, id) if archive else None
        memory, sheet = self._journal.resume() if self._journal else (TableMemory(), None)
        self._state = TableState(
            name or memory.name,
            memory.seq,
            sheet=sheet,
            placed_seats=memory.seats,
            commands=memory.commands,
            camera=memory.camera,
            table_id=self.id,
            recording=memory.recording,
        )
        self._lock = threading.RLock()
        self._writer: Writer | None = None
        self._views: dict[str, TableView] = {}
        self._subscriptions: set[Subscription] = set()
        self._followers: list[Callable[[Event], None]] = []
        self._observers: list[Callable[[TableState, TableState], None]] = []
        self._retry: threading.Timer | None = None
        self._alarm: tuple[float, threading.Timer] | None = None
        self._keeps_real_time = id is not None
        self._closed = False
        if self._journal and id is not None:
            self._journal.write((), _memory_of(self._state))
            self._publish(self._state)

    @classmethod
    def of_stored_game(cls, archive: Archive, game_id: str) -> Self:
        """A table of nobody's, at which a stored game can be corrected."""
        table = cls(archive)
        assert table._journal
        # Pages that opened the game at an earlier such table must find themselves stale.
        table._state = replace(table._state, sheet=table._journal.open(game_id), seq=randrange(2**30))
        return table

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._retry:
                self._retry.cancel()
            if self._alarm:
                self._alarm[1].cancel()
            for subscription in list(self._subscriptions):
                subscription.cancel()
            if self._journal and not self._closed:
                self._journal.close()
            self._closed = True

    # Reading

    @property
    def state(self) -> TableState:
        return self._state

    @property
    def game_id(self) -> str | None:
        sheet = self._state.sheet
        return sheet.start.game if sheet else None

    @property
    def tile_set(self) -> TileSet | None:
        now = self._state.now
        return now.game.variant.tile_set if now else None

    @property
    def videos(self) -> Videos | None:
        return self._archive.videos if self._archive else None

    @property
    def keeps_pictures(self) -> bool:
        return self._archive is not None and self._archive.keeps_pictures

    @property
    def problem(self) -> str | None:
        """Why the game is not being saved, if it is not."""
        return self._journal.problem if self._journal else None

    def view(self, language: str = "en") -> TableView:
        language, state = language_named(language), self._state
        view = self._views.get(language)
        if view is None or view.revision != state.revision:
            view = self._views[language] = table_view(self.id, state, language)
        return view

    def moves(
        self, before: int | None = None, limit: int = 100, language: str = "en"
    ) -> tuple[MoveView, ...]:
        """The moves that came just before the one with this id, oldest first."""
        if not 1 <= limit <= MAX_MOVES_PER_PAGE:
            raise InputError(f"Ask for 1 to {MAX_MOVES_PER_PAGE:,} moves at a time, not {limit}.")
        now, language = self._state.now, language_named(language)
        if now is None:
            return ()
        position = now if before is None else now.find(before)[0]
        return tuple(move_view(entry, language) for entry in islice(position.entries_back(), limit))[::-1]

    def places(
        self, tile: str, seat: int | None = None, move: int | None = None, language: str = "en"
    ) -> tuple[PlaceView, ...]:
        """Where a tile could go now, or instead of a past move. The legal places come first."""
        faces, position = read_faces(tile), self._state.now
        if position is None:
            return ()
        if move is not None:
            position, entry = position.find(move)
            seat = seat or entry.ruling.seat
        return places_for(position, faces, seat, language_named(language))

    @collector_paused()
    def preview(self, command: Command, language: str = "en") -> Effect:
        """What a command would do to the other moves, the scores and the result. Nothing changes."""
        trial = Writer(self._state, None, None)
        before = trial.sheet
        if isinstance(command, Answer | NewGame | SameAgain):
            raise InputError(f"The command {command.type} has no preview.")
        carry_out(trial, command)
        return effect_of(before, trial.sheet, getattr(command, "move", None), language_named(language))

    def crop(self, question: int) -> bytes:
        for each in self._state.questions:
            if each.id == question and each.crop:
                return each.crop
        raise NotFoundError(f"There is no picture for question {question}.")

    # Writing

    @collector_paused()
    def apply(self, command: Command) -> None:
        """A foul is a ruling and no error. A command that raises `InputError` has changed nothing."""
        command_id = short_line(command.id or "", "A command's id", MAX_COMMAND_ID_CHARACTERS)
        with self.writing() as writer:
            state = writer.state
            if command_id in state.commands:
                return
            if command.expected_seq not in (None, state.seq):
                raise refusal("stale", StaleError)
            carry_out(writer, command)
            if command_id:
                writer.change(commands=(*state.commands, command_id)[-REMEMBERED_COMMANDS:])

    def start(self, variant: Variant, players: int | Sequence[str] | None = None) -> None:
        with self.writing() as writer:
            writer.start(variant, players)

    def start_afresh(self) -> None:
        """Leave a game that has moves to the history, just as it stands, and begin another like it."""
        with self.writing() as writer:
            if (sheet := writer.state.sheet) and sheet.now.length:
                start = sheet.start
                writer.change(sheet=None)
                writer.start(sheet.now.game.variant, start.players, start.team_names, start.classroom)

    def set_status(self, status: Status) -> None:
        with self.writing() as writer:
            writer.set_status(status)

    def set_recording(self, on: bool, failure: Message | None = None) -> None:
        """The camera's recorder obeys this. Turning it off also takes down the word of a failure."""
        with self.writing() as writer:
            if on and writer.state.status is Status.NO_CAMERA:
                raise refusal("nothing-to-record")
            writer.change(recording=on, recording_failure=failure)

    @contextmanager
    def writing(self, at: float | None = None, photo: str | None = None) -> Iterator[Writer]:
        """Make several changes as one: all of them when the block ends, or none if it raises.

        `at` and `photo` are those of the snapshot that the changes come from.
        """
        with self._lock:
            if self._writer:
                yield self._writer
                return
            self.refresh()
            self._writer = writer = Writer(self._state, at, photo)
            try:
                # A file is refereed on its own clock.
                if (
                    at is not None
                    and not self._keeps_real_time
                    and at >= (seconds_allowed(writer.state.sheet) or inf)
                ):
                    writer.act(TimeUp())
                yield writer
            finally:
                self._writer = None
            if writer.pictures or _as_shown(writer.state) != _as_shown(self._state):
                self._commit(writer)

    def check_clock(self, now: float) -> None:
        """Call time if the game's limit has passed. A table with an `id` does so by itself."""
        with self.writing() as writer:
            if not self._closed and now >= (deadline(writer.state.sheet) or inf):
                writer.act(TimeUp())

    def refresh(self) -> None:
        """Take in what was done to its game elsewhere: a player renamed, a correction, or its deletion."""
        with self._lock:
            state = self._state
            if not (self._journal and state.sheet) or self._closed:
                return
            sheet = self._journal.current(state.sheet)
            if sheet is not state.sheet:
                state = replace(
                    state, sheet=sheet, seq=state.seq + 1, announcement=None, questions=(), proposed=None
                )
                self._journal.write((), _memory_of(state))
                self._publish(state)

    def save(self) -> None:
        """Try now to save what could not be. The table also does so by itself, every few seconds."""
        with self._lock:
            self._retry = None
            if self._journal and not self._closed:
                self._journal.flush()
                if self._journal.problem == self._state.problem:
                    self._retry_later()
                else:
                    self._publish(self._state)

    def _commit(self, writer: Writer) -> None:
        events = [event for event, _ in writer.events]
        state = replace(writer.state, announcement=announcement(self._state, writer.state, events))
        journal = None if self._closed else self._journal
        if journal and (events or _memory_of(state) != _memory_of(self._state)):
            journal.write((sheet for _, sheet in writer.events), _memory_of(state))
        self._publish(state)
        for event in events:
            for follower in list(self._followers):
                follower(event)
        if journal and writer.pictures:
            journal.add_pictures(writer.pictures)

    def _publish(self, state: TableState) -> None:
        if self.problem and self.problem != state.problem:
            log.warning("Play goes on, but it is not being saved: %s", self.problem)
        before, self._state = self._state, replace(state, revision=state.revision + 1, problem=self.problem)
        for observer in self._observers:
            observer(before, self._state)
        self._retry_later()
        self._set_alarm()
        for subscription in list(self._subscriptions):
            subscription.wake()

    def _set_alarm(self) -> None:
        ends = deadline(self._state.sheet) if self._keeps_real_time and not self._closed else None
        if self._alarm and self._alarm[0] != ends:
            self._alarm[1].cancel()
            self._alarm = None
        if ends and not self._alarm:
            timer = threading.Timer(max(ends - time.time(), 0), self.check_clock, [ends])
            timer.daemon = True
            self._alarm = ends, timer
            timer.start()

    def _retry_later(self) -> None:
        if self.problem and self._retry is None and not self._closed:
            self._retry = threading.Timer(RETRY_SAVE_SECONDS, self.save)
            self._retry.daemon = True
            self._retry.start()

    # Listening

    def follow(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Hear each event in order, once it is saved. The writer waits, so be quick. Returns how to stop."""
        self._followers.append(listener)
        return lambda: self._followers.remove(listener)

    def observe(self, observer: Callable[[TableState, TableState], None]) -> None:
        """Get the states before and after every change. The writer waits, so the observer must be quick."""
        self._observers.append(observer)

    def subscribe(self, listener: Callable[[TableView], None], language: str = "en") -> Callable[[], None]:
        """Get the whole view now and after each change, on a thread of its own. Returns how to stop."""
        language = language_named(language)
        return self._on_change(lambda: listener(self.view(language)))

    def attach(self, display: Display) -> Callable[[], None]:
        """Keep a display up to date, and obey its buttons. Returns how to stop."""
        shown: DisplayState | None = None

        def refresh() -> None:
            nonlocal shown
            if (state := display_state(self._state)) != shown:
                display.show(shown := state)

        display.listen(self.press)
        return self._on_change(refresh)

    def press(self, button: Button) -> None:
        """A press that makes no sense just now does nothing."""
        with suppress(InputError), self.writing() as writer:
            carry_out(writer, command_for(button, writer.state))

    def _on_change(self, deliver: Callable[[], None]) -> Callable[[], None]:
        subscription = Subscription(deliver)
        self._subscriptions.add(subscription)
        subscription.wake()

        def stop() -> None:
            subscription.cancel()
            self._subscriptions.discard(subscription)

        return stop


def _as_shown(state: TableState) -> object:
    """Sightings are equal whatever moves they belong to, but pages label them by those."""
    return state, state.snapshot and [each.move for each in state.snapshot.sightings]


def _memory_of(state: TableState) -> TableMemory:
    game = state.sheet.start.game if state.sheet else None
    return TableMemory(
        state.name, game, state.seq, state.placed_seats, state.commands, state.camera, state.recording
    )
