import io
import itertools
import json
import sys
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.values import InputError
from tests.vision.sources.camera_server import eventually, grey
from vision.photos import encode_jpeg
from vision.sources import capture, feed, open_source, webcams


@pytest.fixture
def plugged_in(monkeypatch):
    """Cameras by number. Each shows a grey of its number, and no real device is opened."""
    cameras = {101: "Logitech C920", 102: "Integrated Camera", 103: "Integrated Camera IR"}

    class Connection:
        def __init__(self, find, failure):
            self.find = find

        def pictures(self):
            yield grey(self.find()[0])

        def abort(self):
            pass

    def listing(backend):
        return [SimpleNamespace(index=number, name=name) for number, name in cameras.items()]

    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listing)
    monkeypatch.setattr(webcams, "Capture", Connection)
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.01)
    return cameras


def shown_by(source):
    return eventually(lambda: source.read(0.1)).picture[0, 0, 0]


@pytest.mark.parametrize(("text", "number"), [("103", 103), ("c920", 101), ("integrated camera", 102)])
def test_a_webcam_is_chosen_by_number_or_name(plugged_in, text, number):
    with closing(open_source(text)) as source:
        assert shown_by(source) == number


@pytest.mark.parametrize(
    ("text", "cause"),
    [("integrated", "Several.*102.*103"), ("game.mp4", "no file, folder or camera"), (" ", "empty")],
)
def test_a_name_must_fit_exactly_one(plugged_in, text, cause):
    with pytest.raises(InputError, match=cause):
        open_source(text)


def test_a_named_webcam_is_found_again_under_another_number(plugged_in):
    with closing(open_source("c920")) as source:
        name = plugged_in.pop(101)
        assert "not plugged in" in eventually(lambda: source.trouble)
        plugged_in[150] = name
        eventually(lambda: shown_by(source) == 150)


def test_the_cameras_command_lists_them(plugged_in, cli):
    assert "101  Logitech C920" in cli("cameras").out
    assert json.loads(cli("cameras", "--json").out.splitlines()[0]) == {
        "number": 101,
        "name": "Logitech C920",
    }
    plugged_in.clear()
    assert "--camera phone" in cli("cameras").out
    assert cli("cameras", "--json") == (0, "", "")


def test_a_webcam_is_asked_for_mjpg_at_1080p_and_left_undecoded(monkeypatch):
    asked = {}
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: SimpleNamespace(set=asked.__setitem__, get=asked.get))
    capture.open_webcam(0, cv2.CAP_V4L2)
    assert list(asked.values()) == [cv2.VideoWriter.fourcc(*"MJPG"), 1920, 1080, 0]


def test_decoded_and_undecoded_frames_both_cross_the_pipe_and_a_torn_one_does_not():
    pipe, jpeg = io.BytesIO(), encode_jpeg(grey(7))
    for picture in (grey(7), np.frombuffer(jpeg, np.uint8)[None], grey(8)):
        capture.send(pipe, picture)
    decoded, undecoded = capture.receive(io.BytesIO(pipe.getvalue()[:-1]))
    assert np.array_equal(decoded, grey(7)) and undecoded == jpeg


def test_a_driver_that_never_waits_does_not_spin_a_core(monkeypatch):
    grabs = itertools.count(1)
    camera = SimpleNamespace(grab=lambda: next(grabs), retrieve=lambda: (True, grey(7)))
    monkeypatch.setattr(capture, "open_webcam", lambda *_: camera)
    assert len(list(itertools.islice(capture.webcam_pictures(0, cv2.CAP_DSHOW), 4))) == 4
    assert next(grabs) < 60


def test_a_computer_that_cannot_list_its_webcams_says_to_use_a_number(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert webcams.list_webcams() == []
    assert "--camera 0" in caplog.text
