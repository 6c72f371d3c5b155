"""`dominoref serve`: run tables, with their cameras, displays and pages."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.cli.options import DataDirOption, PlayersOption, SettingsOption, chosen_players, chosen_variant
from dominoref.cli.serving import NoBrowserFlag, PortOption, run
from dominoref.mqtt.settings import PASSWORD_VARIABLE, Membership, broker_at, machine_name
from dominoref.settings import data_folder
from referee.values import InputError

if TYPE_CHECKING:
    from referee.live import Table
    from referee.rules import Game
    from web.club import Club

CameraOption = Annotated[
    list[str] | None,
    typer.Option(
        "--camera",
        metavar="SOURCE",
        help="A camera's number or name, a stream URL, a video, a folder of photos, or 'phone'. "
        "Repeat it for more tables.",
    ),
]
DisplayOption = Annotated[
    list[str] | None,
    typer.Option(
        "--display",
        metavar="PORT",
        help="A serial port, 'auto', wled:PORT or wled://HOST. Displays pair with the tables in order.",
    ),
]
TablesOption = Annotated[
    int,
    typer.Option("--tables", min=1, metavar="N", help="Run at least this many tables.", show_default=False),
]
LanFlag = Annotated[bool, typer.Option("--lan", help="Let other devices in, with tokens given as QR codes.")]
AddressOption = Annotated[
    str | None,
    typer.Option(
        "--address", metavar="IP", help="As --lan, but at only this one of the machine's IPv4 addresses."
    ),
]
ProxyPortOption = Annotated[
    int | None,
    typer.Option(
        "--proxy-port",
        min=0,
        max=65535,
        metavar="N",
        help="A port on 127.0.0.1 for a reverse proxy. Every request there needs a token.",
    ),
]
PublicUrlOption = Annotated[
    str | None,
    typer.Option(
        "--public-url",
        metavar="URL",
        help="With --proxy-port: the proxy's address, for the links and QR codes.",
    ),
]
RecordFlag = Annotated[
    bool, typer.Option("--record", help="Keep the video of every table that has a camera.")
]
MqttOption = Annotated[
    str | None,
    typer.Option(
        "--mqtt",
        metavar="mqtt[s]://[USER@]HOST[:PORT]",
        help=f"Publish the tables and their calls at this broker. Its password goes in ${PASSWORD_VARIABLE}.",
    ),
]
MqttCaOption = Annotated[
    Path | None,
    typer.Option("--mqtt-ca", metavar="FILE", help="The certificate that vouches for an mqtts:// broker."),
]
MachineOption = Annotated[
    str | None,
    typer.Option("--machine", metavar="NAME", help="With --mqtt: this machine's name in the topics."),
]
DeskFlag = Annotated[
    bool, typer.Option("--desk", help="With --mqtt: see every machine's tables, and run tournaments on them.")
]
TakePairingsFlag = Annotated[
    bool,
    typer.Option("--take-pairings", help="With --mqtt: let a desk start games at this machine's tables."),
]
StartOption = Annotated[
    str | None,
    typer.Option(
        "--variant",
        metavar="NAME|RULES.toml",
        help="Start this game at every table, unless the table is in the middle of that same game.",
    ),
]


def serve(
    cameras: CameraOption = None,
    displays: DisplayOption = None,
    port: PortOption = None,
    data_dir: DataDirOption = None,
    no_browser: NoBrowserFlag = False,
    lan: LanFlag = False,
    address: AddressOption = None,
    proxy_port: ProxyPortOption = None,
    public_url: PublicUrlOption = None,
    mqtt: MqttOption = None,
    mqtt_ca: MqttCaOption = None,
    machine: MachineOption = None,
    desk: DeskFlag = False,
    take_pairings: TakePairingsFlag = False,
    tables: TablesOption = 1,
    record: RecordFlag = False,
    variant: StartOption = None,
    players: PlayersOption = None,
    settings: SettingsOption = None,
) -> None:
    """Referee live tables, by camera or by taps, and serve their pages. Unfinished games resume."""
    from dominoref.hosting import Plan
    from referee.rules import Game

    if variant is None and (players or settings):
        raise InputError(
            f"{'--players' if players else '--option'} needs --variant to say which game to start."
        )
    if record and not cameras:
        raise InputError("--record needs a --camera to record.")
    for_a_broker = {
        "--mqtt-ca": mqtt_ca,
        "--machine": machine,
        "--desk": desk,
        "--take-pairings": take_pairings,
    }
    if mqtt is None and (flag := next((flag for flag, given in for_a_broker.items() if given), None)):
        raise InputError(f"{flag} needs --mqtt, which names the broker.")
    folder = data_folder(data_dir)
    game = None if variant is None else Game.new(chosen_variant(variant, settings), chosen_players(players))

    def start_games(club: "Club") -> None:
        for table in club.tables.values():
            if game and not _is_playing(table, game):
                table.start(game.variant, game.names)
            if record and club.camera_at(table):
                table.set_recording(True)

    plan = Plan(
        folder,
        port,
        cameras or (),
        displays or (),
        tables,
        lan,
        None if address is None else _ipv4(address),
        prepare=start_games,
        proxy_port=proxy_port,
        public_url=None if public_url is None else _origin(public_url, proxy_port),
        mqtt=None
        if mqtt is None
        else Membership(broker_at(mqtt, mqtt_ca), machine_name(machine, folder), take_pairings, desk),
    )
    run(plan, open_browser=not no_browser)


def _is_playing(table: "Table", game: "Game") -> bool:
    """So that the same command, run again after a crash, carries on with its game."""
    sheet = table.state.sheet
    if sheet is None or sheet.state != "playing":
        return False
    if sheet.start.event:
        return True  # A desk or a teacher started it.
    playing = sheet.now.game
    # The camera decides these two.
    as_named = replace(playing.variant, draws=game.variant.draws, direction=game.variant.direction)
    return (as_named, playing.names) == (game.variant, game.names)


def _origin(url: str, proxy_port: int | None) -> str:
    if proxy_port is None:
        raise InputError("--public-url needs --proxy-port, which is where the proxy passes requests on to.")
    if not re.fullmatch(r"https?://[^\s/?#@]+/?", url, re.IGNORECASE):
        raise InputError(
            f"--public-url '{url}' is not an address with no path, such as https://club.example."
        )
    return url.rstrip("/")


def _ipv4(address: str) -> str:
    from ipaddress import IPv4Address

    try:
        if not IPv4Address(address).is_unspecified:
            return address
    except ValueError:
        pass
    raise InputError(f"--address '{address}' is not one IPv4 address, such as 192.168.1.20.")


def register(app: typer.Typer) -> None:
    app.command()(serve)
