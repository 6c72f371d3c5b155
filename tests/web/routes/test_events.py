import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.web.served import REMOTE
from web.access import limits
from web.stream import Page


@pytest.fixture
def listen():
    with ExitStack() as stack:

        def open_stream(server, query="", headers=None):
            line = socket.create_connection(("127.0.0.1", server.port))
            url = f"ws://127.0.0.1:{server.port}/api/v1/events?{query}"
            return stack.enter_context(connect(url, sock=line, additional_headers=headers, close_timeout=0))

        yield open_stream


def receive(stream):
    return json.loads(stream.recv(60))


def state_when(stream, holds):
    while not ("table" in (message := receive(stream)) and holds(message["table"])):
        pass
    return message["table"]


def close_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        state_when(stream, lambda table: False)
    return closed.value.rcvd.code


def test_a_page_that_connects_late_is_right_at_once(server, listen):
    early = listen(server)
    server.command("new-game", variant="block")
    state = server.command("play", seat=1, tile="6-6")
    assert state_when(early, lambda table: table["seq"] == state["seq"]) == state
    late = listen(server)
    assert receive(late) == {"type": "hello", "role": "control", "tables": ["1"]}
    assert receive(late) == {"type": "table", "table": state, "new_call": False}


def test_each_page_hears_its_own_language(server, listen):
    streams = {language: listen(server, f"language={language}") for language in ("en", "es", "fr")}
    server.command("new-game", variant="block")
    seq = server.command("play", seat=1, tile="6-6")["seq"]
    for language, stream in streams.items():
        heard = state_when(stream, lambda table: table["seq"] == seq)
        assert heard == server.api.get("/tables/1", params={"language": language}).json()


def test_one_stream_follows_all_tables_as_they_come_and_go(server, listen):
    everything = listen(server)
    state_when(everything, lambda table: table["id"] == "1")
    server.api.post("/tables")
    assert receive(everything) == {"type": "tables", "tables": ["1", "2"]}
    assert receive(everything)["table"]["id"] == "2"

    only_two = listen(server, "table=2")
    assert [receive(only_two).get("table", {}).get("id") for _ in range(2)] == [None, "2"]
    server.api.delete("/tables/2")
    assert receive(everything) == {"type": "tables", "tables": ["1"]}
    assert close_code(only_two) == 4404
    assert close_code(listen(server, "table=2")) == 4404


def test_renewing_a_token_closes_its_streams_and_no_others(start_server, listen):
    server = start_server(lan=True)
    watcher, controller = (
        listen(server, f"token={server.token(role)}", REMOTE) for role in ("watch", "control")
    )
    assert [receive(each)["role"] for each in (watcher, controller)] == ["watch", "control"]
    server.api.post("/access/watch/renew")
    assert close_code(watcher) == 4401
    server.command("new-game", variant="block")
    assert state_when(controller, lambda table: table["game"])["game"]["setup"]["variant"] == "block"


def test_streams_past_the_limit_are_turned_away(server, listen, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STREAMS", 1)
    assert receive(listen(server))["type"] == "hello"
    assert close_code(listen(server)) == 4429


def test_a_page_that_takes_nothing_holds_up_no_other(server, listen, monkeypatch):
    next_message = Page.next_message

    async def stuck_in_french(page):
        return await (asyncio.Future() if page.language == "fr" else next_message(page))

    monkeypatch.setattr(Page, "next_message", stuck_in_french)
    listen(server, "language=fr")
    lively = listen(server)
    server.command("new-game", variant="block")
    seq = server.command("play", seat=1, tile="6-6")["seq"]
    assert state_when(lively, lambda table: table["seq"] == seq)["game"]["verdict"]["tile"] == "6-6"


def test_a_slow_page_keeps_only_the_newest_state_of_each_table():
    async def backlog():
        page = Page("en", None, allowed=lambda: True)
        for number in range(1000):
            page.offer(number % 2, f"state {number}")
        return [await page.next_message(), await page.next_message()]

    # Playwright keeps a loop running in the main thread for as long as its browser lives.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, backlog()).result() == ["state 998", "state 999"]


def test_a_call_is_new_only_in_the_first_message_since_the_socket_opened_that_has_it(server):
    server.command("new-game", variant="all-fives")
    server.command("play", tile="5-5")
    server.command("play", tile="6-1")
    with connect(f"ws://127.0.0.1:{server.port}/api/v1/events", proxy=None) as socket:
        socket.recv(60)

        def heard():
            message = json.loads(socket.recv(60))
            return message["table"]["call"]["kind"], message["new_call"]

        assert heard() == ("foul", False)
        server.command("play", tile="6-2")
        assert heard() == ("foul", True)
        server.command("place-seats", points=[[0, 0], [1, 1]])
        assert heard() == ("foul", False)
