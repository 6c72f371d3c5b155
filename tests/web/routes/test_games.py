import csv
import io
from base64 import b64encode

import pytest

RECORD = '[Variant "all-fives"]\n[Players "Ana, <b>Zoë</b>"]\n\n1 5-5\n2 3-2 on 5-5\n2 5-0 on 5-5\n'
PHOTO = b"\xff\xd8 the picture of a move \xff\xd9"


def imported(server, record=RECORD):
    reply = server.api.post("/games?again=true", content=record.encode())
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def rulings(server, game):
    steps = server.api.get(f"/games/{game}").json()["steps"]
    return [(step["move"]["tile"], step["move"]["legal"], step["move"]["scores"]) for step in steps]


def test_an_imported_game_replays_and_survives_export_and_import(server):
    game = imported(server)
    assert rulings(server, game) == [("5-5", True, [10, 0]), ("3-2", False, [10, 0]), ("5-0", True, [10, 10])]
    assert rulings(server, imported(server, server.api.get(f"/games/{game}/export").text)) == rulings(
        server, game
    )


def test_each_export_is_a_download_of_its_own_type(server):
    game = imported(server)
    files = {each: server.api.get(f"/games/{game}/export?format={each}") for each in ("json", "csv", "html")}
    for ending, reply in files.items():
        assert reply.headers["content-disposition"] == f'attachment; filename="dominoref-{game}.{ending}"'
        assert ending in reply.headers["content-type"]
    assert files["json"].json()
    assert len(list(csv.reader(io.StringIO(files["csv"].text)))) == 4
    assert "<b>Zoë</b>" not in files["html"].text


def test_games_are_filtered_and_paged(server):
    imported(server)
    for lead in range(3):
        imported(server, f'[Variant "block"]\n[Players "Ana, Ben"]\n1 6-{lead}\n')

    def found(**filters):
        listing = server.api.get("/games", params=filters).json()
        return len(listing["games"]), listing["total"]

    assert found(player="", variant="") == (4, 4)
    assert found(player="Ben") == (3, 3)
    assert found(variant="all-fives") == (1, 1)
    assert found(limit=3, offset=2) == (2, 4)
    assert found(until="2001-01-01") == (0, 0)
    assert found(since="0001-01-01", until="9999-12-31") == (4, 4)
    fouls = {each["name"]: each["fouls"] for each in server.api.get("/players").json()["players"]}
    assert fouls == {"Ana": 0, "Ben": 0, "<b>Zoë</b>": 1}


def test_a_bad_record_is_refused_with_its_line(server):
    reply = server.api.post("/games", content=b'[Variant "block"]\n1 six-six\n')
    assert reply.status_code == 422
    assert "line 2" in reply.json()["error"]["message"]
    assert server.api.get("/games").json()["total"] == 0


def test_a_game_can_be_deleted_unless_it_is_being_played(server):
    old, live = imported(server), server.command("new-game", variant="block")["game"]["id"]
    assert [server.api.delete(f"/games/{each}").status_code for each in (old, old, live)] == [204, 404, 409]


def test_picture_settings_are_checked_and_kept(start_server):
    server = start_server()
    wanted = {"keep": False, "cap_megabytes": 20}
    assert server.api.put("/storage/pictures", json=wanted).json()["pictures"] == wanted
    assert server.api.put("/storage/pictures", json={"cap_megabytes": -1}).status_code == 422
    server.stop()
    assert start_server().api.get("/storage").json()["pictures"] == wanted


@pytest.mark.parametrize(("role", "sees"), [("control", True), ("watch", False)])
def test_only_control_gets_photos_in_any_form(start_server, role, sees):
    server = start_server(lan=True)
    server.command("new-game", variant="block")
    game = server.command("play", seat=1, tile="6-6")["game"]
    with server.club.table("1").writing() as writer:
        writer.attach_picture(game["verdict"]["id"], PHOTO)

    client, path = server.remote(role), f"/games/{game['id']}"
    picture = client.get(path).json()["steps"][0]["picture"]
    assert (client.get(f"{path}/pictures/{picture}").content == PHOTO) is sees
    assert (b64encode(PHOTO) in client.get(f"{path}/export?format=html").content) is sees
    assert b64encode(PHOTO) not in client.get(f"{path}/export?format=json").content
