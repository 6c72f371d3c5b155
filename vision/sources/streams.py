"""Network cameras. We read MJPEG ourselves, to leave its frames undecoded; FFmpeg reads the rest."""

import itertools
import logging
import os
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

import httpx

from referee.values import InputError, did_you_mean
from vision.photos import Picture
from vision.sources.capture import MAX_FRAMES_A_SECOND, Capture
from vision.sources.feed import STALL_SECONDS, CameraError, Feed, LoginRefusedError
from vision.sources.multipart import split_jpegs

PASSWORD_VARIABLE = "DOMINOREF_CAMERA_PASSWORD"
SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_FAILURE = "gives no picture: check its address, user name and password, and that it is switched on"
_URL_PUNCTUATION = "%/:?=&;,+@[]!$'()*"

logging.getLogger("httpx").setLevel(logging.WARNING)  # It logs each address, which may hold a password.


@dataclass(frozen=True)
class Address:
    """A stream's URL. Only `label` may be shown: cameras take passwords in the path and the query too."""

    scheme: str
    host: str
    path: str = field(repr=False)
    user: str = field(repr=False)
    password: str = field(repr=False)

    @staticmethod
    def parse(url: str) -> "Address":
        scheme, _, rest = _with_variables(url).strip().partition("://")
        scheme = scheme.casefold()
        if scheme not in SCHEMES:
            raise InputError(
                f"A stream's address cannot start with '{scheme}://': {did_you_mean(scheme, SCHEMES)}"
            )
        # People paste passwords as they are, with any of @ / ? # in them.
        login, _, place = rest.rpartition("@") if _has_login(rest) else ("", "", rest)
        user, _, password = login.partition(":")
        try:
            parts = urlsplit(f"//{place}")
            usable = bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
        except ValueError:
            usable = False
        if not usable or " " in parts.netloc:
            raise InputError(
                f"The {scheme}:// address needs a host, and a port that is a number if it has one."
            )
        path = quote(place.removeprefix(parts.netloc).partition("#")[0], safe=_URL_PUNCTUATION)
        if user and not password:
            password = quote(os.environ.get(PASSWORD_VARIABLE, ""))
        return Address(scheme, parts.netloc, path, unquote(user), unquote(password))

    @property
    def label(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def without_login(self) -> str:
        return self.label + self.path

    @property
    def with_login(self) -> str:
        login = (
            f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@"
            if self.user or self.password
            else ""
        )
        return f"{self.scheme}://{login}{self.host}{self.path}"


def _with_variables(url: str) -> str:
    """`{DOMINOREF_ANYTHING}` stands for that environment variable, so no secret need be on a command line."""

    def value(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise InputError(
                f"A stream's address names the environment variable {match[1]}, which is not set."
            )
        return quote(os.environ[match[1]], safe="")

    return re.sub(r"\{(DOMINOREF_\w+)\}", value, url)


def _has_login(rest: str) -> bool:
    """Whether the last @ ends a login, and is not part of a query such as `?user=ana&password=p@ss`."""
    before, at, _ = rest.rpartition("@")
    return bool(at) and not ("/" in before and "=" in before.partition("/")[2])


def open_stream(url: str) -> Feed:
    address = Address.parse(url)
    return Feed(
        address.label, lambda: _Http(address) if address.scheme.startswith("http") else _ffmpeg(address)
    )


def _ffmpeg(address: Address) -> Capture:
    return Capture(lambda: address.with_login, _FAILURE)


class _Http:
    """An MJPEG stream, or an address that answers each request with one JPEG."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._aborted = threading.Event()
        self._other_formats = _ffmpeg(address)

    def pictures(self) -> Iterator[Picture | bytes]:
        # The client's errors can quote the address, so none of their text is passed on.
        try:
            # The camera is on the local network, and a proxy from the environment would see its password.
            with httpx.Client(timeout=STALL_SECONDS, follow_redirects=True, trust_env=False) as client:
                yield from self._requests(client)
        except httpx.ReadTimeout:
            raise CameraError("sends no picture") from None
        except (
            httpx.HTTPError,
            httpx.InvalidURL,
            KeyError,
            NotImplementedError,
        ):  # The last two: odd digests.
            raise CameraError("cannot be reached: check its address, and that it is switched on") from None

    def abort(self) -> None:
        self._aborted.set()
        self._other_formats.abort()

    def _requests(self, client: httpx.Client) -> Iterator[Picture | bytes]:
        while not self._aborted.is_set():
            with client.stream("GET", self._address.without_login) as response:
                if response.status_code == httpx.codes.UNAUTHORIZED and client.auth is None:
                    client.auth = self._login(response)
                    continue
                kind = _kind_of(response)
                if kind != "image/jpeg" and not kind.startswith("multipart/"):
                    break
                chunks = itertools.takewhile(lambda _: not self._aborted.is_set(), response.iter_bytes())
                yield from split_jpegs(chunks)
                if kind != "image/jpeg":
                    return
            self._aborted.wait(1 / MAX_FRAMES_A_SECOND)
        if not self._aborted.is_set():
            yield from self._other_formats.pictures()

    def _login(self, challenge: httpx.Response) -> httpx.Auth:
        """A digest if the camera offers one, since that keeps the password off the network."""
        if challenge.url.host != httpx.URL(self._address.label).host:  # Redirected: not that host's password.
            raise LoginRefusedError
        offers = challenge.headers.get_list("www-authenticate")
        has_digest = any(offer.casefold().startswith("digest ") for offer in offers)
        return (httpx.DigestAuth if has_digest else httpx.BasicAuth)(
            self._address.user, self._address.password
        )


def _kind_of(response: httpx.Response) -> str:
    if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        raise LoginRefusedError
    if not response.is_success:
        raise CameraError(f"answers with error {response.status_code}: check its address")
    kind = str(response.headers.get("content-type", "")).partition(";")[0].strip().casefold()
    if kind == "text/html":
        raise CameraError("is a web page: give the address of the video that the page shows")
    return kind
