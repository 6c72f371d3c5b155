"""Finding and opening serial ports."""

import errno
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from referee.values import InputError

BAUD = 115_200
WRITE_TIMEOUT_SECONDS = 0.25
READ_AT_MOST_BYTES = 4096
_WINDOWS_ACCESS_DENIED = 5
_WINDOWS_DEVICE_FAILED = 31

KNOWN_BOARDS = {
    "2341:0001": "Arduino Uno",
    "2341:0043": "Arduino Uno",
    "2341:0243": "Arduino Uno",
    "2a03:0043": "Arduino Uno",
    "0403:6001": "Arduino Nano (FTDI)",
    "1a86:7523": "Nano or Uno clone (CH340)",
}


class UnreachableError(InputError):
    """A display cannot be reached. The sentence says what to do."""


@dataclass(frozen=True)
class Port:
    device: str
    description: str
    usb_id: str
    board: str | None
    """None unless the USB id is that of a board that can run the firmware."""


def find_ports() -> list[Port]:
    """The USB serial ports. None is opened."""
    usb_ids = {port: f"{port.vid:04x}:{port.pid:04x}" for port in comports() if port.vid is not None}
    return [
        Port(port.device, port.description, usb_id, KNOWN_BOARDS.get(usb_id))
        for port, usb_id in sorted(usb_ids.items())
    ]


def open_port(device: str) -> serial.Serial:
    """Open it for ourselves alone, with reads that never wait."""
    try:
        return serial.Serial(device, BAUD, timeout=0, write_timeout=WRITE_TIMEOUT_SECONDS, exclusive=True)
    except Exception as error:  # pyserial lets through whatever termios raises, which is no OSError
        raise UnreachableError(_explain(device, error)) from error


def _explain(device: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives only a text, which ends with the system's own error number.
    windows_code = int(found[1]) if (found := re.search(r", None, (\d+)\)$", str(error))) else None
    if windows_code == _WINDOWS_DEVICE_FAILED:
        return (
            f"{device} does not respond: plug it in again. If it is a CH340 clone, "
            "replace version 3.8 of its driver with an older one in Device Manager."
        )
    if code in (errno.EBUSY, errno.EAGAIN) or windows_code == _WINDOWS_ACCESS_DENIED:
        return (
            f"{device} is in use: close the other program that has it open "
            "(another dominoref, or the Arduino IDE's serial monitor)."
        )
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"You have no permission to open {device}: "
            f"run `sudo usermod -aG {_group_of(device)} $USER`, then log out and in again."
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError(" in str(error):
        return f"There is no port {device}: plug the display in, or see `dominoref display list`."
    return f"{device} does not open as a serial port: see `dominoref display list` for those that do."


def _group_of(device: str) -> str:
    if sys.platform != "win32":
        try:
            if (group := Path(device).group()) != "root":
                return group
        except (OSError, KeyError):
            pass
    return "dialout"
