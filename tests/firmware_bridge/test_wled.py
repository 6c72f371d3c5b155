from contextlib import closing
from dataclasses import replace

import pytest

from firmware_bridge import wled_links
from firmware_bridge.opening import driver_for
from firmware_bridge.patterns import ring
from firmware_bridge.tour import TOUR
from referee.live.display import DisplayState, Signal
from tests.firmware_bridge.wled_stand_in import Wled, WledServer

TURN = DisplayState((0, 0), 1)
TURN_LIT = "w" * 8 + "." * 16 + "w" * 8


class Strip:
    """The driver and a stand-in, joined by HTTP or by a serial cable."""

    def __init__(self, wled, spec, cable=None):
        self.wled, self.driver, self.cable, self.now = wled, driver_for(spec), cable, 0.0

    def run(self, state, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now += self.driver.step(state, self.now).next_in_seconds
            self.carry()

    def carry(self):
        if self.cable:
            self.cable.write(self.wled.hear_serial(self.cable.read()))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(wled_links, "HTTP_TIMEOUT_SECONDS", 60)
    with closing(WledServer(Wled())) as server:
        yield server


@pytest.fixture(params=["http", "serial"])
def strip(request):
    if request.param == "http":
        server = request.getfixturevalue("server")
        strip = Strip(server.wled, server.spec)
    else:
        cable = request.getfixturevalue("cable")
        strip = Strip(Wled(), f"wled:{cable.device}", cable)
    yield strip
    strip.driver.close()
    assert not strip.wled.faded
    assert not strip.wled.broadcast
    assert not strip.wled.bare_commands


def test_every_pattern_is_stretched_over_the_strip(strip):
    strip.run(TURN, 0.2)
    assert strip.driver.status.connected
    for _, state in TOUR:
        for seconds, ms in [(0.01, 0), (0.42, 450), (1.57, 2050)]:
            strip.run(state, seconds)
            assert strip.wled.lights == "".join(letter * 2 for letter in ring(state, ms))


@pytest.mark.parametrize(("length", "lit"), [(1, 1), (10, 5), (301, 151)])
def test_only_the_main_segment_is_used_whatever_its_length(strip, length, lit):
    strip.wled.segments, strip.wled.main = ((0, 20), (20, 20 + length)), 1
    strip.run(TURN, 0.2)
    assert list(strip.wled.frozen) == [1]
    assert strip.wled.lights.count("w") == lit


def test_a_verdict_from_before_connecting_is_not_flashed(strip):
    strip.run(replace(TURN, signal=Signal.LEGAL, call="old"), 0.2)
    assert strip.wled.lights == TURN_LIT


def test_a_light_that_restarts_switched_off_is_right_within_3_s(strip):
    strip.run(TURN, 0.2)
    strip.wled.on, strip.wled.frozen = False, {}
    strip.run(TURN, 2.9)
    assert strip.wled.lights == TURN_LIT


@pytest.mark.parametrize("was_on", [False, True])
def test_closing_hands_the_strip_back(strip, was_on):
    strip.wled.on = was_on
    strip.run(TURN, 0.2)
    strip.driver.close()
    strip.carry()
    assert (strip.wled.on, strip.wled.frozen) == (was_on, {})


def test_a_serial_light_is_found_again_after_unplugging_and_its_start_up_noise(cable):
    strip = Strip(Wled(), f"wled:{cable.device}", cable)
    strip.run(TURN, 0.2)
    cable.unplug()
    strip.run(TURN, 2)
    assert "There is no port" in strip.driver.status.sentence
    cable.plug_in()
    strip.wled = Wled()
    strip.run(TURN, 0.01)
    cable.write(b"\xff\x00rst:0x1 {boot\r\nAda\r\n")
    strip.run(TURN, 2.9)
    assert strip.wled.lights == TURN_LIT
    strip.driver.close()


@pytest.mark.parametrize(
    "answer",
    [
        (503, b""),
        (302, b""),
        (200, b"<html>a router</html>"),
        (200, b"[" * 100_000),
        (200, b'{"on": true, "seg": []}'),
        (200, b'{"on": true, "seg": [7]}'),
        (200, b'{"on": true, "mainseg": [], "seg": [{"start": 0, "stop": 1e999}]}'),
    ],
    ids=range(7),
)
def test_something_that_is_not_wled_is_reported_and_tried_again(server, answer):
    strip, server.instead = Strip(server.wled, server.spec), answer
    strip.run(TURN, 3.6)
    assert "WLED does not answer at 127.0.0.1" in strip.driver.status.sentence
    server.instead = None
    strip.run(TURN, 1)
    assert strip.wled.lights == TURN_LIT


@pytest.mark.parametrize(
    ("length", "settings"),
    [
        (64, {"grp": 2}),
        (95, {"grp": 1, "spc": 2}),
        (63, {"mi": True}),
        (190, {"grp": 2, "spc": 1, "mi": True}),
        (8, {"startY": 0, "stopY": 8, "mY": True}),
    ],
)
def test_a_grouped_spaced_or_mirrored_segment_shows_the_whole_pattern(strip, length, settings):
    strip.wled.segments, strip.wled.settings, strip.wled.addressed = ((0, length),), settings, 32
    strip.run(TURN, 0.2)
    assert strip.wled.lights == TURN_LIT
