"""Put a server together: ports, the archive, cameras, tables and displays. Take it apart again quickly."""

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dominoref.mqtt.settings import Membership
from dominoref.settings import DEFAULT_PORT
from firmware_bridge import open_display
from referee.live import Table
from referee.live.commands import NewGame
from referee.records.archive import Archive
from referee.values import InputError
from web.access.addresses import LOOPBACK, lan_addresses
from web.access.gate import Gate
from web.access.limits import MAX_TABLES
from web.access.links import Whereabouts
from web.access.tokens import Tokens
from web.app import create_app, create_phone_app
from web.club import Club, table_ids
from web.connections import ListeningSocket
from web.phones import Phone
from web.server import Listener, PortInUse, bind
from web.site import Site

if TYPE_CHECKING:
    from dominoref.wiring import LiveCamera
    from vision.sources import FrameSource

PHONE = "phone"
DEMO_TABLE = "demo"
"""Apart from the numbered tables, so that the demo never abandons somebody's game."""
TOKENS_FILE = "tokens.json"
CERTIFICATE_FILE = "camera.pem"
WORKER = (sys.executable, "-P", "-m", "dominoref.video.worker")
_EVERY_ADDRESS = "0.0.0.0"
_HIGHEST_PORT = 65535


@dataclass(frozen=True)
class Plan:
    folder: Path
    port: int | None = None
    """None is the usual port, and 0 any free one."""
    cameras: Sequence["str | FrameSource"] = ()
    displays: Sequence[str] = ()
    tables: int = 1
    lan: bool = False
    address: str | None = None
    """The one address for other devices, in place of all that this machine has."""
    demo: bool = False
    prepare: Callable[[Club], None] = lambda club: None
    """Runs once the tables have their cameras, and before the first request."""
    on_notice: Callable[[str], None] = lambda sentence: None
    """Hears what the owner should know, such as a display that has come or gone."""
    proxy_port: int | None = None
    """A second port on loopback, at which nobody is taken for the owner."""
    public_url: str | None = None
    mqtt: Membership | None = None

    @property
    def phones(self) -> list[str]:
        """The ids of the cameras that are phones."""
        named = enumerate(self.cameras, 1)
        return [str(number) for number, each in named if isinstance(each, str) and each.casefold() == PHONE]

    @property
    def open_to_lan(self) -> bool:
        return self.lan or self.address is not None or bool(self.phones)

    @property
    def addresses(self) -> list[str]:
        """Where to listen."""
        if self.open_to_lan and self.address is None:
            return [_EVERY_ADDRESS]
        return list(dict.fromkeys([LOOPBACK, self.address or LOOPBACK]))


@dataclass(frozen=True)
class Host:
    site: Site
    url: str


def demo_plan(folder: Path, port: int | None = None) -> Plan:
    """One table, whose camera is a film that plays for ever."""
    from dominoref.simulator.demo import DEMO_OPTIONS, DEMO_PLAYERS, DEMO_VARIANT, DemoSource

    tables: list[Table] = []

    def start_game() -> None:
        for table in tables:
            table.apply(NewGame(variant=DEMO_VARIANT, players=DEMO_PLAYERS, options=dict(DEMO_OPTIONS)))

    def prepare(club: Club) -> None:
        tables.append(club.table(DEMO_TABLE))
        start_game()

    return Plan(folder, port, [DemoSource(on_new_game=start_game)], demo=True, prepare=prepare)


@contextmanager
def hosting(plan: Plan) -> Iterator[Host]:
    """Serve until the block ends."""
    table_count = max(plan.tables, len(plan.cameras), len(plan.displays))
    if table_count > MAX_TABLES:
        raise InputError(f"A server runs at most {MAX_TABLES} tables, not {table_count}.")
    with ExitStack() as outer, ExitStack() as devices:
        sockets = _listen_for_pages(plan, outer)
        port = sockets[0].getsockname()[1]
        phone_sockets = _listen_for_phones(plan, port, outer) if plan.phones else []
        proxy_sockets = _listen_for_proxy(plan, outer)
        proxy_port = proxy_sockets[0].getsockname()[1] if proxy_sockets else None
        archive = outer.enter_context(Archive(plan.folder))
        for notice in archive.notices:
            plan.on_notice(notice)

        closers: list[Callable[[], None]] = []
        devices.callback(_close_together, closers)
        cameras, phones, recordings = _open_cameras(plan, closers)
        ids = [DEMO_TABLE] if plan.demo else table_ids(archive, table_count)
        club = outer.enter_context(closing(Club(archive, ids, cameras, recordings)))
        _open_displays(plan, club, closers)
        plan.prepare(club)

        if plan.open_to_lan or proxy_port:
            address = plan.address or next(iter(lan_addresses() if plan.open_to_lan else ()), LOOPBACK)
            phone_port = phone_sockets[0].getsockname()[1] if phone_sockets else None
            gate = Gate(Tokens(plan.folder / TOKENS_FILE), proxy_port=proxy_port)
            linked_port = port if plan.open_to_lan else proxy_port or port
            site = Site(
                club,
                gate,
                Whereabouts(address, linked_port, phone_port, plan.public_url),
                phones,
                worker=WORKER,
            )
            if phones:
                certificate = _certificate(plan.folder, address, outer)
                closers.append(Listener(create_phone_app(site), phone_sockets, certificate).close)
        else:
            site = Site(club, demo=plan.demo, worker=WORKER)
        closers.append(site.jobs.close)
        outer.callback(site.desk.close)
        if plan.mqtt:
            from dominoref.mqtt.joining import join

            closers.append(join(plan.mqtt, site, plan.on_notice))
        closers.append(Listener(create_app(site), [*sockets, *proxy_sockets]).close)
        yield Host(site, f"http://{LOOPBACK}:{port}")


def _listen(plan: Plan, port: int, stack: ExitStack) -> list[ListeningSocket]:
    return [stack.enter_context(each) for each in bind(plan.addresses, port)]


def _listen_for_pages(plan: Plan, stack: ExitStack) -> list[ListeningSocket]:
    try:
        return _listen(plan, DEFAULT_PORT if plan.port is None else plan.port, stack)
    except PortInUse:
        if plan.demo and plan.port is None:
            return _listen(plan, 0, stack)
        raise


def _listen_for_proxy(plan: Plan, stack: ExitStack) -> list[ListeningSocket]:
    if plan.proxy_port is None:
        return []
    try:
        return [stack.enter_context(each) for each in bind([LOOPBACK], plan.proxy_port)]
    except PortInUse:
        raise PortInUse(plan.proxy_port, "--proxy-port") from None


def _listen_for_phones(plan: Plan, pages_port: int, stack: ExitStack) -> list[ListeningSocket]:
    """The next port if it is free, so that a phone's link outlives a restart."""
    try:
        return _listen(plan, pages_port + 1 if pages_port < _HIGHEST_PORT else 0, stack)
    except PortInUse:
        return _listen(plan, 0, stack)


def _certificate(folder: Path, address: str, stack: ExitStack) -> Path:
    from web.access.certificate import ensure_certificate

    file = folder / CERTIFICATE_FILE
    try:
        ensure_certificate(file, {address, LOOPBACK})
    except OSError:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / CERTIFICATE_FILE
        ensure_certificate(file, {address, LOOPBACK})
    return file


def _open_cameras(
    plan: Plan, closers: list[Callable[[], None]]
) -> tuple[list["LiveCamera"], dict[str, Phone], list["LiveCamera"]]:
    """All the cameras, the phones among them by id, and those that play a recording."""
    if not plan.cameras:
        return [], {}, []
    # Played by taps alone, a server never loads OpenCV or the nets.
    from dominoref.wiring import LiveCamera
    from vision.sources import PushedFrames, Rewindable, open_source

    cameras, recordings = [], []
    phones: dict[str, Phone] = {}
    for number, source in enumerate(plan.cameras, 1):
        if str(number) in plan.phones:
            source = PushedFrames(PHONE if len(plan.phones) == 1 else f"{PHONE} {len(phones) + 1}")
            phones[str(number)] = Phone(source.push)
        opened = open_source(source) if isinstance(source, str) else source
        cameras.append(LiveCamera(opened))
        if isinstance(opened, Rewindable) and not plan.demo:
            recordings.append(cameras[-1])
        closers.append(cameras[-1].close)
    return cameras, phones, recordings


def _open_displays(plan: Plan, club: Club, closers: list[Callable[[], None]]) -> None:
    for spec, (table_id, table) in zip(plan.displays, club.tables.items(), strict=False):
        display = open_display(spec, lambda status: plan.on_notice(status.sentence))
        closers.append(display.close)
        table.attach(display)
        club.wired.add(table_id)


def _close_together(closers: Sequence[Callable[[], None]]) -> None:
    """Each may take up to a second, and there may be a dozen."""
    with ThreadPoolExecutor(max(1, len(closers))) as pool:
        list(pool.map(lambda close: close(), closers))
