"""The desk's side: it follows every machine's tables, sends them their pairings, and takes their games."""

import threading
from collections.abc import Mapping
from dataclasses import replace

from dominoref.mqtt import messages
from dominoref.mqtt.connection import Connection
from dominoref.mqtt.messages import GameRecord, PairingOrder, Receipt, Status, TableReport
from dominoref.mqtt.taking import sheet_for
from referee.live.pairings import Pairing
from referee.tournaments.rounds import pairing_of
from referee.tournaments.store import TYPED
from referee.values import InputError
from web.desk.desk import Desk
from web.desk.hall import HallTable

MAX_MACHINES = 1000
MAX_TABLES = 2000
MAX_RECORD_BYTES = 1024 * 1024


class MachinesAtBroker:
    def __init__(self, connection: Connection, desk: Desk, name: str) -> None:
        self._connection, self._desk, self._name = connection, desk, name
        self._lock = threading.Lock()
        self._machines: dict[str, Status] = {}
        self._tables: dict[str, HallTable] = {}
        self._wanted: dict[str, Pairing] | None = None
        connection.listen(messages.STATUS, Status, self._hear_status)
        connection.listen(messages.STATE, TableReport, self._hear_table)
        connection.listen(messages.PAIRING, PairingOrder, self._hear_pairing)
        connection.listen(messages.RECORD, GameRecord, self._hear_game, max_bytes=MAX_RECORD_BYTES)
        connection.on_connect.append(self._send_all_again)
        connection.on_disconnect.append(self._lose_touch)

    @property
    def is_connected(self) -> bool:
        return self._connection.is_up

    def tables(self) -> list[HallTable]:
        with self._lock:
            tables = [self._as_available(each) for each in self._tables.values()]
        return sorted(tables, key=lambda each: (each.machine, len(each.id), each.id))

    def _as_available(self, table: HallTable) -> HallTable:
        status = self._machines.get(table.machine)
        if not (status and status.online):
            return replace(table, availability="offline")
        return table if status.takes_pairings else replace(table, availability="closed")

    # Pairings are retained, so a machine that was cut off finds its own when it is back.

    def send_pairings(self, wanted: Mapping[str, Pairing]) -> None:
        with self._lock:
            before, self._wanted = self._wanted or {}, dict(wanted)
            for key in {**before, **wanted}:
                if before.get(key) != wanted.get(key):
                    self._send(key, wanted.get(key))

    def _send_all_again(self) -> None:
        with self._lock:
            for key, pairing in (self._wanted or {}).items():
                self._send(key, pairing)
        self._desk.hall_changed()

    def _send(self, key: str, pairing: Pairing | None) -> None:
        machine, table = key.split("/")
        order = PairingOrder.of(pairing, self._name) if pairing else None
        self._connection.publish(messages.PAIRING.format(machine=machine, table=table), order, retain=True)

    def _hear_pairing(self, order: PairingOrder | None, machine: str, table: str) -> None:
        """One of ours that the broker still keeps may have been decided while we were away."""
        with self._lock:
            key = f"{machine}/{table}"
            if order and order.desk == self._name and self._wanted is not None and key not in self._wanted:
                self._send(key, None)

    # What the machines say

    def _lose_touch(self) -> None:
        with self._lock:
            self._machines.clear()
        self._desk.hall_changed()

    def _hear_status(self, status: Status | None, machine: str) -> None:
        with self._lock:
            if status is None:
                self._machines.pop(machine, None)
            elif machine not in self._machines and len(self._machines) >= MAX_MACHINES:
                raise InputError(f"a desk follows at most {MAX_MACHINES:,} machines.")
            else:
                self._machines[machine] = status
        self._desk.hall_changed()

    def _hear_table(self, report: TableReport | None, machine: str, table: str) -> None:
        key = f"{machine}/{table}"
        with self._lock:
            if report is None or machine == self._name:
                self._tables.pop(key, None)
            elif key not in self._tables and len(self._tables) >= MAX_TABLES:
                raise InputError(f"a desk follows at most {MAX_TABLES:,} tables.")
            else:
                self._tables[key] = _in_short(report, machine, table)
        self._desk.hall_changed()

    def _hear_game(self, message: GameRecord | None, machine: str, game: str) -> None:
        """A game is taken once for each revision, and only from the machine that was asked to play it."""
        store = self._desk.store
        if message is None or store.source_of(game) is None or machine == self._name:
            return
        with self._desk.changing():
            if (found := store.source_of(game)) is None:
                return
            tournament, source = store.get(found[0]), found[1]
            match = next(each for each in tournament.matches() if each.game == game)
            if match.venue.machine != machine:
                raise InputError(f"game {game} was not given to that machine.")
            if source not in (TYPED, message.revision):
                store.take(
                    sheet_for(pairing_of(match, tournament), message), message.revision, message.guessed
                )
        self._connection.publish(
            messages.RECEIPT.format(machine=machine, game=game), Receipt(revision=message.revision)
        )


def _in_short(report: TableReport, machine: str, table: str) -> HallTable:
    free = HallTable(f"{machine}/{table}", machine, table, report.name, "free")
    if (game := report.game) is None:
        return free
    return replace(
        free,
        availability="busy" if game.moves and game.phase != "game-over" else "free",
        game=game.id,
        players=tuple(each.name for each in game.players),
        scores=tuple(each.score for each in game.players),
    )
