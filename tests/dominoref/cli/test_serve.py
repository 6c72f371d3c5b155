"""`serve` and `demo`. `--address 127.0.0.1` keeps on loopback what would open to other devices."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple
from unittest.mock import Mock

import httpx
import pytest

from dominoref.cli import serving, stopping
from dominoref.hosting import Plan, hosting
from referee.live.commands import NewGame
from referee.records.archive import Archive
from referee.records.errors import InUseError

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends a signal")


class Running(NamedTuple):
    process: subprocess.Popen
    api: httpx.Client
    said: str

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        out, err = self.process.communicate(timeout=60)
        return self.process.returncode, self.said + out, err


@contextmanager
def running(*arguments, program=("-m", "dominoref")):
    command = [sys.executable, *program, *map(str, arguments), "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            said = ""
            while not (found := re.search(r"dominoref is at (\S+)", said)):
                line = process.stdout.readline()
                assert line, process.stderr.read()
                said += line
            with httpx.Client(base_url=f"{found[1]}api/v1", timeout=60, trust_env=False) as api:
                yield Running(process, api, said)
        finally:
            process.kill()


@pytest.fixture
def serve_once(cli, monkeypatch):
    """Run `serve` in this process, stop as soon as it is up, and give the state of its tables."""
    views = []

    @contextmanager
    def noting_the_tables(plan):
        with hosting(plan) as host:
            views[:] = [table.view() for table in host.site.club.tables.values()]
            yield host

    monkeypatch.setattr("dominoref.hosting.hosting", noting_the_tables)
    monkeypatch.setattr(serving, "Stop", lambda: Mock(asked=True))

    def run(*arguments):
        return cli("serve", "--port", 0, "--no-browser", *arguments), list(views)

    return run


@posix_only
def test_ctrl_c_ends_it_cleanly_with_a_page_hanging_on_and_no_token_is_printed():
    with running("serve", "--camera", "phone", "--address", "127.0.0.1") as server, ExitStack() as stack:
        links = [each["url"] for each in server.api.get("/access").json()["links"]]
        tokens = [each.rpartition("token=")[2] for each in links]
        server.api.get(links[0])
        server.api.get("/nothing", params={"token": tokens[1]})
        hanging = stack.enter_context(socket.create_connection(("127.0.0.1", server.api.base_url.port)))
        hanging.sendall(b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        status, out, err = server.interrupt()
    assert status == 0
    assert err == "dominoref: Other devices cannot reach 127.0.0.1: is this machine on a network?\n"
    assert len(tokens) == 3 and not any(token in out for token in tokens)
    assert "https://127.0.0.1:" in out


@posix_only
def test_ctrl_c_does_not_wait_for_something_that_is_stuck():
    stuck = (
        "import threading, web.club, dominoref.cli.app as app;"
        "web.club.Club.close = lambda club: threading.Event().wait(); app.main()"
    )
    with running("serve", program=("-c", stuck)) as server:
        assert server.interrupt()[0] == 0
    assert stopping.STOP_DEADLINE_SECONDS + stopping.LAST_ACT_SECONDS < 2


@posix_only
def test_closing_the_terminal_leaves_every_move_in_the_one_file(tmp_path, request):
    # Under `nohup`, the server would inherit the wish to outlive the terminal.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    with running("serve", "--variant", "all-fives") as server:
        server.api.post("/tables/1/commands", json={"type": "play", "seat": 1, "tile": "5-5"})
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    shutil.copy(Path(os.environ["DOMINOREF_DATA_DIR"]) / "games.sqlite3", tmp_path)
    with Archive(tmp_path) as copy:
        assert [game.scores for game in copy.games().games] == [(10, 0)]


@pytest.mark.parametrize(("event", "stops"), [(0, False), (2, True), (5, True), (6, True)])
def test_windows_closing_the_window_logging_off_or_shutting_down_asks_it_to_stop(monkeypatch, event, stops):
    monkeypatch.setattr(stopping, "time", Mock())
    monkeypatch.setattr(stopping.Stop, "_cut_short", lambda stop: None)
    stop = stopping.Stop()
    assert (stop.on_console_event(event), stop.asked) == (stops, stops)


def test_a_game_resumes_after_the_server_is_killed():
    start = ("serve", "--variant", "all-fives", "--players", "Ana,Ben")
    with running(*start) as server:
        before = server.api.post("/tables/1/commands", json={"type": "play", "seat": 1, "tile": "5-5"}).json()
    with running(*start) as server:
        assert server.api.get("/tables/1").json()["game"] == before["game"]


@posix_only
def test_the_demo_starts_a_game_and_leaves_the_real_history_alone():
    with running("demo") as server:
        (table,) = server.api.get("/tables").json()["tables"]
        assert table["game"]["setup"]["variant"] == "all-fives"
        assert server.api.get("/server").json()["demo"]
        assert server.interrupt()[::2] == (0, "")
    assert list(Path(os.environ["DOMINOREF_DATA_DIR"]).iterdir()) == []


def test_every_table_starts_the_game_named_and_another_game_replaces_it(serve_once):
    _, first = serve_once("--tables", 3, "--variant", "block", "--players", 3, "--option", "target=50")
    assert [(each.game.setup.target, len(each.game.players)) for each in first] == [(50, 3)] * 3
    assert [each.game.id for each in serve_once()[1]] == [each.game.id for each in first]
    assert [each.game.setup.variant for each in serve_once("--variant", "draw")[1]] == ["draw"] * 3


def test_house_rules_come_from_a_file(serve_once, tmp_path):
    (tmp_path / "house.toml").write_text('variant = "block"\n[options]\ntarget = 77\n')
    finished, (table,) = serve_once("--variant", tmp_path / "house.toml")
    assert (finished.status, table.game.setup.target) == (0, 77)


def test_a_terminal_gets_a_qr_code_for_each_role(serve_once, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    finished, _ = serve_once("--camera", "phone", "--address", "127.0.0.1")
    assert len(set(re.findall(r"token=([\w-]{32})\n", finished.out))) == 3
    assert finished.out.count("█") > 300


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--variant", "blok"], "blok"),
        (["--variant", "block", "--players", 99], "99"),
        (["--variant", "block", "--option", "colour=red"], "colour"),
        (["--players", 3], "--variant"),
        (["--camera", "missing.mp4"], "missing.mp4"),
        (["--display", "auto,loud"], "loud"),
        (["--tables", 1000], "1000"),
        (["--address", "my-laptop"], "my-laptop"),
    ],
)
def test_unusable_input_is_named_and_nothing_is_served(serve_once, arguments, named):
    finished, served = serve_once(*arguments)
    assert (finished.status, finished.err.count("\n"), served) == (2, 1, [])
    assert named in finished.err


def test_the_browser_opens_on_a_desktop_and_not_over_ssh(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    serving._open_browser("over ssh")
    monkeypatch.setenv("DISPLAY", ":0")
    serving._open_browser("on a desktop")
    assert opened == ["on a desktop"]


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_is_named(cli, command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        finished = cli(command, "--port", port, "--no-browser")
    assert finished.status == 2
    assert f"Port {port} is in use" in finished.err and "--port" in finished.err


def test_the_demo_finds_another_port_when_the_usual_one_is_taken(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr("dominoref.hosting.DEFAULT_PORT", other.getsockname()[1])
        with hosting(Plan(tmp_path, demo=True)) as host:
            assert httpx.URL(host.url).port != other.getsockname()[1]


def test_only_lan_or_a_phone_opens_it_to_other_devices(tmp_path):
    plans = [{}, {"cameras": ["0"]}, {"lan": True}, {"cameras": ["0", "Phone"]}, {"address": "192.0.2.1"}]
    assert [Plan(tmp_path, **each).addresses for each in plans] == [
        ["127.0.0.1"],
        ["127.0.0.1"],
        ["0.0.0.0"],
        ["0.0.0.0"],
        ["127.0.0.1", "192.0.2.1"],
    ]


def test_displays_pair_with_tables_in_order(tmp_path, monkeypatch):
    shown = {"first": SimpleQueue(), "second": SimpleQueue()}
    monkeypatch.setattr("dominoref.hosting.open_display", lambda spec, on_status: Mock(show=shown[spec].put))
    with hosting(Plan(tmp_path, 0, displays=list(shown))) as host:
        host.site.club.table("2").apply(NewGame(variant="block"))
        while shown["second"].get(timeout=60).scores != (0, 0):
            pass
        assert shown["first"].get(timeout=60).scores == ()
        with pytest.raises(InUseError):
            host.site.club.remove_table("2")
