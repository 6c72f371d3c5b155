from datetime import date, timedelta

import pytest

from tests.web.history.games import record, store
from tests.web.pages.dashboard import new_game, play

LESSON = {"name": "3B", "variant": "multiple", "options": {"base": 4}}


def paper(players, result, day="2026-03-01", variant="partners"):
    return f'[Variant "{variant}"]\n[Players "{players}"]\n[Date "{day}"]\n[Result "{result}"]\n'


def brief(figures):
    return [
        (each["name"], each["wins"], each["losses"], each["points_for"], each["points_against"])
        for each in figures
    ]


def test_a_players_points_partners_and_head_to_heads(server):
    store(
        server,
        paper("Zoë, Ben, Cy, Di", "200-150"),
        paper("Ben, Zoë, Cy, Di", "210-40", "2026-03-02"),
        paper("Zoë, Ben, Di", "30-50-45", "2026-03-03", "block"),
    )
    profile = server.api.get("/players/profile", params={"name": "zoe"}).json()
    assert brief([profile["total"]]) == [("Zoë", 1, 2, 270, 410)]
    assert brief(profile["partners"]) == [("Cy", 1, 0, 200, 150), ("Di", 0, 1, 40, 210)]
    assert brief(profile["opponents"]) == [
        ("Ben", 1, 2, 270, 410),
        ("Di", 1, 0, 230, 195),
        ("Cy", 0, 1, 40, 210),
    ]
    assert [each["points_for"] for each in profile["trend"]] == [200, 40, 30]
    narrowed = server.api.get("/players/profile", params={"name": "Zoë", "variant": "block"}).json()
    assert (narrowed["total"]["games"], narrowed["partners"]) == (1, [])
    assert server.api.get("/players/profile", params={"name": "Nobody"}).status_code == 404


def test_a_long_trend_goes_by_months(server):
    store(server, *(record(day=date(2026, 1, 1) + timedelta(days)) for days in range(61)))
    profile = server.api.get("/players/profile", params={"name": "Ana"}).json()
    assert (profile["period"], [(each["name"], each["games"]) for each in profile["trend"]]) == (
        "month",
        [("2026-01", 31), ("2026-02", 28), ("2026-03", 2)],
    )


def test_the_players_table_is_a_spreadsheet_and_follows_an_event(server, cli, tmp_path):
    store(server, record("=Ana, Ben") + '[Event "Cup"]\n', record("Cy, Di"))
    assert server.api.get("/event-names").json() == {"events": ["Cup"]}
    text = server.api.get("/players/export", params={"event": "cup", "separator": "semicolon"}).text
    assert text.splitlines()[1:] == ["'=Ana;1;1;1;100;10;1;1;0", "Ben;1;1;0;0;0;0;0;0"]
    cli("players", "--csv", tmp_path / "all.csv", "--data-dir", server.folder)
    assert len((tmp_path / "all.csv").read_text(encoding="utf-8").splitlines()) == 5


@pytest.mark.parametrize(("pupils", "size", "groups"), [(24, 4, [4] * 6), (9, 4, [3, 3, 3]), (5, 2, [3, 2])])
def test_a_class_is_shared_out_evenly(server, pupils, size, groups):
    names = "\n".join(f"Pupil {number}" for number in range(pupils))
    seated = server.api.post("/class", json=LESSON | {"names": names, "group_size": size}).json()["tables"]
    setups = [table["game"]["setup"] for table in server.api.get("/tables").json()["tables"]]
    assert [len(each) for each in seated.values()] == groups
    assert [(setup["players"], setup["classroom"]) for setup in setups] == [
        (each, True) for each in seated.values()
    ]


def test_a_class_that_cannot_play_starts_no_table(server):
    for wrong in ({"names": "Ana"}, {"names": "A\nB", "group_size": 99}, {"names": "A\nB", "options": {}}):
        assert server.api.post("/class", json=LESSON | wrong).status_code == 422
    assert server.api.get("/games").json()["total"] == 0


def figures(server, **filters):
    pupils = server.api.get("/class/report", params=filters).json()["pupils"]
    return {
        each["name"]: (each["sums_right"], each["sums_wrong"], each["sums_untried"], each["fouls"])
        for each in pupils
    }


def test_the_report_has_each_pupils_sums_fouls_and_missed_facts(server):
    server.api.post("/class", json=LESSON | {"names": "Sam\nAna\nSam\nBen", "group_size": 2})
    for table, answers in (("1", [8]), ("2", [7, 9, 8])):
        play(server, "4-4", table=table)
        for answer in answers:
            server.command("sum", table, move=1, answer=answer)
    play(server, "6-1", "4-3")
    server.command("reveal")
    server.command("same-again", "2")
    play(server, "4-4", table="2")
    server.command("sum", "2", move=1, answer=6)
    assert figures(server, event="3B") == {
        "Ana": (0, 0, 1, 1),
        "Ben": (0, 0, 0, 0),
        "Sam": (1, 0, 0, 0),
        "Sam (2)": (0, 2, 0, 0),
    }
    report = server.api.get("/class/report").json()
    assert (
        report["pupils"][-1]["missed"]
        == report["missed"]
        == [{"fact": "4 + 4 = 8", "answers": [7, 9, 6], "times": 2}]
    )
    assert server.api.get("/class/export").text.splitlines()[-1] == "Sam (2),2,2,0,2,0,2,0,4 + 4 = 8"


def test_with_no_class_list_namesakes_are_told_apart_by_their_tables(start_server):
    server = start_server(tables=2)
    for table, partner in (("1", "Ana"), ("2", "Ben")):
        new_game(server, "mathable", ("Sam", partner), table, classroom=True)
        server.command("play", table, tile="40-8")
    server.command("play", "2", tile="6-48", place={"cells": [[2, 0], [2, 1]]})
    assert list(figures(server)) == ["Ana", "Ben", "Sam · Table 1", "Sam · Table 2"]
    (missed,) = server.api.get("/class/report").json()["pupils"][-1]["missed"]
    assert missed["fact"] == "40 and 8 make 5, 32, 48 or 320, not 6."
