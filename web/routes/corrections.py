"""Correcting any stored game: a table's routes, for a game that may be at none."""

from typing import Annotated

from fastapi import Depends, Query

from referee.live import Table
from referee.live.commands import NewGame, PlaceSeats, SameAgain
from referee.live.effects import Effect
from referee.live.view import TableView
from referee.records.errors import StorageError
from referee.values import InputError
from web.access.guarded import router_for
from web.access.tokens import Role
from web.routes.games import GameId
from web.routes.tables import MAX_MOVES_PER_PAGE, CommandBody, MoveList, PlaceList
from web.site import InLanguage, NumberInQuery, ThisSite

control = router_for(Role.CONTROL, "Games")
routers = (control,)


def _table_of_game(site: ThisSite, game: GameId) -> Table:
    return site.club.table_of_game(game)


ItsTable = Annotated[Table, Depends(_table_of_game)]


@control.get("/games/{game}/state")
def get_game_state(table: ItsTable, language: InLanguage = "en") -> TableView:
    """The game as a table would show it."""
    return table.view(language)


@control.post("/games/{game}/commands")
def send_game_command(table: ItsTable, command: CommandBody, language: InLanguage = "en") -> TableView:
    """Correct a stored game, or finish it, with any of a table's commands that is about its game."""
    if isinstance(command, NewGame | SameAgain | PlaceSeats):
        raise InputError(f"The command {command.type} is for a table, and not for a stored game.")
    table.apply(command)
    if table.problem:
        raise StorageError(table.problem)
    return table.view(language)


@control.post("/games/{game}/preview")
def preview_game_command(table: ItsTable, command: CommandBody, language: InLanguage = "en") -> Effect:
    """What such a command would do. Nothing changes."""
    return table.preview(command, language)


@control.get("/games/{game}/places")
def list_game_places(
    table: ItsTable,
    tile: Annotated[str, Query(max_length=20, examples=["6-4"])],
    seat: NumberInQuery = None,
    move: NumberInQuery = None,
    language: InLanguage = "en",
) -> PlaceList:
    """Where a tile could go in place of the move `move`."""
    return PlaceList(table.places(tile, seat=seat, move=move, language=language))


@control.get("/games/{game}/moves")
def list_game_moves(
    table: ItsTable,
    before: NumberInQuery = None,
    limit: Annotated[int, Query(ge=1, le=MAX_MOVES_PER_PAGE)] = 100,
    language: InLanguage = "en",
) -> MoveList:
    """The moves before the one with the id `before`, oldest first."""
    return MoveList(table.moves(before=before, limit=limit, language=language))
