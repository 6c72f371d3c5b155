import logging
import socket

import httpx
import pytest

from web.access.addresses import LOOPBACK
from web.server import Listener, PortInUse, bind


async def _broken_app(scope, receive, send):
    raise RuntimeError("a fault in a route")


@pytest.fixture
def listen():
    listeners = []

    def start():
        sockets = bind([LOOPBACK], 0)
        listeners.append(Listener(_broken_app, sockets))
        return sockets[0].getsockname()[1]

    yield start
    for each in listeners:
        each.close()


def test_a_second_listener_never_lets_the_first_log_a_url(listen, monkeypatch):
    log, levels = logging.getLogger("uvicorn.error"), []
    set_level = log.setLevel

    def noting(level):
        set_level(level)
        levels.append(log.getEffectiveLevel())

    listen()
    monkeypatch.setattr(log, "setLevel", noting)
    listen()
    assert {*levels, log.getEffectiveLevel()} == {logging.ERROR}


def test_a_fault_in_a_route_reaches_the_programs_own_log(listen, caplog):
    reply = httpx.get(f"http://{LOOPBACK}:{listen()}/?token=secret", timeout=60, trust_env=False)
    assert reply.status_code == 500
    assert "a fault in a route" in caplog.text and "secret" not in caplog.text


def test_a_port_is_in_use_even_where_the_system_would_share_it_with_a_server_on_loopback(listen):
    with pytest.raises(PortInUse):
        bind(["127.0.0.2"], listen())  # Linux allows this, as macOS allows 0.0.0.0.


def test_a_device_that_drops_out_while_connecting_shuts_nobody_out(listen, monkeypatch):
    accept, faults = socket.socket.accept, [OSError(64, "The specified network name is no longer available")]

    def failing_once(listener):
        if faults:
            raise faults.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_once)
    assert httpx.get(f"http://{LOOPBACK}:{listen()}/", timeout=60, trust_env=False).status_code == 500
    assert not faults
