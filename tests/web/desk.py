"""Running a tournament through the API, as the desk's page does."""

import time

from tests.web.served import PATIENCE_SECONDS


def eventually(look):
    """What `look` gives, once that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return seen


def pairs(count):
    return "\n".join(f"A{number} & B{number}" for number in range(1, count + 1))


def win(server, table="1", seat=1, points=100):
    """End the table's game in that seat's favour."""
    server.command("adjust", table, seat=seat, points=points)
    if server.api.get(f"/tables/{table}").json()["game"]["phase"] != "game-over":
        server.command("end-game", table)


class Secretary:
    def __init__(self, server, names, **conditions):
        usual = {
            "name": "Cup",
            "format": "swiss",
            "entering": "pairs",
            "variant": "partners",
            "options": {"target": 100},
        }
        reply = server.api.post("/tournaments", json=usual | conditions | {"names": names})
        assert reply.status_code == 201, reply.text
        self.server, self.path = server, f"/tournaments/{reply.json()['id']}"

    def ask(self, type, **fields):
        return self.server.api.post(f"{self.path}/commands", json={"type": type, **fields})

    def do(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def refusal(self, type, **fields):
        return self.ask(type, **fields).json()["error"]["message"]

    @property
    def view(self):
        return self.server.api.get(self.path).json()

    def matches(self, round=0):
        return self.view["rounds"][round - 1]["matches"]

    def results(self, round=0):
        return [
            (match["state"], *(side["points"] for side in match["sides"])) for match in self.matches(round)
        ]
