import json
import socket
import sys

import pytest

from dominoref import checkup
from tests.vision.sources.camera_server import CameraServer
from vision.drawing.stage import Laid, Stage
from vision.photos import encode_jpeg
from vision.reader import nets


@pytest.fixture
def doctor(cli, monkeypatch):
    """Its exit status, and each check's outcome and message. No real camera or port is touched."""
    monkeypatch.setattr(checkup, "list_webcams", list)
    monkeypatch.setattr(checkup, "find_ports", list)
    monkeypatch.setattr(checkup, "SAMPLE_SECONDS", 0.1)

    def run(*arguments):
        status, out, _ = cli("doctor", "--json", "--port", 0, *arguments)
        return status, {
            each["check"]: (each["outcome"], each["message"]) for each in map(json.loads, out.splitlines())
        }

    return run


def test_with_nothing_plugged_in_all_is_well_and_a_phone_is_suggested(doctor, cli):
    status, found = doctor()
    assert (status, set(found)) == (0, {"models", "camera", "light", "port", "display", "data"})
    assert "--camera phone" in found["camera"][1]
    assert cli("doctor", "--port", 0).out.startswith("ok       models")


@pytest.mark.parametrize(("dimming", "outcome"), [(1, "ok"), (8, "note")])
def test_the_picture_and_the_light_are_reported(doctor, tmp_path, dimming, outcome):
    picture = Stage.plain().draw([Laid((6, 4), ((0, 0), (1, 0)))]) // dimming
    (tmp_path / "1.jpg").write_bytes(encode_jpeg(picture))
    status, found = doctor("--camera", tmp_path)
    assert (status, found["light"][0]) == (0, outcome) and "1280×720" in found["camera"][1]


def test_a_refused_password_is_explained_and_not_repeated(doctor):
    server = CameraServer()
    server.login = "ana:other"
    status, found = doctor("--camera", server.url(login="ana:hunter2@"))
    server.stop()
    assert status == 2 and "password" in found["camera"][1] and "hunter2" not in str(found)


def test_every_problem_is_reported_in_one_run(doctor, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("vision.reader.reader.net", lambda name, threads: nets.Net(tmp_path / "file", 1))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, found = doctor(
            *("--port", taken.getsockname()[1], "--data-dir", tmp_path / "file" / "games"),
            *("--camera", tmp_path / "file", "--display", tmp_path / "no-port"),
        )
    assert status == 2
    assert {check: outcome for check, (outcome, _) in found.items()} == dict.fromkeys(
        ["models", "camera", "port", "display", "data"], "problem"
    )


def test_a_runtime_that_does_not_load_is_not_taken_for_damaged_models(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(nets, "net", nets.net.__wrapped__)
    outcome, message = doctor()[1]["models"]
    assert outcome == "problem" and "Visual C++" in message and "damaged" not in message
