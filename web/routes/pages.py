"""The pages and their files. They hold nothing of any game, so they need no token."""

import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from referee.messages import LANGUAGES
from web import STATIC
from web.access.gate import remember_token
from web.access.tokens import Role
from web.site import Site
from web.texts import TEXTS_PATH, texts_module

CAMERA_PAGE = {"/camera": "camera/index.html"}
PAGES = {
    "/": "index.html",
    "/tv": "tv.html",
    "/overlay": "overlay.html",
    "/tables": "tables.html",
    "/history": "history/index.html",
    "/history/{game}": "history/replay.html",
    "/player": "history/player.html",
    "/tournaments": "tournaments/index.html",
    "/tournaments/new": "tournaments/new.html",
    "/tournaments/{tournament}": "tournaments/tournament.html",
    "/tournaments/{tournament}/tv": "tournaments/tv.html",
    "/class": "class/index.html",
    "/class/report": "class/report.html",
    "/docs": "docs/index.html",
    **CAMERA_PAGE,
}
# Windows takes these from its registry, where .js is often text/plain, and browsers then refuse the module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _Files(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = WebSocketClose() if scope["type"] == "websocket" else super().__call__
        await serve(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Browsers keep a copy but ask whether it is current, so an upgrade never mixes old modules with new.
        response.headers["Cache-Control"] = "no-cache"
        return response


def add_pages(app: FastAPI, pages: Mapping[str, str]) -> None:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for path, file in pages.items():
        app.add_route(path, _serving(STATIC / file), include_in_schema=False)
    app.add_route("/favicon.ico", _serving(STATIC / "icon.svg"), include_in_schema=False)
    app.add_route(TEXTS_PATH, _serve_texts, include_in_schema=False)
    app.mount("/static", _Files(directory=STATIC))


def add_swagger_files(app: FastAPI) -> None:
    app.mount("/swagger", _Files(packages=[("fastapi_swagger", "resources")]))


async def _serve_texts(request: Request) -> Response:
    return Response(texts_module(LANGUAGES), media_type=MEDIA_TYPES[".js"])


def _serving(file: Path) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        return _take_token(request) if "token" in request.query_params else FileResponse(file)

    return serve


def _take_token(request: Request) -> Response:
    """Move a link's token into a cookie, so that it stays out of the address bar and of screenshots."""
    site: Site = request.app.state.site
    token = request.query_params["token"]
    # With no scheme or host, so that it also holds behind a proxy that speaks HTTPS.
    without_token = request.url.remove_query_params("token").replace(scheme="", netloc="")
    response = RedirectResponse(without_token, status_code=303)
    if site.gate.tokens and site.gate.tokens.role_of(token) in (Role.WATCH, Role.CONTROL):
        remember_token(request, response, token)
    return response
