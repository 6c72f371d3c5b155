"""Tables, and the commands that play a game."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Body, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.openapi.models import Example
from pydantic import BaseModel

from firmware_bridge import VirtualDisplay, virtual_display
from referee.live.commands import Command
from referee.live.effects import Effect
from referee.live.view import PlaceView, TableView
from referee.records.views import MoveView
from web.access.guarded import router_for
from web.access.tokens import Role
from web.site import InLanguage, NumberInQuery, ThisSite, ThisTable

MAX_MOVES_PER_PAGE = 500

watch = router_for(Role.WATCH, "Tables")
control = router_for(Role.CONTROL, "Tables")
routers = (watch, control)


_EXAMPLES: dict[str, Example] = {
    "start": {"value": {"type": "new-game", "variant": "all-fives", "players": ["Ana", "Ben"]}},
    "lead": {"value": {"type": "play", "seat": 1, "tile": "5-5"}},
}
CommandBody = Annotated[Command, Body(discriminator="type", openapi_examples=_EXAMPLES)]


@dataclass(frozen=True)
class TableList:
    tables: tuple[TableView, ...]


@dataclass(frozen=True)
class PlaceList:
    places: tuple[PlaceView, ...]


@dataclass(frozen=True)
class MoveList:
    moves: tuple[MoveView, ...]


class NewTable(BaseModel, extra="forbid"):
    name: str | None = None


@watch.get("/tables")
def list_tables(site: ThisSite, language: InLanguage = "en") -> TableList:
    """The state of every table."""
    return TableList(tuple(table.view(language) for table in site.club.tables.values()))


@control.post("/tables", status_code=201)
async def add_table(site: ThisSite, new: NewTable | None = None, language: InLanguage = "en") -> TableView:
    """Add a table that is played by taps. It comes back after a restart."""
    table = await run_in_threadpool(site.club.add_table, new.name if new else None)
    site.stream.tables_changed()
    return await run_in_threadpool(table.view, language)


@watch.get("/tables/{table}")
def get_table(table: ThisTable, language: InLanguage = "en") -> TableView:
    """A table's whole state: the same that the event stream sends."""
    return table.view(language)


@control.delete("/tables/{table}", status_code=204)
async def remove_table(site: ThisSite, table: str) -> None:
    """Remove a table, unless it is the last, is not saved yet, or has a camera or display. Its games stay."""
    await run_in_threadpool(site.club.remove_table, table)
    site.stream.tables_changed()


@control.post("/tables/{table}/commands")
def send_command(table: ThisTable, command: CommandBody, language: InLanguage = "en") -> TableView:
    """Start a game, play, correct, answer or end. The reply is the state afterwards; a foul is no error.

    Give each command a new `id` and the `seq` that you last saw as `expected_seq`. Sending it twice is
    then harmless, and a command from a page that is behind is refused as `stale`.
    """
    table.apply(command)
    return table.view(language)


@control.post("/tables/{table}/preview")
def preview_command(table: ThisTable, command: CommandBody, language: InLanguage = "en") -> Effect:
    """What a command would do to the other moves, the scores and the result. Nothing changes."""
    return table.preview(command, language)


@watch.get("/tables/{table}/places")
def list_places(
    table: ThisTable,
    tile: Annotated[str, Query(max_length=20, examples=["6-4"])],
    seat: NumberInQuery = None,
    move: NumberInQuery = None,
    language: InLanguage = "en",
) -> PlaceList:
    """Where a tile could go and how that would be ruled: now, or in place of the past move `move`."""
    return PlaceList(table.places(tile, seat=seat, move=move, language=language))


@watch.get("/tables/{table}/moves")
def list_moves(
    table: ThisTable,
    before: NumberInQuery = None,
    limit: Annotated[int, Query(ge=1, le=MAX_MOVES_PER_PAGE)] = 100,
    language: InLanguage = "en",
) -> MoveList:
    """The game's moves before the one with the id `before`, oldest first. The state holds only the latest."""
    return MoveList(table.moves(before=before, limit=limit, language=language))


@watch.get("/tables/{table}/display")
def get_display(table: ThisTable) -> VirtualDisplay:
    """What the LED display shows, or would show if there were one."""
    return virtual_display(table.view().display)
