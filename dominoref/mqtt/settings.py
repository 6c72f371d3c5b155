"""What the owner said about the broker."""

import os
import re
import socket
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zlib import crc32

from referee.values import InputError

PASSWORD_VARIABLE = "DOMINOREF_MQTT_PASSWORD"
NAME_PATTERN = r"[\w-]{1,40}"
_USUAL_PORTS = {"mqtt": 1883, "mqtts": 8883}


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    tls: bool = False
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    authority: Path | None = None
    """The certificate that vouches for it, in place of the system's."""

    def __str__(self) -> str:
        return f"{'mqtts' if self.tls else 'mqtt'}://{self.host}:{self.port}"


@dataclass(frozen=True)
class Membership:
    broker: Broker
    machine: str
    takes_pairings: bool = False
    is_desk: bool = False


def broker_at(url: str, authority: Path | None = None) -> Broker:
    """No error quotes the URL, which may hold a password."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
        is_whole = (
            parts.scheme in _USUAL_PORTS and parts.path in ("", "/") and not (parts.query or parts.fragment)
        )
        host = parts.hostname.encode("idna").decode() if is_whole and port != 0 and parts.hostname else None
    except ValueError:
        host = None
    if host is None:
        raise InputError(
            "--mqtt takes an address such as mqtt://192.168.1.20:1883 or mqtts://user@broker.example. "
            f"Give any password in ${PASSWORD_VARIABLE}."
        )
    user = unquote(parts.username) if parts.username else None
    password = unquote(parts.password) if parts.password else os.environ.get(PASSWORD_VARIABLE) or None
    if password and not user:
        raise InputError("The broker's password needs a user name: write the address as mqtt://USER@HOST.")
    if authority and parts.scheme != "mqtts":
        raise InputError("--mqtt-ca needs an address that begins with mqtts://.")
    return Broker(
        host, port or _USUAL_PORTS[parts.scheme], parts.scheme == "mqtts", user, password, authority
    )


def machine_name(given: str | None, folder: Path) -> str:
    """By default the host's name, with a mark of the data folder so that two servers on one host differ."""
    if given is None:
        host = re.sub(r"[^\w-]", "-", socket.gethostname().partition(".")[0].lower())[:30]
        return f"{host}-{crc32(os.fsencode(folder.resolve())) % 0x10000:04x}"
    if not re.fullmatch(NAME_PATTERN, given):
        raise InputError("--machine may have only letters, digits, - and _, and at most 40 of them.")
    return given
