"""Listening: the ports, and uvicorn in a thread of its own so that it can be stopped at once."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from referee.values import InputError
from web.access import limits
from web.access.addresses import is_loopback

STOP_SECONDS = 10.0
KEEP_ALIVE_SECONDS = 15


class PortInUse(InputError):
    """Another program listens there."""


def bind(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """Listen on one port at each address. Port 0 picks a free one."""
    sockets: list[socket.socket] = []
    for address in addresses:
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        sockets.append(listener)
        if os.name != "nt":
            # This allows a quick restart. On Windows it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((address, port))
            listener.listen()
        except OSError as error:
            for each in sockets:
                each.close()
            if error.errno == errno.EADDRINUSE:
                advice = "stop that program, or choose another port with --port"
                raise PortInUse(f"Port {port} is in use, perhaps by another dominoref: {advice}.") from None
            raise InputError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
        port = listener.getsockname()[1]
    return sockets


def _device(connection: object) -> str:
    client = getattr(connection, "client", None)
    return str(client[0]) if client else ""


class _LimitedConnection(H11Protocol):
    """Uvicorn has no limit per device and lets a silent connection stay, so one device could take all."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        device = _device(self)
        own = sum(_device(each) == device for each in self.connections)
        greedy = own > limits.MAX_CONNECTIONS_PER_DEVICE and not is_loopback(device)
        if greedy or len(self.connections) > limits.MAX_CONNECTIONS:
            transport.abort()
        self._await_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deadline:
            self._deadline.cancel()

    def _await_request(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.HEADER_SECONDS, self._close_if_silent)

    def _close_if_silent(self) -> None:
        # A connection that became a WebSocket has left `connections`.
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()


class Listener:
    """Serves an app on sockets from `bind`, from now until it is closed."""

    def __init__(self, app: ASGIApp, sockets: list[socket.socket], certificate: Path | None = None) -> None:
        config = uvicorn.Config(
            app,
            http=_LimitedConnection,
            lifespan="off",
            # Uvicorn's lines below this level quote URLs, and a URL may hold a token.
            log_level="error",
            # Its own set-up lowers that level for a moment, while another listener may be serving.
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=limits.MAX_HEADER_BYTES,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            ws_max_size=limits.KIB,
            # Compressing would be done once for each page, and a local network does not need it.
            ws_per_message_deflate=False,
            ssl_certfile=certificate,
        )
        config.load()
        self._server = _Server(config)
        self._thread = threading.Thread(target=self._server.run, args=(sockets,), name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(STOP_SECONDS)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Wait for nobody: a dead page would never say goodbye, and a live one reconnects."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
