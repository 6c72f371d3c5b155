"""Nobody is sent the value of a tile that has not been played or shown."""

from referee.rules import Play, Shows
from referee.values import Sighting, Snapshot, Tile
from tests.web.pages.dashboard import new_game


def sighting(faces, x, move=None):
    corners = ((x, 0), (x + 20, 0), (x + 20, 10), (x, 10))
    return Sighting(faces, ((x + 5, 5), (x + 15, 5)), corners, move=move)


def test_a_spectator_gets_played_tiles_and_shown_hands_and_a_correction_at_once(start_server):
    server = start_server(lan=True)
    new_game(server, options={"deal": 2})
    lead = sighting((5, 5), 0, move=1)
    with server.club.table("1").writing() as writer:
        writer.act(Play(1, (5, 5)), lead.centres)
        writer.act(Shows(1, (Tile(3, 1),)))
        writer.show(Snapshot((lead, sighting((3, 1), 50, move=2), sighting((6, 4), 100)), (640, 360), None))

    def faces():
        return [
            each["faces"] for each in server.remote("watch").get("/tables/1").json()["camera"]["outlines"]
        ]

    assert faces() == [[5, 5], [3, 1], None]
    server.command("correct", move=1, tile="4-4")
    assert faces() == [[4, 4], [3, 1], None]
