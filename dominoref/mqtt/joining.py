"""Put this machine's side and, for a desk, the desk's on one connection."""

from collections.abc import Callable

from dominoref.mqtt.connection import Connection
from dominoref.mqtt.machine import Machine
from dominoref.mqtt.other_machines import MachinesAtBroker
from dominoref.mqtt.settings import Membership
from web.site import Site


def join(membership: Membership, site: Site, on_notice: Callable[[str], None]) -> Callable[[], None]:
    """Returns how to leave."""
    connection = Connection(membership.broker, on_notice)
    machine = Machine(connection, site.club, membership)
    if membership.is_desk:
        with site.desk.changing():
            site.desk.others = MachinesAtBroker(connection, site.desk, membership.machine)
    on_notice(f"This machine publishes under dominoref/{membership.machine}/.")
    connection.open(*machine.last_words)

    def leave() -> None:
        machine.close()
        connection.close()

    return leave
