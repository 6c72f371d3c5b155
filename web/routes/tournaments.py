"""Tournaments, and the tables that the desk can give their matches."""

import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from fastapi import Body, Path, Response
from pydantic import TypeAdapter

from referee.records.spreadsheets import csv_text
from referee.tournaments.commands import DeskCommand, NewTournament
from referee.tournaments.present import pairings_rows, standings_rows, summary_of
from referee.tournaments.view import TournamentSummary, TournamentView
from referee.values import Separator
from web.access import limits
from web.access.guarded import router_for
from web.access.tokens import Role
from web.desk.desk import Desk, NextRound
from web.desk.hall import Hall
from web.site import CSV_REPLY, CsvResponse, InLanguage, ThisSite

VIEW_KEPT_SECONDS = 5
"""Every phone in the hall asks at once. Only a change by another process waits this long to be seen."""

watch = router_for(Role.WATCH, "Tournaments")
exporting = router_for(Role.WATCH, "Tournaments", limits.EXPORTS)
control = router_for(Role.CONTROL, "Tournaments")
routers = (watch, exporting, control)

TournamentId = Annotated[str, Path(max_length=100)]


@dataclass(frozen=True)
class TournamentList:
    tournaments: tuple[TournamentSummary, ...]


@lru_cache(maxsize=1)
def _views() -> TypeAdapter[TournamentView]:
    return TypeAdapter(TournamentView)


@lru_cache(maxsize=8)
def _view_as_json(desk: Desk, tournament: str, language: str, revision: int, period: float) -> bytes:
    return _views().dump_json(desk.view(tournament, language))


@watch.get("/tournaments")
def list_tournaments(site: ThisSite, language: InLanguage = "en") -> TournamentList:
    """The newest first."""
    return TournamentList(tuple(summary_of(each, language) for each in site.desk.store.all()))


@control.post("/tournaments", status_code=201)
def open_tournament(site: ThisSite, new: NewTournament, language: InLanguage = "en") -> TournamentView:
    """Open a tournament. Entrants can be given now or later."""
    return site.desk.view(site.desk.open(new), language)


@watch.get("/tournaments/{tournament}", response_model=TournamentView)
def get_tournament(site: ThisSite, tournament: TournamentId, language: InLanguage = "en") -> Response:
    """The standings, and every round with its results."""
    period = time.monotonic() // VIEW_KEPT_SECONDS
    view = _view_as_json(site.desk, tournament, language, site.desk.revision, period)
    return Response(view, media_type="application/json")


@control.delete("/tournaments/{tournament}", status_code=204)
def delete_tournament(site: ThisSite, tournament: TournamentId) -> None:
    """Its games stay in the history."""
    site.desk.delete(tournament)


@control.post("/tournaments/{tournament}/commands")
def send_desk_command(
    site: ThisSite,
    tournament: TournamentId,
    command: Annotated[DeskCommand, Body(discriminator="type")],
    language: InLanguage = "en",
) -> TournamentView:
    """Enter or withdraw, start a round, or decide a match."""
    site.desk.apply(tournament, command)
    return site.desk.view(tournament, language)


@control.get("/tournaments/{tournament}/next-round")
def get_next_round(site: ThisSite, tournament: TournamentId) -> NextRound:
    """How many matches the next round has, and tables for them. Nothing changes."""
    return site.desk.next_round(tournament)


@exporting.get("/tournaments/{tournament}/export", response_class=Response, responses=CSV_REPLY)
def export_tournament(
    site: ThisSite,
    tournament: TournamentId,
    part: Literal["standings", "pairings"] = "standings",
    separator: Separator = Separator.COMMA,
    language: InLanguage = "en",
) -> Response:
    """The standings, or every round's pairings and results, as CSV."""
    view = site.desk.view(tournament, language)
    rows = standings_rows(view) if part == "standings" else pairings_rows(view)
    return CsvResponse(csv_text(rows, separator), f"{part}-{view.created[:10]}")


@watch.get("/hall")
def get_hall(site: ThisSite) -> Hall:
    """This server's tables and, with `--desk`, those of every machine at the broker."""
    return site.desk.hall()
