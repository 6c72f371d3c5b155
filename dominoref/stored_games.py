"""The games of a data folder, as the library offers them."""

from collections.abc import Iterator
from dataclasses import fields
from datetime import date
from itertools import count
from pathlib import Path
from typing import Self

from dominoref.settings import data_folder
from referee.records.archive import Archive
from referee.records.dom import Record
from referee.records.history import GameSummary, ImportedGame, RenamedPlayer, Replay, Restored

GAMES_PER_QUERY = 1000


class StoredGames:
    """By default, the folder that the command line uses. A server may be running on it meanwhile.

    A game is named by its id, by enough of the id's start, or as "last".
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self._archive = Archive(data_folder(None if folder is None else Path(folder)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._archive.close()

    def find(
        self,
        *,
        player: str | None = None,
        variant: str | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> Iterator[GameSummary]:
        """Every game that matches, the newest first. Both dates are included."""
        seen: set[str] = set()
        for offset in count(0, GAMES_PER_QUERY):
            page = self._archive.games(player, variant, since, until, GAMES_PER_QUERY, offset)
            # A game that is stored meanwhile pushes one that was listed onto the next page.
            yield from (game for game in page.games if game.id not in seen)
            seen.update(game.id for game in page.games)
            if offset + GAMES_PER_QUERY >= page.total:
                return

    def record(self, game: str = "last") -> Record:
        """The actions as they stand after corrections, for `check_record` or `write_record`."""
        return self._archive.record(self._archive.full_id(game))

    def replay(self, game: str = "last", language: str = "en") -> Replay:
        """Each move with the ruling that was announced at the time, and the drawn layout."""
        return self._archive.replay(self._archive.full_id(game), language)

    def export(self, game: str = "last", format: str = "dom", language: str = "en") -> str:
        """The text of a `dom`, `json` or `csv` file."""
        return self._archive.export(self._archive.full_id(game), format, language)

    def add(self, record: Record) -> GameSummary:
        """Store a record as a new game."""
        added = self._archive.add(record, again=True)
        return GameSummary(*(getattr(added, each.name) for each in fields(GameSummary)))

    def import_record(self, record: Record, language: str = "en") -> ImportedGame:
        """As `dominoref import`: a game that is stored already is not added, and slips get `warnings`."""
        return self._archive.add(record, language)

    def rename_player(self, old: str, new: str) -> RenamedPlayer:
        """In every game. If another player has the new name, the two become one."""
        return self._archive.rename_player(old, new)

    def backup(self, file: str | Path) -> None:
        self._archive.backup(Path(file))

    def restore(self, file: str | Path) -> Restored:
        """Merge a backup in. Games that are stored already are not added again."""
        return self._archive.restore(Path(file))
