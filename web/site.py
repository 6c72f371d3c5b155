"""All that the routes serve, and the parameters that they share."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Depends, Path, Query, Response
from starlette.requests import HTTPConnection

from referee.live import Table
from referee.messages import LANGUAGES
from web.access.gate import Gate
from web.access.links import Link, Whereabouts
from web.club import Club
from web.desk.desk import Desk
from web.jobs import Jobs
from web.phones import Phone
from web.stream import Stream

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]
LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class Site:
    club: Club
    gate: Gate = field(default_factory=Gate)
    whereabouts: Whereabouts | None = None
    """None when the server is for this machine alone."""
    phones: Mapping[str, Phone] = field(default_factory=dict)
    """By camera id."""
    demo: bool = False
    worker: Sequence[str] = ()
    """The command that does a job."""
    photo_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Photos are read one at a time, which bounds memory and leaves the cameras their share."""

    @cached_property
    def stream(self) -> Stream:
        return Stream(self.club, self.desk)

    @cached_property
    def desk(self) -> Desk:
        return Desk(self.club)

    @cached_property
    def jobs(self) -> Jobs:
        return Jobs(self.club.archive, self.worker)

    def links(self, page: str = "/") -> list[Link]:
        if self.whereabouts is None or self.gate.tokens is None:
            return []
        return self.whereabouts.links(self.gate.tokens, self.phones, page)


class JpegResponse(Response):
    media_type = "image/jpeg"


class CsvResponse(Response):
    media_type = "text/csv"

    def __init__(self, text: str, name: str) -> None:
        super().__init__(
            text, headers={"Content-Disposition": f'attachment; filename="dominoref-{name}.csv"'}
        )


CSV_REPLY: dict[int | str, dict[str, Any]] = {200: {"content": {CsvResponse.media_type: {}}}}


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]


async def _table(
    site: ThisSite, table: Annotated[str, Path(openapi_examples={"first": {"value": "1"}})]
) -> Table:
    return site.club.table(table)


ThisTable = Annotated[Table, Depends(_table)]
InLanguage = Annotated[Language, Query(description="The language of the sentences in the reply.")]
NumberInPath = Annotated[int, Path(ge=0, le=LARGEST_ID)]
NumberInQuery = Annotated[int | None, Query(ge=0, le=LARGEST_ID)]
