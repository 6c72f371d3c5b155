"""A desk and other machines, at a real broker."""

import pytest

from tests.web.desk import Secretary, eventually, pairs, win
from tests.web.pages.dashboard import play


def hall(server):
    return {each["key"]: each["availability"] for each in server.api.get("/hall").json()["tables"]}


def game_at(server, table="1"):
    return server.api.get(f"/tables/{table}").json()["game"] or {}


def stored(server):
    return {each["id"]: each["scores"][:2] for each in server.api.get("/games").json()["games"]}


@pytest.fixture
def match(join):
    """One match, which a desk has sent to another machine."""
    desk_server, north = join("desk", is_desk=True), join("north", takes_pairings=True)
    desk = Secretary(desk_server, pairs(2))
    eventually(lambda: hall(desk_server).get("north/1") == "free")
    desk.do("start-round", round=1, tables=["north/1"])
    eventually(lambda: game_at(north))
    return desk, north


def test_three_servers_finish_a_round_while_the_broker_is_killed_and_restarted(broker, join):
    server = join("desk", is_desk=True)
    north, south = (join(name, tables=2, takes_pairings=True) for name in ("north", "south"))
    desk = Secretary(server, pairs(10))
    eventually(lambda: list(hall(server).values()) == ["free"] * 5)
    matches = desk.do("start-round", round=1)["rounds"][0]["matches"]
    tables = [(server, "1"), (north, "1"), (north, "2"), (south, "1"), (south, "2")]
    for each, (machine, table) in zip(matches, tables, strict=True):
        seated = eventually(lambda machine=machine, table=table: game_at(machine, table))["setup"]["players"]
        assert [seated[0::2], seated[1::2]] == [side["players"] for side in each["sides"]]
    play(north, "6-6", "6-1")
    win(north, "1", points=101)
    eventually(lambda: desk.results()[1] == ("finished", 101, 0))

    broker.kill()
    eventually(lambda: hall(server)["north/1"] == "offline")
    win(server, points=100)
    win(north, "2", seat=2, points=102)
    win(south, "1", points=103)
    north.command("adjust", "1", seat=2, points=7)
    south.stop()
    broker.start()
    south = join("south", takes_pairings=True)
    eventually(lambda: desk.results()[3][0] == "finished")
    win(south, "2", seat=2, points=104)
    broker.kill()
    broker.start()

    scores = [[100, 0], [101, 7], [0, 102], [103, 0], [0, 104]]
    eventually(lambda: desk.results() == [("finished", *each) for each in scores])
    assert stored(server) == {each["game"]: score for each, score in zip(matches, scores, strict=True)}
    assert (len(stored(north)), len(stored(south))) == (2, 2)
    assert (
        sum(row["won"] for row in desk.view["standings"])
        == sum(row["lost"] for row in desk.view["standings"])
        == 5
    )
    replay = server.api.get(f"/games/{matches[1]['game']}").json()
    assert [step["move"]["tile"] for step in replay["steps"]][:2] == ["6-6", "6-1"]
    eventually(lambda: list(hall(server).values()) == ["free"] * 5)
    second = desk.do("start-round", round=2)["rounds"][1]["matches"]
    eventually(lambda: game_at(south, "2")["id"] == second[4]["game"])


def test_a_desk_that_was_off_gets_the_result_and_the_broker_is_left_clean(match, join, listen):
    desk, north = match
    desk.server.stop()
    win(north)
    heard = listen()
    desk.server = join("desk", is_desk=True)
    eventually(lambda: desk.results() == [("finished", 100, 0)])
    for topics in ("dominoref/north/games/+/record", "dominoref/north/tables/1/pairing"):
        eventually(lambda topics=topics: heard.payloads(topics)[-1] == b"")


def test_an_undo_at_the_table_reopens_the_match_and_a_typed_result_has_the_last_word(match, listen):
    desk, north = match
    heard = listen()
    win(north)
    eventually(lambda: desk.view["stage"] == "finished")
    north.command("undo")
    eventually(lambda: desk.view["stage"] == "playing")
    desk.do("result", round=1, match=1, scores=[20, 100])
    receipts = len(heard.heard("dominoref/north/games/+/receipt"))
    win(north)
    eventually(lambda: len(heard.heard("dominoref/north/games/+/receipt")) > receipts)
    assert desk.results() == [("finished", 20, 100)]


def test_a_machine_takes_pairings_only_if_its_owner_started_it_for_that(join, listen):
    server, closed = join("desk", is_desk=True), join("closed")
    eventually(lambda: hall(server).get("closed/1") == "closed")
    assert "--take-pairings" in Secretary(server, pairs(2)).refusal(
        "start-round", round=1, tables=["closed/1"]
    )
    order = {"desk": "desk", "game": "a" * 10, "event": "Cup", "variant": "block", "players": ["A", "B"]}
    listen().publish("dominoref/closed/tables/1/pairing", order)
    eventually(lambda: "without --take-pairings" in closed.notices[-1])
    assert game_at(closed) == {}


def test_a_bad_message_is_dropped_with_a_warning_and_spoils_nothing(match, listen):
    desk, north = match
    game, sender = desk.matches()[0]["game"], listen()
    order = {"desk": "desk", "game": "b" * 10, "event": "Cup", "variant": "block", "players": ["A", "B"]}
    result = {"revision": "r", "state": "finished", "players": [], "scores": [9, 0, 9, 0], "winners": [1, 3]}
    pairing, record = "dominoref/north/tables/1/pairing", f"dominoref/north/games/{game}/record"
    for hearer, topic, message, words in [
        (north, pairing, b"\xff{", "malformed"),
        (north, pairing, b"[" * 60_000, "malformed"),
        (north, pairing, order | {"players": "AB"}, "players"),
        (north, pairing, order | {"variant": "rules.toml"}, "no variant"),
        (north, "dominoref/north/tables/9/pairing", order, "no table"),
        (desk.server, "dominoref/west/tables/1/state", b" " * 70_000, "70,000 bytes"),
        (desk.server, "dominoref/a b/status", {"online": True}, "names no machine"),
        (desk.server, record, b" " * 3_000_000, "3,000,000 bytes"),
        (desk.server, record, result | {"record": "nonsense"}, "its record"),
        (desk.server, record, result | {"record": '[Variant "block"]'}, "not the game that was paired"),
        (desk.server, record.replace("north", "west"), result | {"record": ""}, "not given to that machine"),
    ]:
        hearer.notices.clear()
        sender.publish(topic, message)
        eventually(
            lambda hearer=hearer, words=words: any(
                "dropped" in each and words in each for each in hearer.notices
            )
        )
    assert (game_at(north)["id"], stored(desk.server)) == (game, {})
    win(north)
    eventually(lambda: desk.results() == [("finished", 100, 0)])
