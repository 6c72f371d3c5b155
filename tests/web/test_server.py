import logging

import httpx
import pytest

from web.access.addresses import LOOPBACK
from web.server import Listener, bind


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
