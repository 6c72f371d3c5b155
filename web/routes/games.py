"""The history: stored games and their pictures."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from fastapi import Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from referee.messages import Message, say
from referee.records.hindsight import Hindsight, hindsight_of
from referee.records.history import (
    GameList,
    ImportedGame,
    PictureSettings,
    Replay,
    Storage,
)
from referee.values import Separator
from web.access import limits
from web.access.guarded import raw_body, router_for
from web.access.tokens import Role
from web.replay_file import replay_file
from web.site import LARGEST_ID, InLanguage, JpegResponse, NumberInPath, ThisSite

MAX_GAMES_PER_PAGE = 200
MEDIA_TYPES = {"dom": "text/plain", "json": "application/json", "csv": "text/csv", "html": "text/html"}

watch = router_for(Role.WATCH, "Games")
exporting = router_for(Role.WATCH, "Games", limits.EXPORTS)
control = router_for(Role.CONTROL, "Games")
importing = router_for(Role.CONTROL, "Games", limits.RECORDS)
routers = (watch, exporting, control, importing)

GameId = Annotated[str, Path(max_length=100)]
Filter = Annotated[str | None, Query(max_length=200)]


@dataclass(frozen=True)
class EventNames:
    events: tuple[str, ...]


@watch.get("/games")
def list_games(
    site: ThisSite,
    player: Filter = None,
    variant: Filter = None,
    since: date | None = None,
    until: date | None = None,
    event: Filter = None,
    limit: Annotated[int, Query(ge=1, le=MAX_GAMES_PER_PAGE)] = 50,
    offset: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> GameList:
    """Stored games, newest first. `since` and `until` both include their day."""
    return site.club.archive.games(
        player=player or None,
        variant=variant or None,
        since=since,
        until=until,
        limit=limit,
        offset=offset,
        event=event,
    )


@importing.post(
    "/games",
    status_code=201,
    responses={200: {"model": ImportedGame}},
    openapi_extra=raw_body("text/plain", "application/octet-stream"),
)
async def import_game(
    site: ThisSite, request: Request, response: Response, again: bool = False, language: InLanguage = "en"
) -> ImportedGame:
    """Add a game to the history from a `.dom` record. `warnings` name the lines that look mistyped.

    A game that is stored already is answered with 200 and `duplicate`, and is added only with `again`.
    """
    name, record = say(Message("import.the-record"), language), await request.body()
    game = await run_in_threadpool(site.club.archive.import_record, record, name, language, again)
    response.status_code = 200 if game.duplicate else 201
    return game


@watch.get("/games/{game}")
def get_replay(site: ThisSite, game: GameId, language: InLanguage = "en") -> Replay:
    """Every move of a game, with the ruling announced at the time and the drawn layout."""
    return site.club.archive.replay(game, language)


@control.delete("/games/{game}", status_code=204)
def delete_game(site: ThisSite, game: GameId) -> None:
    """Delete a game with its pictures and video, unless a table is playing it."""
    site.club.delete_game(game)
    site.jobs.forget_game(game)


@watch.get("/games/{game}/rounds/{round}")
def get_hindsight(site: ThisSite, game: GameId, round: NumberInPath) -> Hindsight:
    """A round that is over, with the hands at each move as far as the record determines them."""
    return hindsight_of(site.club.archive.scoresheet(game), round)


@control.get("/games/{game}/pictures/{picture}", response_class=JpegResponse)
def get_move_picture(site: ThisSite, game: GameId, picture: NumberInPath) -> JpegResponse:
    """The photo of a move, by the id that the replay gives."""
    return JpegResponse(site.club.archive.picture(game, picture))


@exporting.get(
    "/games/{game}/export",
    response_class=Response,
    responses={200: {"content": {each: {} for each in MEDIA_TYPES.values()}}},
)
def export_game(
    site: ThisSite,
    request: Request,
    game: GameId,
    format: Literal["dom", "json", "csv", "html"] = "dom",
    language: InLanguage = "en",
    separator: Separator = Separator.COMMA,
) -> Response:
    """A game as a file. The HTML file replays offline, and holds the photos only for the control token."""
    archive = site.club.archive
    if format == "html":
        pictures = archive.pictures(game) if Role.CONTROL in site.gate.roles(request) else {}
        content = replay_file(archive.replay(game, language), pictures, language, archive.hindsight(game))
    else:
        content = archive.export(game, format, language, separator)
    name = re.sub(r"[^A-Za-z0-9-]", "", game)
    download = {"Content-Disposition": f'attachment; filename="dominoref-{name}.{format}"'}
    return Response(content, media_type=MEDIA_TYPES[format], headers=download)


@watch.get("/event-names")
def list_event_names(site: ThisSite, classroom: bool = False) -> EventNames:
    """The tournaments, classes and records' events that have games, the latest first.

    With `classroom`, only the classes.
    """
    return EventNames(site.club.archive.events(classroom))


@control.get("/storage")
def get_storage(site: ThisSite) -> Storage:
    """Whether photos of moves are kept, their cap, and how much room they take."""
    return site.club.archive.storage()


@control.put("/storage/pictures")
def set_pictures(site: ThisSite, settings: PictureSettings) -> Storage:
    """Turn the photos of moves on or off, and set their cap."""
    site.club.archive.set_pictures(settings)
    return site.club.archive.storage()
