"""Listening: the ports, and uvicorn in a thread of its own so that it can be stopped at once."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from referee.values import InputError
from web.access import limits
from web.access.addresses import LOOPBACK
from web.connections import Connections, ListeningSocket

STOP_SECONDS = 10.0
KEEP_ALIVE_SECONDS = 15
_PROBE_SECONDS = 0.1


class PortInUse(InputError):
    """Another program listens there."""

    def __init__(self, port: int, option: str = "--port") -> None:
        advice = f"stop that program, or choose another port with {option}"
        super().__init__(f"Port {port} is in use, perhaps by another dominoref: {advice}.")


def bind(addresses: Sequence[str], port: int) -> list[ListeningSocket]:
    """Listen on one port at each address. Port 0 picks a free one."""
    if port and _answers(port):
        raise PortInUse(port)
    sockets: list[ListeningSocket] = []
    for address in addresses:
        listener = ListeningSocket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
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
                raise PortInUse(port) from None
            raise InputError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
        port = listener.getsockname()[1]
    return sockets


def _answers(port: int) -> bool:
    """macOS and Windows let one program have a port on loopback while another has it on every address."""
    with socket.socket() as probe:
        probe.settimeout(_PROBE_SECONDS)
        return probe.connect_ex((LOOPBACK, port)) == 0


class Listener:
    """Serves an app on sockets from `bind`, from now until it is closed."""

    def __init__(self, app: ASGIApp, sockets: list[ListeningSocket], certificate: Path | None = None) -> None:
        self._connections = Connections(app)
        for each in sockets:
            each.connections = self._connections
        config = uvicorn.Config(
            self._connections,
            http="h11",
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
        self._server = uvicorn.Server(config)
        # Windows's default loop stops listening for good when a device drops out while it connects.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._serve, args=(sockets,), name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with suppress(RuntimeError):  # The loop has closed already.
            self._loop.call_soon_threadsafe(self._connections.close)
        self._server.should_exit = True
        self._thread.join(STOP_SECONDS)

    def _serve(self, sockets: list[socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve(sockets))
