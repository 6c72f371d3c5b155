"""The API's description at /openapi.json, with what FastAPI cannot see for itself."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import ConfigDict, TypeAdapter

from referee.records import requests
from web.access.guarded import SECURITY_SCHEMES
from web.stream import NO_SUCH_TABLE, TOKEN_REFUSED, TOO_MANY, Event

DESCRIPTION = f"""\
All that the pages do goes through these routes. On loopback they need no token. From another device, send
the one that each route names as `Authorization: Bearer TOKEN`. The control token also watches.

The event stream is a WebSocket at `/api/v1/events`, which needs the watch token. It takes `language`, and
`table` to follow only one. It sends a `HelloEvent`, then a `TableEvent` with a whole state at once and after
each change, and a `TablesEvent` when tables come or go. With `desk=tournaments` or `desk=hall` it sends a
`TournamentsEvent` and a `HallEvent` in place of the tables.
It closes with {TOKEN_REFUSED} for a missing or old
token, {NO_SUCH_TABLE} for an unknown table and {TOO_MANY} when it is full.

A refusal is an `ErrorReply`, with a `code` for programs and a `message` for people.
"""


def add_openapi(app: FastAPI, routers: Iterable[APIRouter]) -> None:
    @cache
    def describe() -> dict[str, Any]:
        document = app.openapi()
        document["info"]["description"] = DESCRIPTION
        document["components"]["securitySchemes"] = SECURITY_SCHEMES
        document["components"]["schemas"] |= _documented_types(routers)
        return document

    # On the event loop, not in a thread: Python 3.11's parser fails when two threads use it at once.
    async def serve(request: Request) -> JSONResponse:
        return JSONResponse(describe())

    app.add_route("/openapi.json", serve, include_in_schema=False)


def _documented_types(routers: Iterable[APIRouter]) -> dict[str, Any]:
    """The events, bodies and replies, with their fields' docstrings: too slow to read at every start."""
    routes = [route for router in routers for route in router.routes if isinstance(route, APIRoute)]
    bodies = [route.body_field.field_info.annotation for route in routes if route.body_field]
    replies = [route.response_model for route in routes if route.response_model]
    together: Any = tuple.__class_getitem__((Event, *bodies, *replies))
    # A type with settings of its own takes none from the adapter.
    requests.Request.__pydantic_config__["use_attribute_docstrings"] = True
    adapter = TypeAdapter(together, config=ConfigDict(use_attribute_docstrings=True))
    return dict(adapter.json_schema(ref_template="#/components/schemas/{model}")["$defs"])
