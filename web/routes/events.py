"""The WebSocket that carries the event stream. Pages only listen: their commands go by POST."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from web.access import limits
from web.site import InLanguage, ThisSite
from web.stream import TOKEN_REFUSED, TOO_MANY, DeskSubject, Page

router = APIRouter(prefix="/api/v1")
routers = (router,)


@router.websocket("/events")
async def events(
    socket: WebSocket,
    site: ThisSite,
    table: str | None = None,
    desk: DeskSubject | None = None,
    language: InLanguage = "en",
) -> None:
    # A browser shows a page why a socket was closed, but not why one was never opened.
    await socket.accept()
    role = site.gate.page_role(socket)
    if role is None:
        return await socket.close(TOKEN_REFUSED)
    if len(site.stream.pages) >= limits.MAX_STREAMS:
        return await socket.close(TOO_MANY)
    page = Page(language, table, allowed=lambda: site.gate.page_role(socket) is not None, desk=desk)
    site.stream.join(page, role)
    tasks = [asyncio.create_task(_send(socket, page)), asyncio.create_task(_await_goodbye(socket))]
    endings: list[asyncio.Future[Any]] = [*tasks, page.dismissed]
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        site.stream.leave(page)
        for task in tasks:
            task.cancel()
    if page.dismissed.done():
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(page.dismissed.result())
    return None


async def _send(socket: WebSocket, page: Page) -> None:
    # Which of these a send raises once the page has gone depends on how far the closing has got.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await page.next_message())


async def _await_goodbye(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
