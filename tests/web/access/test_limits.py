import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.sync.client import connect as websocket

from web.access import limits
from web.access.limits import Allowance, Throttle
from web.errors import Refusal


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def all_sent_to(line):
    received = b""
    with suppress(ConnectionResetError):
        while chunk := line.recv(4096):
            received += chunk
    return received


def test_a_burst_is_let_through_and_then_the_steady_rate():
    now = 0.0
    throttle, photos = Throttle(lambda: now), Allowance("photos", 1, per_second=0.5, burst=3)
    for _ in range(3):
        throttle.admit("a", photos)
    with pytest.raises(Refusal, match="too many photos: try again in 2 s") as refused:
        throttle.admit("a", photos)
    assert refused.value.headers == {"Retry-After": "2"}
    throttle.admit("another device", photos)
    now = 2.0
    throttle.admit("a", photos)
    with pytest.raises(Refusal):
        throttle.admit("a", photos)


def test_uploads_are_limited_by_device(device, lan_site, monkeypatch):
    monkeypatch.setattr(lan_site.gate.throttle, "_clock", lambda: 0.0)
    eager = device("control")
    statuses = [
        eager.post("/api/v1/games", content=b"?").status_code for _ in range(limits.RECORDS.burst + 1)
    ]
    assert statuses == [422] * limits.RECORDS.burst + [429]
    assert eager.get("/api/v1/tables").status_code == 200
    assert device("control", "192.0.2.8").post("/api/v1/games", content=b"?").status_code == 422


@pytest.mark.parametrize(
    ("path", "allowance"),
    [
        ("tables/1/commands", limits.REQUESTS),
        ("tables/1/hand-photo", limits.PHOTOS),
        ("cameras/1/frames", limits.FRAMES),
        ("games", limits.RECORDS),
    ],
)
def test_a_large_upload_is_refused_before_any_of_it_is_sent(server, path, allowance):
    head = f"POST /api/v1/{path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
    with connect(server) as line:
        line.sendall(f"{head}Content-Length: {allowance.max_bytes + 1}\r\n\r\n".encode())
        reply = all_sent_to(line).decode()
    assert reply.startswith("HTTP/1.1 413")
    assert f"limit of {allowance.max_bytes:,} bytes" in reply


def test_an_upload_that_does_not_say_its_length_is_cut_off(server):
    chunks = (b" " * limits.KIB for _ in range(limits.REQUESTS.max_bytes // limits.KIB + 1))
    assert server.api.post("/tables/1/commands", content=chunks).json()["error"]["code"] == "too-large"


def test_an_upload_that_stalls_is_given_up(server, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    with connect(server) as line:
        line.sendall(b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n")
        line.sendall(b"Content-Length: 9\r\n\r\nabc")
        assert all_sent_to(line).startswith(b"HTTP/1.1 408")


def test_a_connection_that_never_finishes_asking_is_closed(server, monkeypatch):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 0.01)
    with connect(server) as line:
        line.sendall(b"GET / HT")
        assert all_sent_to(line) == b""


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_PER_DEVICE"])
def test_connections_past_a_limit_are_dropped_and_the_rest_are_served(server, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr("web.connections.is_loopback", lambda address: False)
    with ExitStack() as stack:
        first, _, third = (stack.enter_context(connect(server)) for _ in range(3))
        assert all_sent_to(third) == b""
        first.sendall(b"GET /api/v1/server HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert all_sent_to(first).startswith(b"HTTP/1.1 200")


def test_a_slow_second_request_is_closed_too_but_an_event_stream_stays(server, monkeypatch):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 1.0)
    with (
        websocket(f"ws://127.0.0.1:{server.port}/api/v1/events", proxy=None) as page,
        connect(server) as line,
    ):
        line.sendall(b"GET /api/v1/server HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 200"
        line.sendall(b"GET / HT")
        assert b"HTTP/1.1" not in all_sent_to(line)
        server.command("new-game", variant="block")
        assert any('"variant":"block"' in message for message in page)
