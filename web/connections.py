"""Uvicorn has no limit per device and lets a silent connection stay, so one device could take all.

Both are enforced from outside it: at the listening socket, and round the app.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

from web.access import limits
from web.access.addresses import is_loopback

Ends = tuple[tuple[str, int], tuple[str, int]]
"""A connection's address and port at the device, and here."""


class Connections:
    """Wraps an app, and knows each connection that reaches it. Used from the event loop only."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._sockets: dict[Ends, socket.socket] = {}
        self._deadlines: dict[socket.socket, asyncio.TimerHandle] = {}
        self._requests: dict[socket.socket, Scope] = {}
        self._closed = False

    def admit(self, connection: socket.socket, peer: tuple[str, int]) -> bool:
        self._sockets = {ends: each for ends, each in self._sockets.items() if each.fileno() >= 0}
        own = sum(device == peer[0] for (device, _), _ in self._sockets)
        greedy = own >= limits.MAX_CONNECTIONS_PER_DEVICE and not is_loopback(peer[0])
        if self._closed or greedy or len(self._sockets) >= limits.MAX_CONNECTIONS:
            return False
        self._sockets[peer, connection.getsockname()] = connection
        self._await_request(connection)
        return True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = self._sockets.get((scope["client"], scope["server"]))
        if connection is None:  # The device has already gone.
            return await self._app(scope, receive, send)
        if deadline := self._deadlines.pop(connection, None):
            deadline.cancel()
        self._requests[connection] = scope
        try:
            return await self._app(scope, receive, send)
        finally:
            # The next request may have begun while this one was tidying up.
            if self._requests.get(connection) is scope:
                del self._requests[connection]
                self._await_request(connection)

    def close(self) -> None:
        """Wait for nobody: a dead page would never say goodbye, and a live one reconnects."""
        self._closed = True
        for connection in self._sockets.values():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _await_request(self, connection: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._deadlines[connection] = loop.call_later(limits.HEADER_SECONDS, self._give_up, connection)

    def _give_up(self, connection: socket.socket) -> None:
        del self._deadlines[connection]
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RD)  # A reply that is still going out may finish.


class ListeningSocket(socket.socket):
    connections: Connections

    def accept(self) -> tuple[socket.socket, Any]:
        connection, peer = super().accept()
        if self.connections.admit(connection, peer):
            return connection, peer
        connection.close()
        raise ConnectionAbortedError  # The event loop takes it for a device that hung up.
