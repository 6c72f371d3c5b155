"""The event stream: each state of a table is serialised once for each language, and handed to every page.

All of this runs on the event loop, apart from the tables' own listeners.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from referee.live import Table
from referee.live.view import TableView
from web.access.tokens import Role
from web.club import Club
from web.desk.desk import Desk
from web.desk.hall import Hall

TOKEN_REFUSED = 4401
NO_SUCH_TABLE = 4404
TOO_MANY = 4429
HALL_SECONDS = 0.4


@dataclass(frozen=True)
class HelloEvent:
    """The stream's first message. The state of each table that it follows comes next."""

    role: Role
    tables: tuple[str, ...]
    type: Literal["hello"] = "hello"


@dataclass(frozen=True)
class TableEvent:
    """A table's whole state, after any change."""

    table: TableView
    new_call: bool = False
    """Its `call` was made since this socket opened, and this is the first message to carry it."""
    type: Literal["table"] = "table"


@dataclass(frozen=True)
class TablesEvent:
    """A table was added or removed."""

    tables: tuple[str, ...]
    type: Literal["tables"] = "tables"


@dataclass(frozen=True)
class TournamentsEvent:
    """With `desk`: at once, and whenever a tournament may have changed."""

    revision: int
    type: Literal["tournaments"] = "tournaments"


@dataclass(frozen=True)
class HallEvent:
    """With `desk=hall`: every table that the desk sees, at once and after changes."""

    hall: Hall
    type: Literal["hall"] = "hall"


Event = HelloEvent | TableEvent | TablesEvent | TournamentsEvent | HallEvent
DeskSubject = Literal["tournaments", "hall"]
_EVENTS: TypeAdapter[Event] = TypeAdapter(Event)


_OLD_CALL = '"new_call":false,"type":"table"}'
"""How a table's message ends. All pages share its text, and only this part differs between them."""


def _text(event: Event) -> str:
    return _EVENTS.dump_json(event).decode()


class Page:
    """One open socket. It holds only the newest message on each subject, so a slow page skips states."""

    def __init__(
        self,
        language: str,
        table_id: str | None,
        allowed: Callable[[], bool],
        desk: DeskSubject | None = None,
    ) -> None:
        self.desk = desk
        self.language = language
        self.table_id = table_id
        self.allowed = allowed
        self.dismissed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._unsent: dict[object, str] = {}
        self._has_unsent = asyncio.Event()
        self._calls_offered: dict[object, str] = {}
        self._calls_told: dict[object, str] = {}

    def offer(self, subject: object, text: str) -> None:
        self._unsent[subject] = text
        self._has_unsent.set()

    def offer_table(self, subject: object, text: str, call: str) -> None:
        """The call in a table's first state is old news."""
        self._calls_told.setdefault(subject, call)
        self._calls_offered[subject] = call
        self.offer(subject, text)

    def withdraw(self, subject: object) -> None:
        for by_subject in (self._unsent, self._calls_offered, self._calls_told):
            by_subject.pop(subject, None)

    async def next_message(self) -> str:
        while not self._unsent:
            self._has_unsent.clear()
            await self._has_unsent.wait()
        text = self._unsent.pop(subject := next(iter(self._unsent)))
        if (call := self._calls_offered.get(subject)) and call != self._calls_told[subject]:
            self._calls_told[subject] = call
            return text.removesuffix(_OLD_CALL) + _OLD_CALL.replace("false", "true")
        return text

    def dismiss(self, close_code: int) -> None:
        self._unsent.clear()
        if not self.dismissed.done():
            self.dismissed.set_result(close_code)


class _Feed:
    """One table in one language."""

    def __init__(self, table: Table, language: str) -> None:
        self.pages: set[Page] = set()
        self._newest: tuple[str, str] | None = None
        self._loop = asyncio.get_running_loop()
        self.close = table.subscribe(self._hear, language)

    def add(self, page: Page) -> None:
        if page not in self.pages:
            self.pages.add(page)
            if self._newest:
                page.offer_table(self, *self._newest)

    def remove(self, page: Page) -> None:
        self.pages.discard(page)
        page.withdraw(self)

    def _hear(self, view: TableView) -> None:
        text = _text(TableEvent(view))
        with suppress(RuntimeError):  # The loop has closed, because the server is stopping.
            self._loop.call_soon_threadsafe(self._publish, text, view.call.id if view.call else "")

    def _publish(self, text: str, call: str) -> None:
        if (text, call) != self._newest:
            self._newest = text, call
            for page in self.pages:
                page.offer_table(self, text, call)


class _DeskFeed:
    def __init__(self, desk: Desk) -> None:
        self.pages: set[Page] = set()
        self._desk, self._loop = desk, asyncio.get_running_loop()
        self._revision: int | None = None
        self._hall: Hall | None = None
        self._hall_is_due = False
        desk.listeners.append(self._hear)

    def add(self, page: Page) -> None:
        self.pages.add(page)
        page.offer(TournamentsEvent, _text(TournamentsEvent(self._desk.revision)))
        if page.desk == "hall":
            self._hall = None
            self._publish_hall()

    def _hear(self) -> None:
        if self.pages:
            with suppress(RuntimeError):  # The loop has closed, because the server is stopping.
                self._loop.call_soon_threadsafe(self._publish)

    def _publish(self) -> None:
        if self._revision != (revision := self._desk.revision):
            self._revision, text = revision, _text(TournamentsEvent(revision))
            for page in self.pages:
                page.offer(TournamentsEvent, text)
        if not self._hall_is_due:
            self._hall_is_due = True
            self._loop.call_later(HALL_SECONDS, self._publish_hall)

    def _publish_hall(self) -> None:
        self._hall_is_due = False
        pages = [page for page in self.pages if page.desk == "hall"]
        if pages and self._hall != (hall := self._desk.hall()):
            self._hall, text = hall, _text(HallEvent(hall))
            for page in pages:
                page.offer(HallEvent, text)


class Stream:
    def __init__(self, club: Club, desk: Desk) -> None:
        self.pages: set[Page] = set()
        self._desk = desk
        self._desk_feed: _DeskFeed | None = None
        self._club = club
        self._feeds: dict[tuple[Table, str], _Feed] = {}

    def join(self, page: Page, role: Role) -> None:
        self.pages.add(page)
        page.offer(HelloEvent, _text(HelloEvent(role, tuple(self._club.tables))))
        self._follow(page)

    def leave(self, page: Page) -> None:
        self.pages.discard(page)
        if self._desk_feed:
            self._desk_feed.pages.discard(page)
        self._unfollow(page, lambda table: True)

    def tables_changed(self) -> None:
        tables = self._club.tables
        text = _text(TablesEvent(tuple(tables)))
        for page in self.pages:
            page.offer(TablesEvent, text)
            self._unfollow(page, lambda table: table not in tables.values())
            self._follow(page)

    def tokens_changed(self) -> None:
        for page in self.pages:
            if not page.allowed():
                page.dismiss(TOKEN_REFUSED)

    def _follow(self, page: Page) -> None:
        if page.desk:
            self._desk_feed = self._desk_feed or _DeskFeed(self._desk)
            self._desk_feed.add(page)
            return
        followed = [table for each, table in self._club.tables.items() if page.table_id in (None, each)]
        if not followed:
            page.dismiss(NO_SUCH_TABLE)
        for table in followed:
            if (table, page.language) not in self._feeds:
                self._feeds[table, page.language] = _Feed(table, page.language)
            self._feeds[table, page.language].add(page)

    def _unfollow(self, page: Page, which: Callable[[Table], bool]) -> None:
        for (table, language), feed in list(self._feeds.items()):
            if page in feed.pages and which(table):
                feed.remove(page)
                if not feed.pages:
                    self._feeds.pop((table, language)).close()
