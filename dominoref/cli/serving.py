"""What `serve` and `demo` share: their options, what they print, and running until Ctrl-C."""

import gc
import io
import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.cli.output import complain, print_line
from dominoref.cli.stopping import Stop
from dominoref.settings import DEFAULT_PORT

if TYPE_CHECKING:
    from dominoref.hosting import Host, Plan
    from web.access.links import Link

GLANCE_SECONDS = 0.1
GLANCES_PER_REFRESH = 20
"""How soon the pages show what a command has done to a table's game, such as renaming a player."""

PortOption = Annotated[
    int | None,
    typer.Option(
        "--port", min=0, max=65535, metavar="N", help=f"Default: {DEFAULT_PORT}. 0 picks a free one."
    ),
]
NoBrowserFlag = Annotated[bool, typer.Option("--no-browser", help="Do not open the page in a browser.")]

_PURPOSES = {
    "watch": "To watch the scores",
    "control": "To control the game and see the camera (keep this one to yourself)",
    "camera": "To be camera {camera} (the phone warns once about the certificate: go on to the page)",
}


def run(plan: "Plan", open_browser: bool) -> None:
    from dominoref.hosting import hosting

    stop = Stop()
    with hosting(replace(plan, on_notice=complain)) as host:
        stop.on_signals(last_act=host.site.club.archive.database.shrink)
        # Walking all that was imported would pause a verdict now and then, and slow the exit.
        gc.freeze()
        _announce(host)
        if open_browser:
            threading.Thread(target=_open_browser, args=(host.url,), daemon=True).start()
        for glance in takewhile(lambda _: not stop.asked, count(1)):
            # Windows delivers Ctrl-C to a sleep, but not to a wait on a lock.
            time.sleep(GLANCE_SECONDS)
            if glance % GLANCES_PER_REFRESH == 0:
                host.site.club.refresh()


def _announce(host: "Host") -> None:
    from web.access.addresses import is_loopback

    site = host.site
    if site.gate.tokens and not site.gate.tokens.saved:
        complain("The tokens cannot be saved in the data folder, so the QR codes will change at a restart.")
    if site.whereabouts and not site.gate.proxy_port and is_loopback(site.whereabouts.address):
        complain(f"Other devices cannot reach {site.whereabouts.address}: is this machine on a network?")
    if links := site.links():
        for link in links:
            print_line(f"\n{_PURPOSES[link.role].format(camera=link.camera)}:")
            if sys.stdout.isatty():
                _draw_code(link)
            print_line(link.url if sys.stdout.isatty() else link.without_token)
        if not sys.stdout.isatty():
            print_line(
                "\nThis output may be a log, so it holds no tokens. Share, on the page, has the QR codes."
                f"\nThe whole links are at {host.url}/api/v1/access"
            )
    if site.gate.proxy_port:
        print_line(
            f"Point the reverse proxy at http://127.0.0.1:{site.gate.proxy_port}, where all need a token."
        )
    print_line(f"dominoref is at {host.url}/ (Ctrl-C stops it)")


def _draw_code(link: "Link") -> None:
    from rich.console import Console

    drawing = io.StringIO()
    link.code.terminal(drawing, compact=True, border=2)
    # The blocks are the code's light squares, so a light theme would turn it into its negative.
    with suppress(UnicodeEncodeError):
        Console().out(drawing.getvalue(), style="bright_white on black", highlight=False, end="")


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, `webbrowser` would start a text browser in this very terminal.
    has_desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_desktop or sys.platform in ("win32", "darwin"):
        webbrowser.open(url)
