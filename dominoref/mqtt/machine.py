"""This machine's side: it publishes its tables, calls and games, and may take pairings."""

import threading
import time
from collections import deque
from contextlib import suppress
from secrets import token_hex

from pydantic import BaseModel

from dominoref.mqtt import messages, outbox
from dominoref.mqtt.connection import Connection
from dominoref.mqtt.messages import PairingOrder, Receipt, Status, TableReport
from dominoref.mqtt.settings import Membership
from referee.live import Table
from referee.live.state import TableState
from referee.records.errors import StorageError
from referee.values import InputError
from web.club import Club

CALL_KEEPS_SECONDS = 10.0
"""After a longer break, a light or a voice would only confuse."""
FIRST_RESEND_SECONDS = 5.0
LONGEST_RESEND_SECONDS = 600.0
GLANCE_SECONDS = 1.0
MOST_WAITING = 1000


class Machine:
    def __init__(self, connection: Connection, club: Club, membership: Membership) -> None:
        self._connection, self._club, self._name = connection, club, membership.machine
        self._takes_pairings = membership.takes_pairings
        self._run = token_hex(6)
        self._calls: deque[tuple[float, TableState]] = deque(maxlen=MOST_WAITING)
        self._ended: deque[str] = deque(maxlen=MOST_WAITING)
        self._receipts: deque[str] = deque()
        self._has_heard_itself = False
        self._retained: dict[str, BaseModel] = {}
        self._reports: dict[Table, tuple[int, TableReport]] = {}
        self._unsent: dict[str, str] = {}
        self._sent: dict[tuple[str, str], tuple[float, float]] = {}
        """For each revision of a game, when it is due again, and how long the wait after that is."""
        self._history_revision: int | None = None
        self._afresh = True
        self._closed = False
        self._changed = threading.Event()
        club.observers.append(self._observe)
        club.listeners.append(self._changed.set)
        connection.on_connect.append(self._say_all_again)
        connection.listen(messages.STATUS, Status, self._hear_own_status, self._name)
        connection.listen(messages.STATE, TableReport, self._hear_own_table, self._name)
        connection.listen(messages.PAIRING, PairingOrder, self._hear_pairing, self._name)
        connection.listen(messages.RECEIPT, Receipt, self._hear_receipt, self._name)
        self._thread = threading.Thread(target=self._publish_for_ever, name="mqtt", daemon=True)
        self._thread.start()

    @property
    def last_words(self) -> tuple[str, Status]:
        return self._topic(messages.STATUS), Status(online=False, run=self._run)

    def close(self) -> None:
        """What has just happened is still published."""
        self._closed = True
        self._changed.set()
        self._thread.join(GLANCE_SECONDS / 2)

    def _topic(self, template: str, **names: str) -> str:
        return template.format(machine=self._name, **names)

    # Publishing, all on one thread

    def _observe(self, before: TableState, after: TableState) -> None:
        if after.announcement and after.announcement is not before.announcement:
            self._calls.append((time.monotonic(), after))
        if (
            after.sheet
            and after.sheet.result
            and not (before.sheet and before.sheet.result == after.sheet.result)
        ):
            self._ended.append(after.sheet.start.game)

    def _say_all_again(self) -> None:
        self._afresh, self._has_heard_itself = True, False
        self._changed.set()

    def _publish_for_ever(self) -> None:
        is_last = False
        while not is_last:
            self._changed.wait(GLANCE_SECONDS)
            self._changed.clear()
            is_last = self._closed
            if not self._connection.is_up:
                continue
            if self._afresh:
                self._afresh, self._retained, self._sent, self._history_revision = False, {}, {}, None
            for publish in (self._publish_calls, self._publish_tables, self._publish_games):
                try:
                    publish()
                except (InputError, ValueError) as error:
                    self._connection.warn(f"Something could not be published: {error}")

    def _publish_calls(self) -> None:
        while self._calls:
            made, state = self._calls.popleft()
            call = (
                messages.call_of(self._name, state) if time.monotonic() - made < CALL_KEEPS_SECONDS else None
            )
            if call and not self._connection.publish(self._topic(messages.CALL, table=call.table), call):
                self._calls.appendleft((made, state))
                break

    def _publish_tables(self) -> None:
        tables = self._club.tables
        self._reports = {table: self._report(table) for table in tables.values()}
        wanted: dict[str, BaseModel] = {
            self._topic(messages.STATE, table=table.id): report
            for table, (_, report) in self._reports.items()
        }
        status = Status(online=True, takes_pairings=self._takes_pairings, tables=tuple(tables), run=self._run)
        wanted[self._topic(messages.STATUS)] = status
        for topic in {**self._retained, **wanted}:
            if self._retained.get(topic) != wanted.get(topic):
                self._connection.publish(topic, wanted.get(topic), retain=True)
        self._retained = wanted

    def _report(self, table: Table) -> tuple[int, TableReport]:
        """With its revision, so that a move costs the same however many other tables there are."""
        revision, known = table.state.revision, self._reports.get(table)
        return (
            known if known and known[0] == revision else (revision, messages.table_report(self._name, table))
        )

    def _publish_games(self) -> None:
        """A desk's game is kept at the broker, and sent again, until the desk's receipt comes."""
        archive, now = self._club.archive, time.monotonic()
        while self._ended:
            if not outbox.is_expected(archive, game := self._ended.popleft()):
                self._connection.publish(
                    self._topic(messages.RECORD, game=game), outbox.record_message(archive, game), qos=1
                )
        taken = {self._receipts.popleft() for _ in range(len(self._receipts))}
        if self._history_revision != (revision := self._club.history_revision) or taken:
            self._history_revision, self._unsent = revision, outbox.unsent(archive)
            self._sent = {key: self._sent[key] for key in self._unsent.items() if key in self._sent}
        for game in taken - self._unsent.keys():
            self._connection.publish(self._topic(messages.RECORD, game=game), None, retain=True)
        for key in self._unsent.items():
            due, wait = self._sent.get(key, (now, FIRST_RESEND_SECONDS))
            if due <= now:
                self._sent[key] = now + wait, min(2 * wait, LONGEST_RESEND_SECONDS)
                record = outbox.record_message(archive, key[0])
                self._connection.publish(self._topic(messages.RECORD, game=key[0]), record, retain=True)

    # Hearing, on the connection's thread

    def _hear_receipt(self, receipt: Receipt | None, machine: str, game: str) -> None:
        archive = self._club.archive
        if receipt and outbox.is_expected(archive, game):
            outbox.mark_taken(archive, game, receipt.revision)
            self._receipts.append(game)
            self._changed.set()

    def _hear_pairing(self, order: PairingOrder | None, machine: str, table: str) -> None:
        if order is None:
            return
        if not self._takes_pairings:
            raise InputError("this machine was started without --take-pairings.")
        archive = self._club.archive
        if not archive.has_had(order.game):
            at = self._club.table(table)
            with suppress(StorageError):  # Play goes on with a full disk, and the desk can type the result.
                outbox.expect(archive, order.game)
            order.pairing.start_at(at)

    def _hear_own_status(self, status: Status | None, machine: str) -> None:
        """What comes before our own is what the broker kept from an earlier run."""
        if status and status.online and status.run == self._run:
            self._has_heard_itself = True
        elif status and status.online and self._has_heard_itself:
            self._connection.warn(f"Another machine is called {self._name} too: give each its own --machine.")
        elif self._has_heard_itself:
            self._say_all_again()  # The broker has only now missed an earlier connection of ours.

    def _hear_own_table(self, report: TableReport | None, machine: str, table: str) -> None:
        if report and table not in self._club.tables:
            self._connection.publish(self._topic(messages.STATE, table=table), None, retain=True)
