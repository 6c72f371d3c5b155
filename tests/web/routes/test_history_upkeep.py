"""Correcting stored games, backups, renaming, and refusals that people can read."""

import pytest

from tests.web.history.games import record, store
from tests.web.pages.dashboard import new_game, play


def test_the_last_game_is_corrected_after_same_again(server):
    game = new_game(server, options={"target": 10})["game"]["id"]
    play(server, "5-5")
    server.command("same-again")
    correction = {"type": "correct", "move": 1, "seat": 2}
    assert "Ben wins" in server.api.post(f"/games/{game}/preview", json=correction).json()["sentences"][-1]
    assert server.api.post(f"/games/{game}/commands", json=correction).status_code == 200
    assert server.api.get(f"/games/{game}").json()["game"]["winners"] == [2]
    assert server.api.get("/tables/1").json()["game"]["moves"] == []
    assert server.api.post(f"/games/{game}/commands", json={"type": "same-again"}).status_code == 422


def test_a_deleted_game_leaves_its_table_at_once(server):
    game = new_game(server, options={"target": 10})["game"]["id"]
    play(server, "5-5")
    server.api.delete(f"/games/{game}")
    assert server.api.get("/tables/1").json()["game"] is None


def test_a_backup_goes_from_one_server_to_another(server, start_server, tmp_path):
    store(server, record())
    backup, other = server.api.get("/backup").content, start_server(tmp_path / "other")
    assert [other.api.post("/restore", content=backup).json()["added"] for _ in range(2)] == [1, 0]
    assert other.api.get("/games").json() == server.api.get("/games").json()


def test_renaming_reaches_the_game_under_way(server):
    new_game(server, players=("Anna", "Ben"))
    server.api.post("/players/rename", json={"old": "Anna", "new": "Ana"})
    assert server.api.get("/tables/1").json()["game"]["players"][0]["name"] == "Ana"


@pytest.mark.parametrize("path", ["/games", "/players"])
def test_an_unknown_query_key_is_refused_with_the_likely_one(server, path):
    reply = server.api.get(path, params={"sinse": "2026-01-01"})
    assert (reply.status_code, "did you mean 'since'" in reply.json()["error"]["message"]) == (422, True)


@pytest.mark.parametrize(("language", "words"), [("es", "No hay"), ("fr", "Il n’y a")])
def test_a_refusal_follows_the_language(server, language, words):
    reply = server.api.post("/tables/1/commands", params={"language": language}, json={"type": "pass"})
    assert reply.json()["error"]["message"].startswith(words)


def test_share_links_open_the_table_that_was_shared(start_server):
    links = start_server(lan=True, tables=2).api.get("/access", params={"table": "2"}).json()["links"]
    assert len(links) == 2 and all("/?table=2&token=" in link["url"] for link in links)
