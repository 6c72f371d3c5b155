"""What makers get from one machine."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from dominoref.mqtt.settings import PASSWORD_VARIABLE, Membership, broker_at, machine_name
from referee.values import Sighting, Snapshot
from tests.dominoref.cli.test_serve import running
from tests.dominoref.mqtt.mosquitto import Mosquitto, program
from tests.web.desk import eventually, win
from tests.web.pages.dashboard import new_game, play
from tests.web.served import Served
from web.access.certificate import ensure_certificate

CALLS, STATES = "dominoref/club/tables/1/call", "dominoref/club/tables/1/state"
MANUAL = Path(__file__).parents[3] / "docs" / "mqtt.md"


def test_each_call_comes_once_and_a_latecomer_gets_the_state_and_no_call(join, listen):
    early, server = listen(), join("club")
    new_game(server)
    play(server, "5-5", "6-1", "5-2")
    win(server, seat=2, points=500)
    eventually(lambda: early.heard("dominoref/club/games/+/record"))
    calls = [
        (each["kind"], each["seat"], each["tile"], each["reason"], each["points"])
        for each in early.heard(CALLS)
    ]
    assert calls[:4] == [
        ("notice", None, None, None, 0),
        ("scoring", 1, "5-5", None, 10),
        ("foul", 2, "6-1", "no-match", 0),
        ("legal", 2, "5-2", None, 0),
    ]
    eventually(lambda: early.heard(STATES)[-1]["game"]["winners"])
    late = listen()
    game = eventually(lambda: late.heard(STATES))[0]["game"]
    assert ([each["score"] for each in game["players"]], game["winners"], late.heard(CALLS)) == (
        [10, 500],
        [2],
        [],
    )
    assert [each["kind"] for each in early.heard(CALLS)[4:]] == ["game"]


def test_no_picture_and_no_unplayed_tile_crosses_the_broker(join, listen):
    everything, server = listen(), join("club")
    new_game(server, "matador")
    play(server, "6-6")
    in_a_hand = Sighting((4, 3), ((5, 5), (15, 5)), ((0, 0), (20, 0), (20, 10), (0, 10)))
    with server.club.table("1").writing() as writer:
        writer.attach_picture(1, b"\xff\xd8 a picture \xff\xd9")
        writer.show(Snapshot((in_a_hand,), (640, 360), None))
    win(server)
    eventually(lambda: everything.heard("dominoref/club/games/+/record"))
    said = b" ".join(everything.payloads()).decode()
    assert set(re.findall(r"(?<![\w-])\d-\d(?![\w-])", said)) == {"6-6"}
    assert not re.search(r"picture|faces|\[4, ?3\]", said)


def test_a_removed_table_and_a_stopped_machine_say_so(join, listen):
    heard, server = listen(), join("club", tables=2)
    eventually(lambda: heard.heard("dominoref/club/tables/2/state"))
    server.api.delete("/tables/2")
    eventually(lambda: heard.payloads("dominoref/club/tables/2/state")[-1] == b"")
    server.stop()
    eventually(lambda: not heard.heard("dominoref/club/status")[-1]["online"])


def test_the_manuals_example_flashes_on_a_foul_alone(broker, join, listen, tmp_path):
    (example,) = re.findall(r"```sh\n(mosquitto_sub.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    assert len(example.splitlines()) == 3
    at_our_broker = example.replace("-h localhost", f"-h 127.0.0.1 -p {broker.port} -C 4")
    script = f'curl() {{ echo "$@"; }}; sleep() {{ :; }}\n{at_our_broker}'
    retained = listen()
    retained.publish(CALLS, {}, retain=True)
    with subprocess.Popen(["sh", "-c", script], stdout=subprocess.PIPE, text=True) as light:
        server = join("club")
        new_game(server)
        play(server, "5-5", "6-1")
        assert [line.rpartition("=")[2] for line in light.communicate(timeout=60)[0].split()[1::2]] == [
            "on",
            "off",
        ]


@pytest.mark.parametrize(
    ("password", "said"), [("s3cret&right", "Connected"), ("s3cret-wrong", "not authorized")]
)
def test_a_password_comes_from_the_environment_over_tls_and_reaches_no_log(
    tmp_path, stack, monkeypatch, password, said
):
    ensure_certificate(certificate := tmp_path / "broker.pem", {"127.0.0.1"})
    subprocess.run(
        [program("mosquitto_passwd"), "-c", "-b", tmp_path / "users", "club", "s3cret&right"], check=True
    )
    broker = Mosquitto(
        tmp_path, f"certfile {certificate}\nkeyfile {certificate}\npassword_file {tmp_path / 'users'}"
    )
    stack.callback(broker.kill)
    monkeypatch.setenv(PASSWORD_VARIABLE, password)
    with running(
        "serve", "--mqtt", f"mqtts://club@127.0.0.1:{broker.port}", "--mqtt-ca", certificate
    ) as server:
        first_words = server.process.stderr.readline() + server.process.stderr.readline()
        status, out, err = server.interrupt()
    assert (status, said in first_words, "s3cret" in first_words + out + err) == (0, True, False)


def test_a_broker_that_nobody_vouches_for_is_not_trusted_and_play_goes_on(tmp_path, stack):
    ensure_certificate(certificate := tmp_path / "broker.pem", {"127.0.0.1"})
    broker, notices = (
        Mosquitto(tmp_path, f"certfile {certificate}\nkeyfile {certificate}\nallow_anonymous true"),
        [],
    )
    stack.callback(broker.kill)
    membership = Membership(broker_at(f"mqtts://127.0.0.1:{broker.port}"), "club")
    server = Served(tmp_path / "data", mqtt=membership, on_notice=notices.append)
    stack.callback(server.stop)
    assert new_game(server)["game"]
    eventually(lambda: "self-signed certificate" in notices[-1].replace("self signed", "self-signed"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--mqtt", "http://club:s3cret@127.0.0.1"], "mqtt://"),
        (["--mqtt", "mqtt://club:s3cret@127.0.0.1:port"], "mqtt://"),
        (["--mqtt", "mqtt://club:s3/cret@127.0.0.1"], "mqtt://"),
        (["--mqtt", "mqtt://:s3cret@127.0.0.1"], "user name"),
        (["--mqtt", "mqtt://127.0.0.1", "--machine", "a/#"], "--machine"),
        (["--mqtt", "mqtts://127.0.0.1", "--mqtt-ca", "missing.pem"], "missing.pem"),
        (["--desk"], "--desk needs --mqtt"),
    ],
)
def test_unusable_settings_are_named_without_the_password(cli, arguments, words):
    finished = cli("serve", "--port", 0, "--no-browser", *arguments)
    assert (finished.status, words in finished.err, "cret" in finished.err) == (2, True, False)


def test_without_the_flag_the_client_is_not_even_loaded(tmp_path):
    script = (
        "import sys, pathlib; from dominoref.hosting import Plan, hosting\n"
        "with hosting(Plan(pathlib.Path(sys.argv[1]), 0)): print('paho' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "False\n"


def test_two_servers_on_one_host_differ_by_default_and_namesakes_are_warned(join, tmp_path, stack, broker):
    assert (
        machine_name(None, tmp_path / "a")
        == machine_name(None, tmp_path / "a")
        != machine_name(None, tmp_path / "b")
    )
    first = join("club")
    new_game(first)
    stack.callback(Served(tmp_path / "twin", mqtt=Membership(broker_at(broker.url), "club")).stop)
    eventually(lambda: "Another machine is called club" in first.notices[-1])
