"""The links and QR codes for other devices."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from web.access.gate import remember_token
from web.access.guarded import router_for
from web.access.tokens import Role
from web.errors import Code, Refusal
from web.site import ThisSite

control = router_for(Role.CONTROL, "Access")
routers = (control,)


def _opened_page(
    site: ThisSite,
    table: Annotated[str | None, Query(max_length=100, description="The table that the links open.")] = None,
    tournament: Annotated[str | None, Query(max_length=100, description="Or the tournament.")] = None,
) -> str:
    if tournament:
        return f"/tournaments/{site.desk.store.get(tournament).id}"
    return f"/?{urlencode({'table': site.club.table(table).id})}" if table else "/"


OpenedPage = Annotated[str, Depends(_opened_page)]


@dataclass(frozen=True)
class AccessLink:
    role: Role
    url: str
    qr: str
    """The URL's QR code, as a `data:` URL for an image."""
    camera: str | None
    table: str | None
    """For a phone's link: its camera, and the table that it watches."""


@dataclass(frozen=True)
class Access:
    lan: bool
    links: tuple[AccessLink, ...]
    """Empty without `--lan`."""
    saved: bool
    """False if the tokens could not be stored, so that a restart will not keep them."""


@control.get("/access")
def get_access(site: ThisSite, page: OpenedPage) -> Access:
    """The links that let other devices watch, control, or be a camera."""
    links = []
    for link in site.links(page):
        watched = site.club.cameras[link.camera].table if link.camera else None
        qr = link.code.svg_data_uri(scale=6, light="#fff")
        links.append(AccessLink(link.role, link.url, qr, link.camera, watched.id if watched else None))
    tokens = site.gate.tokens
    return Access(lan=tokens is not None, links=tuple(links), saved=tokens is None or tokens.saved)


@control.post("/access/{role}/renew")
async def renew_token(
    site: ThisSite, role: Role, request: Request, response: Response, page: OpenedPage
) -> Access:
    """Replace a token. The old one stops working at once, and its open streams close.

    The browser that renews the control token is given the new one.
    """
    tokens = site.gate.tokens
    if tokens is None:
        raise Refusal(Code.CONFLICT, "There are no tokens to renew: the server was started without --lan.")
    await run_in_threadpool(tokens.renew, role)
    site.stream.tokens_changed()
    if role is Role.CONTROL and not site.gate.is_owner(request):
        remember_token(request, response, tokens[role])
    return await run_in_threadpool(get_access, site, page)
