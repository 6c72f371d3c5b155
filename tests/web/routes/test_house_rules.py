import pytest

from referee.records import saved_rules


def save(server, name, variant="mexican-train", **options):
    return server.api.put("/house-rules", json={"name": name, "variant": variant, "options": options})


def test_rules_outlast_the_server_and_a_name_in_another_case_replaces_them(start_server):
    server = start_server()
    save(server, "Abuela", deal=12)
    save(server, " ABUELA ", **{"double-blank": "50"})
    server.stop()
    server = start_server()
    (rules,) = server.api.get("/house-rules").json()["house_rules"]
    assert (rules["name"], rules["options"]["double-blank"], rules["options"]["deal"]) == ("ABUELA", 50, None)
    assert server.api.delete("/house-rules", params={"name": "abuela"}).json() == {"house_rules": []}
    assert server.api.delete("/house-rules", params={"name": "abuela"}).status_code == 404


@pytest.mark.parametrize(
    ("name", "variant", "options", "cause"),
    [
        (" ", "block", {}, "need a name"),
        ("Ours", "blok", {}, "block"),
        ("Ours", "block", {"centre-arms": 6}, "centre-arms"),
    ],
)
def test_rules_that_could_not_be_played_are_not_saved(server, name, variant, options, cause):
    assert cause in save(server, name, variant, **options).json()["error"]["message"]
    assert server.api.get("/house-rules").json() == {"house_rules": []}


def test_at_the_limit_rules_can_still_be_replaced(server, monkeypatch):
    monkeypatch.setattr(saved_rules, "MAX_SAVED_RULES", 1)
    assert [save(server, name).status_code for name in ("One", "Two", "one")] == [200, 422, 200]
