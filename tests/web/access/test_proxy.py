"""The manual's recipe for a reverse proxy fails closed."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect


@pytest.fixture
def proxied(start_server):
    server = start_server(proxy_port=0, public_url="https://club.example")
    with httpx.Client(base_url=f"http://127.0.0.1:{server.site.gate.proxy_port}", trust_env=False) as client:
        yield server, client


@pytest.mark.parametrize("headers", [{}, {"Host": "localhost"}, {"Host": "club.example"}])
def test_a_proxy_that_sets_no_header_lets_nobody_in(proxied, headers):
    server, client = proxied
    assert client.get("/api/v1/access", headers=headers).status_code == 401
    watching = headers | {"Authorization": f"Bearer {server.token('watch')}"}
    assert client.get("/api/v1/tables", headers=watching).status_code == 200
    assert client.get("/api/v1/access", headers=watching).status_code == 403


def test_nor_into_the_stream(proxied):
    address = f"ws://127.0.0.1:{proxied[1].base_url.port}/api/v1/events"
    with connect(address, proxy=None) as socket, pytest.raises(ConnectionClosedError, match="4401"):
        socket.recv(60)


def test_the_links_carry_the_proxys_address(proxied):
    assert proxied[0].link("watch").startswith("https://club.example/?token=")
