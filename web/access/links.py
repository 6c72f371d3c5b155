"""The links that hand a token to another device, and their QR codes."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

import segno

from web.access.tokens import Role, Tokens


@dataclass(frozen=True)
class Link:
    role: Role
    url: str
    camera: str | None = None

    @property
    def without_token(self) -> str:
        return f"{self.url.rpartition('token=')[0]}token=…"

    @property
    def code(self) -> segno.QRCode:
        return segno.make(self.url, error="l", micro=False)


@dataclass(frozen=True)
class Whereabouts:
    """Where other devices find this server."""

    address: str
    port: int
    camera_port: int | None = None
    public_url: str | None = None
    """A reverse proxy's address, for the pages."""

    def links(self, tokens: Tokens, phones: Iterable[str], page: str = "/") -> list[Link]:
        """`page` is the path, with any query, that the watching and controlling links open."""
        pages = self.public_url or f"http://{self.address}:{self.port}"
        opened = f"{pages}{page}{'&' if '?' in page else '?'}"
        links = [Link(role, f"{opened}token={tokens[role]}") for role in (Role.WATCH, Role.CONTROL)]
        for phone in phones:
            # A fragment survives the browser's certificate warning, and is never sent as part of a URL.
            fragment = urlencode({"camera": phone, "token": tokens[Role.CAMERA]})
            links.append(
                Link(Role.CAMERA, f"https://{self.address}:{self.camera_port}/camera#{fragment}", phone)
            )
        return links
