"""Many machines' tables, as a desk hears them. A few games are played beforehand and sent in their names.

To rule on 200 games as well would take the processor from the desk, which in a hall has a machine to itself.
"""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from dominoref.mqtt import messages, outbox
from dominoref.mqtt.connection import Connection
from dominoref.mqtt.messages import GameRecord, PairingOrder, Status, TableReport
from dominoref.mqtt.settings import broker_at
from referee.records.archive import Archive
from tests.referee.live.tapping import new_table, next_tap
from tests.web.desk import eventually

TABLES = 200
TABLES_A_MACHINE = 10
GAMES = 4
SECONDS_A_MOVE = 2


class _Played(NamedTuple):
    reports: list[TableReport]
    record: GameRecord


class SimulatedHall:
    def __init__(self, broker_url: str, folder: Path) -> None:
        self.keys = [f"m{each // TABLES_A_MACHINE}/{each % TABLES_A_MACHINE + 1}" for each in range(TABLES)]
        self.games: dict[str, str] = {}
        """The id that the desk has sent to each table."""
        with Archive(folder) as archive:
            self._played = [_played(archive, Random(seed)) for seed in range(GAMES)]
        self._connection = connection = Connection(broker_at(broker_url), lambda _: None)
        self.close = connection.close
        connection.listen(messages.PAIRING, PairingOrder, self._hear_pairing)
        connection.open(messages.STATUS.format(machine="m0"), Status(online=False))
        eventually(lambda: connection.is_up)
        for key in self.keys:
            self._send(messages.STATUS, key, Status(online=True, takes_pairings=True))
            self._send(messages.STATE, key, self._played[0].reports[0].model_copy(update={"game": None}))

    def _hear_pairing(self, order: PairingOrder | None, machine: str, table: str) -> None:
        if order:
            self.games[f"{machine}/{table}"] = order.game

    def _send(self, template: str, key: str, message: Status | TableReport | GameRecord) -> None:
        machine, table = key.split("/")
        topic = template.format(machine=machine, table=table, game=self.games.get(key))
        self._connection.publish(topic, message, retain=True)

    def play(self, seconds: float) -> Iterator[tuple[float, tuple[str, list[int]]]]:
        """The last moves of every game. As each ends by chance, gives the time, and its id and scores."""
        chance, began, due = Random(1), time.time(), []
        for key, played in zip(self.keys, cycle(self._played)):
            end = chance.uniform(0, seconds)
            due += [(end - SECONDS_A_MOVE * left, key, left, played) for left in range(len(played.reports))]
        for when, key, left, played in sorted(each for each in due if each[0] >= 0):
            time.sleep(max(began + when - time.time(), 0))
            report = played.reports[-1 - left]
            game = report.game.model_copy(update={"id": self.games[key]})
            self._send(messages.STATE, key, report.model_copy(update={"game": game}))
            if not left:
                self._send(messages.RECORD, key, played.record)
                yield began + when, (game.id, list(played.record.scores[:2]))


def _played(archive: Archive, chance: Random) -> _Played:
    with new_table("partners", ("A", "B", "C", "D"), archive, target=100) as table:
        reports = []
        while not table.state.sheet.result:
            table.apply(next_tap(table, chance))
            reports.append(messages.table_report("m0", table))
        return _Played(reports, outbox.record_message(archive, table.game_id))
