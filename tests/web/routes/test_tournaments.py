"""The desk and this server's own tables."""

import csv
import io
import json

import pytest
from websockets.sync.client import connect

from tests.web.desk import Secretary, eventually, pairs, win
from tests.web.pages.dashboard import new_game, play


def game_at(server, table="1"):
    return server.api.get(f"/tables/{table}").json()["game"]


def history(server, **filters):
    return server.api.get("/games", params=filters).json()["games"]


def test_each_table_gets_its_people_in_their_seats_and_the_rest_are_on_paper(start_server):
    server = start_server(tables=2)
    desk = Secretary(
        server, "Reds: Ana & Ben\nCy & Di\n" + pairs(4), format="knockout", seeded=True, minutes=30
    )
    desk.do("enter", names="Eve & Flo\nGus & Hal")
    desk.do("start-round", round=1)
    assert [(each["table"], each["table_key"]) for each in desk.matches()] == [
        ("Table 1", "1"),
        ("Table 2", "2"),
        ("Table 3", None),
        ("Table 4", None),
    ]
    game, (first,) = game_at(server), desk.view["rounds"]
    assert (game["setup"]["players"], game["setup"]["team_names"]) == (
        ["Ana", "Gus", "Ben", "Hal"],
        ["Reds", ""],
    )
    assert game["time_ends"] == pytest.approx(first["time_ends"], abs=30)
    assert desk.ask("start-round", round=1).status_code == 409


def test_a_result_comes_back_by_itself_and_follows_undo_and_corrections(server):
    desk = Secretary(server, pairs(2))
    desk.do("start-round", round=1)
    play(server, "6-6")
    assert desk.results() == [("playing", None, None)]
    win(server, points=112)
    assert (desk.results(), desk.view["stage"]) == ([("finished", 112, 0)], "finished")
    server.command("undo")
    assert desk.view["stage"] == "playing"
    server.command("end-game")
    server.command("same-again")
    game = desk.matches()[0]["game"]
    server.api.post(f"/games/{game}/commands", json={"type": "adjust", "seat": 2, "points": 120})
    assert (desk.results(), desk.matches()[0]["winner"]) == ([("finished", 112, 120)], 2)
    assert [each["id"] for each in history(server, event="CUP")] == [game]


@pytest.mark.parametrize("at_the_table", [lambda server: None, lambda server: play(server, "6-6"), win])
def test_a_typed_result_goes_into_the_one_game_of_the_match(server, at_the_table):
    desk = Secretary(server, pairs(4))
    desk.do("start-round", round=1)
    at_the_table(server)
    for number in (1, 2):
        desk.do("result", round=1, match=number, scores=[100, 20])
        desk.do("result", round=1, match=number, scores=[45, 60])
    assert desk.results() == [("finished", 45, 60)] * 2
    assert [(each["scores"], each["winners"]) for each in history(server)] == [([45, 60, 45, 60], [2, 4])] * 2
    assert game_at(server)["phase"] == "game-over"
    assert "never drawn" in desk.refusal("result", round=1, match=1, scores=[50, 50])


def test_a_forfeit_frees_the_table_and_can_be_taken_back(server):
    desk = Secretary(server, pairs(2))
    desk.do("start-round", round=1)
    desk.do("forfeit", round=1, match=1, absent=[1])
    assert (desk.results(), game_at(server), history(server)) == ([("forfeited", 0, 50)], None, [])
    desk.do("play-again", round=1, match=1)
    assert (desk.results(), game_at(server)["id"]) == ([("waiting", None, None)], desk.matches()[0]["game"])
    desk.do("forfeit", round=1, match=1, absent=[2])
    desk.do("result", round=1, match=1, scores=[3, 100])
    assert desk.results() == [("finished", 3, 100)]


def test_a_penalty_that_costs_the_game_is_a_forfeit_under_its_players_name(server):
    desk = Secretary(server, pairs(2), options={"target": 100, "wrong-tile-penalty": "game"})
    desk.do("start-round", round=1)
    offender = play(server, "6-6", "3-2")["game"]["players"][1]["name"]
    server.command("penalise", move=2)
    assert (desk.results(), desk.view["penalties"]) == (
        [("forfeited", 50, 0)],
        [{"player": offender, "penalties": 1}],
    )


def test_a_latecomer_plays_the_bye_and_one_who_leaves_forfeits(server):
    desk = Secretary(server, pairs(3))
    (bye,) = desk.do("start-round", round=1)["rounds"][0]["byes"]
    (first,) = desk.do("enter", names="Late & Later", now=True)["rounds"]
    assert (first["byes"], [side["entrants"] for side in first["matches"][1]["sides"]]) == ([], [[bye], [4]])
    desk.do("withdraw", entrant=4)
    desk.do("result", round=1, match=1, scores=[100, 0])
    assert desk.results()[1] == ("forfeited", 50, 0)
    second = desk.do("start-round", round=2)["rounds"][1]
    assert len(second["byes"]) == 1 and 4 not in [
        side["entrants"][0] for side in second["matches"][0]["sides"]
    ]
    assert "already entered" in desk.refusal("enter", names="a1 & Zed")


def test_a_round_is_taken_back_only_before_its_first_result(server):
    desk = Secretary(server, pairs(4))
    desk.do("start-round", round=1)
    assert (desk.do("cancel-round", round=1)["stage"], history(server)) == ("entering", [])
    desk.do("start-round", round=1)
    win(server)
    assert "pairings stay" in desk.refusal("cancel-round", round=1)


def test_a_table_in_use_is_taken_only_when_the_desk_names_it_and_never_from_a_match(start_server):
    server = start_server(tables=2)
    friendly = new_game(server)["game"]["id"]
    play(server, "5-5")
    desk, other = Secretary(server, pairs(4)), Secretary(server, "W & X\nY & Z")
    assert server.api.get(f"{desk.path}/next-round").json() == {"matches": 2, "tables": ["2"]}
    desk.do("start-round", round=1)
    assert (game_at(server)["id"], other.view["name"]) == (friendly, "Cup (2)")
    assert "Table 2 is playing another match" in other.refusal("start-round", round=1, tables=["2"])
    other.do("start-round", round=1, tables=["1"])
    assert game_at(server)["id"] == other.matches()[0]["game"]


def test_a_game_that_a_crash_kept_from_starting_starts_at_the_restart(start_server, monkeypatch):
    server = start_server()
    desk = Secretary(server, pairs(2))
    with monkeypatch.context() as patch:
        patch.setattr("web.desk.match_games.start", lambda *_: None)
        game = desk.do("start-round", round=1)["rounds"][0]["matches"][0]["game"]
        server.stop()
    again = start_server()
    assert eventually(lambda: game_at(again))["id"] == game


def test_a_tournament_keeps_its_games_follows_a_renaming_and_is_in_a_backup(server, start_server, tmp_path):
    desk = Secretary(server, "Anna & Ben\nCy & Di")
    game = desk.do("start-round", round=1)["rounds"][0]["matches"][0]["game"]
    win(server)
    assert "counts in the tournament Cup" in server.api.delete(f"/games/{game}").json()["error"]["message"]
    server.api.post("/players/rename", json={"old": "Anna", "new": "Ana"})
    assert "Ana & Ben" in [row["name"] for row in desk.view["standings"]]
    other = start_server(tmp_path / "other")
    other.api.post("/restore", content=server.api.get("/backup").content)
    assert other.api.get(desk.path).json() == desk.view
    server.api.delete(desk.path)
    assert server.api.delete(f"/games/{game}").status_code == 204


def test_spreadsheets_keep_names_as_text(server):
    desk = Secretary(server, "=Zoë & Ben\nCy & Di\nEd & Flo", format="knockout", seeded=True)
    desk.do("start-round", round=1)
    desk.do("result", round=1, match=1, scores=[112, 60])

    def rows(part):
        text = server.api.get(f"{desk.path}/export", params={"part": part}).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))[1:]

    assert [row[:2] + row[6:9] for row in rows("standings")] == [
        ["1", "'=Zoë & Ben", "50", "50", "0"],
        ["2", "Cy & Di", "40", "112", "60"],
        ["3", "Ed & Flo", "-40", "60", "112"],
    ]
    assert rows("pairings")[0] == ["1", "Table 1", "Cy & Di", "Ed & Flo", "112", "60", "Cy & Di", "finished"]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"variant": "block"}, "not played in partnerships"),
        ({"name": " "}, "Give it a name"),
        ({"rounds": 0}, "1 to 100 rounds"),
        ({"names": pairs(513)}, "512 entrants"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_impossible_tournament_is_refused_with_its_cause(server, wrong, words):
    usual = {"name": "Cup", "format": "swiss", "entering": "pairs", "variant": "partners", "names": pairs(2)}
    assert words in server.api.post("/tournaments", json=usual | wrong).json()["error"]["message"]
    assert server.api.get("/tournaments").json() == {"tournaments": []}


def test_the_stream_tells_of_a_result_and_of_the_hall(server):
    desk = Secretary(server, pairs(2))
    desk.do("start-round", round=1)
    with connect(f"ws://127.0.0.1:{server.port}/api/v1/events?desk=hall", proxy=None) as socket:
        messages = (json.loads(socket.recv(60)) for _ in iter(int, 1))
        assert [next(messages)["type"] for _ in range(3)] == ["hello", "tournaments", "hall"]
        win(server)
        hall = next(
            each["hall"]
            for each in messages
            if each["type"] == "hall" and any(each["hall"]["tables"][0]["scores"])
        )
        assert hall["tables"][0]["scores"] == [100, 0, 100, 0]
