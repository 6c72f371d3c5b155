"""Finding the board, and saying what is wrong when it cannot be found."""

import errno
from contextlib import closing

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import Port, check_display, ports
from firmware_bridge.board import BoardDriver
from firmware_bridge.lines import Line
from firmware_bridge.opening import driver_for
from referee.live.display import DisplayState
from referee.values import InputError
from tests.firmware_bridge.bench import Bench, Cable


def clone_on(cable):
    return Port(cable.device, "USB Serial", "1a86:7523", "Nano or Uno clone (CH340)")


def status_after(driver, *moments):
    for now in moments:
        driver.step(DisplayState(), now)
    return driver.status


def test_only_usb_ports_are_listed_and_only_known_ids_are_boards(monkeypatch):
    found = [ListPortInfo(name, skip_link_detection=True) for name in ("COM10", "COM1", "COM4")]
    (found[0].vid, found[0].pid), (found[2].vid, found[2].pid) = (0x10C4, 0xEA60), (0x2341, 0x0043)
    monkeypatch.setattr(ports, "comports", lambda: found)
    assert [(port.device, port.usb_id, port.board) for port in ports.find_ports()] == [
        ("COM4", "2341:0043", "Arduino Uno"),
        ("COM10", "10c4:ea60", None),
    ]


def test_auto_leaves_a_port_with_an_unknown_id_unopened(cable):
    driver = BoardDriver(None, find_ports=lambda: [Port(cable.device, "A modem", "1234:5678", None)])
    assert "No Arduino" in status_after(driver, 0).sentence
    ports.open_port(cable.device).close()


def test_auto_passes_over_a_silent_board_without_writing_to_it(board, cable, tmp_path):
    stranger = Cable(tmp_path / "ttyUSB9")
    driver = BoardDriver(None, find_ports=lambda: [clone_on(stranger), clone_on(cable)])
    bench = Bench(board, cable, driver)
    bench.run_until(lambda: bench.display.status.connected, within=4)
    assert [status.sentence for status in bench.statuses] == [f"The display is on {cable.device}."]
    bench.display.close()
    assert stranger.read() == b""
    stranger.unplug()


def test_auto_tries_a_silent_board_again_only_when_it_is_plugged_in_again(cable):
    plugged_in = [clone_on(cable)]
    with closing(BoardDriver(None, find_ports=lambda: plugged_in)) as driver:
        assert "display flash" in status_after(driver, 0, 3, 4, 60).sentence
        ports.open_port(cable.device).close()
        plugged_in.clear()
        status_after(driver, 61)
        plugged_in.append(clone_on(cable))
        status_after(driver, 62)
        with pytest.raises(InputError, match="in use"):
            ports.open_port(cable.device)


def test_firmware_of_another_version_is_told_apart_and_sent_nothing(cable):
    with closing(BoardDriver(cable.device)) as driver:
        status_after(driver, 0)
        cable.write(Line("H", (2,)).encode())
        assert "another release: run `dominoref display flash" in status_after(driver, 1).sentence
    assert cable.read() == b""


def test_a_board_that_stops_answering_is_opened_afresh(bench):
    bench.spoil_to_host = lambda data: b""
    bench.run_until(lambda: not bench.display.status.connected, within=3)
    assert "stopped answering" in bench.display.status.sentence
    bench.spoil_to_host = bytes
    bench.connect()


def test_a_busy_port_is_named_and_taken_once_it_is_free(board, cable):
    bench = Bench(board, cable, BoardDriver(cable.device))
    with ports.open_port(cable.device):
        bench.run(0.1)
        assert f"{cable.device} is in use: close the other program" in bench.display.status.sentence
    bench.connect()
    bench.display.close()


def test_a_missing_port_and_a_plain_file_each_say_what_to_do(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "There is no port" in check_display(str(tmp_path / "absent")).sentence
    assert "dominoref display list" in check_display(str(notes)).sentence
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "sudo usermod -aG dialout"),
        (serial.SerialException("'COM3': PermissionError(13, 'Acceso denegado.', None, 5)"), "is in use"),
        (serial.SerialException("Original message: PermissionError(13, 'No funciona.', None, 31)"), "driver"),
        (serial.SerialException("Original message: PermissionError(13, 'No.', None, 21)"), "does not open"),
        (
            serial.SerialException("could not open port 'COM3': FileNotFoundError(2, 'No')"),
            "plug the display",
        ),
    ],
)
def test_what_the_system_refuses_is_put_as_advice(monkeypatch, error, advice):
    def refuse(*arguments, **settings):
        raise error

    monkeypatch.setattr(serial, "Serial", refuse)
    assert advice in check_display("COM3").sentence


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "names no port"),
        (",mute", "names no port"),
        ("auto,mut", "did you mean 'mute'"),
        ("auto,ring=7", "8 to 60"),
        ("auto,ring=²", "8 to 60"),
        ("http://strip.invalid", "wled://HOST"),
        ("wled", "where WLED is"),
        ("wled:auto", "where WLED is"),
        ("wled://", "where WLED is"),
        ("wled://strip.invalid:port", "where WLED is"),
        ("wled://strip.invalid/json", "where WLED is"),
        ("wled:COM3,mute", "takes none"),
    ],
)
def test_a_malformed_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        driver_for(spec)


def test_options_may_be_typed_loosely(board, cable):
    bench = Bench(board, cable, driver_for(f" {cable.device} , MUTE, Ring = 12"))
    bench.connect()
    assert board.lights == "d.d.d.d.d.d....."
    bench.display.close()
