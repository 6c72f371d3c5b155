"""Routes that say which token they need. One declaration both enforces and documents it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import Message as AsgiMessage

from referee.messages import Message
from referee.rules.notation import quoted
from referee.values import did_you_mean
from web.access import limits
from web.access.gate import Gate
from web.access.limits import Allowance
from web.access.tokens import Role
from web.errors import Code, ErrorReply, Refusal

_KEYS_OF_EVERY_ROUTE = ("language", "token")
SECURITY_SCHEMES = {"token": {"type": "http", "scheme": "bearer", "description": "Not needed on loopback."}}


def router_for(role: Role, tag: str, allowance: Allowance = limits.REQUESTS) -> APIRouter:
    """A router whose routes check the token, the rate and the size before they read a request."""

    class GuardedRoute(APIRoute):
        def __init__(self, *arguments: Any, openapi_extra: dict[str, Any] | None = None, **rest: Any) -> None:
            documented = {"security": [{"token": []}], "x-token": role, "x-max-bytes": allowance.max_bytes}
            super().__init__(*arguments, openapi_extra=documented | (openapi_extra or {}), **rest)

        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle, known_keys = super().get_route_handler(), _query_keys(self.dependant)

            async def guard_then_handle(request: Request) -> Response:
                gate: Gate = request.app.state.site.gate
                gate.meter(request, allowance)
                gate.require(request, role)
                _check_query(request, known_keys)
                if allowance.streamed:
                    return await handle(request)
                body = b"".join([chunk async for chunk in body_chunks(request, allowance)])
                if self.body_field and body:
                    _check_json(body)
                    # `curl -d` calls everything a form. Foreign forms are kept out by their Origin.
                    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
                return await handle(_with_body(request, body))

            return guard_then_handle

    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": ErrorReply, "description": "Refused"}}
    return APIRouter(prefix="/api/v1", tags=[tag], route_class=GuardedRoute, responses=refusals)


def raw_body(*media_types: str) -> dict[str, Any]:
    """OpenAPI's words for a route that takes a file as its whole body."""
    content = {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types}
    return {"requestBody": {"required": True, "content": content}}


async def body_chunks(request: Request, allowance: Allowance) -> AsyncIterator[bytes]:
    """A body has one time limit, except that a streamed one has it for each piece."""
    too_large = Refusal(Code.TOO_LARGE, Message("refusal.too-large", {"most": allowance.max_bytes}))
    if int(request.headers.get("content-length", 0)) > allowance.max_bytes:
        raise too_large
    clock, chunks = asyncio.get_running_loop().time, request.stream()
    size, began = 0, clock()
    try:
        while True:
            async with asyncio.timeout_at((clock() if allowance.streamed else began) + limits.BODY_SECONDS):
                chunk = await anext(chunks, None)
            if chunk is None:
                return
            if (size := size + len(chunk)) > allowance.max_bytes:
                raise too_large
            yield chunk
    except (TimeoutError, ClientDisconnect):
        raise Refusal(Code.TOO_SLOW, f"The request was not complete in {limits.BODY_SECONDS:g} s.") from None


def _query_keys(dependant: Dependant) -> set[str]:
    return {each.alias for each in dependant.query_params}.union(*map(_query_keys, dependant.dependencies))


def _check_query(request: Request, known: set[str]) -> None:
    """A misspelt filter would otherwise give an answer that looks right."""
    for key in request.query_params:
        if key not in known and key not in _KEYS_OF_EVERY_ROUTE:
            hint = did_you_mean(key[:40], sorted(known)) if known else "it takes none."
            raise Refusal(Code.INVALID, f"This route has no query key {quoted(key)}: {hint}")


def _check_json(body: bytes) -> None:
    """Python's own parser lets NaN, half characters and endless nesting through."""
    try:
        from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(Code.INVALID, f"The request is not JSON: {error}.") from None


def _with_body(request: Request, body: bytes) -> Request:
    async def receive() -> AsgiMessage:
        return {"type": "http.request", "body": body}

    return Request(request.scope, receive)
