"""The players' figures."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends, Query, Response
from pydantic import BaseModel

from referee.records.history import PlayerStatistics, RenamedPlayer
from referee.records.profiles import Profile, statistics_rows
from referee.records.queries import Search
from referee.records.spreadsheets import csv_text
from referee.values import Separator
from web.access import limits
from web.access.guarded import router_for
from web.access.tokens import Role
from web.routes.games import Filter
from web.site import CSV_REPLY, CsvResponse, ThisSite

watch = router_for(Role.WATCH, "Players")
exporting = router_for(Role.WATCH, "Players", limits.EXPORTS)
control = router_for(Role.CONTROL, "Players")
routers = (watch, exporting, control)


@dataclass(frozen=True)
class PlayerList:
    players: tuple[PlayerStatistics, ...]


class Renaming(BaseModel, extra="forbid"):
    old: str
    new: str


async def _search(
    player: Filter = None,
    variant: Filter = None,
    since: date | None = None,
    until: date | None = None,
    event: Filter = None,
) -> Search:
    return Search(player, variant, since, until, event)


Filters = Annotated[Search, Depends(_search)]


@watch.get("/players")
def list_players(site: ThisSite, search: Filters) -> PlayerList:
    """Wins, averages and fouls by player, over the games that the same filters list."""
    return PlayerList(site.club.archive.statistics(**search._asdict()))


@exporting.get("/players/export", response_class=Response, responses=CSV_REPLY)
def export_players(site: ThisSite, search: Filters, separator: Separator = Separator.COMMA) -> Response:
    """The same as CSV."""
    return CsvResponse(csv_text(statistics_rows(list_players(site, search).players), separator), "players")


@watch.get("/players/profile")
def get_profile(site: ThisSite, name: Annotated[str, Query(max_length=200)], search: Filters) -> Profile:
    """One player's points for and against, partners, opponents and trend, over the finished games."""
    return site.club.archive.profile(name, search)


@control.post("/players/rename")
def rename_player(site: ThisSite, renaming: Renaming) -> RenamedPlayer:
    """Rename a player in every game, those under way too. If `new` is another player, the two become one."""
    return site.club.rename_player(renaming.old, renaming.new)
