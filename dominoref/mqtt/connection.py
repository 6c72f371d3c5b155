"""One connection to the broker, which mends itself and lets through only well-formed messages."""

import logging
import ssl
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from pydantic import BaseModel, ValidationError

from dominoref.mqtt.messages import names_in
from dominoref.mqtt.settings import Broker
from referee.rules.notation import one_line
from referee.values import InputError

MAX_MESSAGE_BYTES = 64 * 1024
MAX_PACKET_BYTES = 32 * 1024 * 1024
"""The broker is asked to send nothing larger, since a packet is read whole before it can be judged."""
KEEP_ALIVE_SECONDS = 10
LONGEST_RETRY_SECONDS = 2
FIRST_CONNECTION_SECONDS = 1.0
GOODBYE_SECONDS = 0.5
WARNINGS_PER_MINUTE = 20

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Route:
    template: str
    filter: str
    model: type[BaseModel]
    hear: Callable[..., None]
    max_bytes: int


class Connection:
    """Nothing is queued while it is down. Whoever publishes says everything again in `on_connect`."""

    def __init__(self, broker: Broker, on_notice: Callable[[str], None]) -> None:
        self.on_connect: list[Callable[[], None]] = []
        self.on_disconnect: list[Callable[[], None]] = []
        self.is_up = False
        self._broker, self._on_notice = broker, on_notice
        self._routes: list[_Route] = []
        self._answered = threading.Event()
        self._last_notice = ""
        self._minute, self._warned = 0.0, set[str]()
        self._closed = False
        self._client = client = Client(
            CallbackAPIVersion.VERSION2, f"dominoref-{token_hex(6)}", protocol=MQTTv5
        )
        client.on_connect, client.on_connect_fail = self._connected, self._unreachable
        client.on_disconnect, client.on_message = self._disconnected, self._received
        client.reconnect_delay_set(1, LONGEST_RETRY_SECONDS)
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        if broker.tls:
            try:
                client.tls_set_context(ssl.create_default_context(cafile=broker.authority))
            except OSError as error:
                raise InputError(
                    f"--mqtt-ca {broker.authority} is no certificate: {error.strerror}."
                ) from None

    def listen(
        self,
        template: str,
        model: type[BaseModel],
        hear: Callable[..., None],
        machine: str = "+",
        max_bytes: int = MAX_MESSAGE_BYTES,
    ) -> None:
        """`hear` gets the message, or None for one that was cleared, and the topic's names as keywords."""
        topic_filter = template.format(machine=machine, table="+", game="+")
        self._routes.append(_Route(template, topic_filter, model, hear, max_bytes))

    def open(self, last_topic: str, last_words: BaseModel) -> None:
        """The broker says the last words if this machine falls silent, and `close` does otherwise."""
        self._last_words = last_topic, last_words.model_dump_json()
        self._client.will_set(*self._last_words, qos=1, retain=True)
        properties = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        properties.MaximumPacketSize = MAX_PACKET_BYTES
        broker = self._broker
        self._client.connect_async(
            broker.host, broker.port, KEEP_ALIVE_SECONDS, clean_start=True, properties=properties
        )
        self._client.loop_start()
        self._answered.wait(FIRST_CONNECTION_SECONDS)

    def close(self) -> None:
        self._closed = True
        if self.is_up:
            self.is_up = False
            with suppress(RuntimeError, ValueError):
                self._client.publish(*self._last_words, qos=1, retain=True).wait_for_publish(GOODBYE_SECONDS)
        self._client.disconnect()
        # It may be in the middle of a slow attempt to connect, which is not worth waiting for.
        threading.Thread(target=self._client.loop_stop, daemon=True).start()

    def publish(self, topic: str, message: BaseModel | None, *, retain: bool = False, qos: int = 0) -> bool:
        """Whether it was sent. None clears a retained message."""
        payload = message.model_dump_json() if message else b""
        return self.is_up and not self._client.publish(topic, payload, qos, retain).rc

    def warn(self, sentence: str) -> None:
        """A flood of bad messages must not fill the log."""
        if (minute := time.monotonic() // 60) != self._minute:
            self._minute, self._warned = minute, set()
        if sentence not in self._warned and len(self._warned) < WARNINGS_PER_MINUTE:
            self._warned.add(sentence)
            self._on_notice(sentence)

    def _notice(self, sentence: str) -> None:
        if sentence != self._last_notice and not self._closed:
            self._on_notice(sentence)
        self._last_notice = sentence
        self._answered.set()

    def _connected(self, client: Client, _: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        if reason.is_failure:
            return self._notice(f"The broker at {self._broker} refuses this machine: {str(reason).lower()}.")
        if self._routes:
            client.subscribe([(topic, 1) for topic in dict.fromkeys(route.filter for route in self._routes)])
        self.is_up = not self._closed
        for listener in self.on_connect:
            listener()
        return self._notice(f"Connected to the broker at {self._broker}.")

    def _unreachable(self, client: Client, _: Any) -> None:
        error = sys.exception()  # paho calls this while it handles the error, and does not pass it on.
        cause = getattr(error, "verify_message", None) or getattr(error, "strerror", None) or "no answer"
        self._notice(f"The broker at {self._broker} cannot be reached ({cause.lower()}). Trying again.")

    def _disconnected(self, client: Client, _: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        if self.is_up:
            self.is_up = False
            self._notice(
                f"The broker at {self._broker} is gone. Play goes on, and results follow when it is back."
            )
        elif not self._last_notice:
            self._notice(f"{self._broker} hung up. Is it an MQTT 5 broker, and is it mqtt:// or mqtts://?")
        for listener in self.on_disconnect:
            listener()

    def _received(self, client: Client, _: Any, message: MQTTMessage) -> None:
        topic = message.topic
        try:
            routes = [(route, names) for route in self._routes if (names := names_in(topic, route.template))]
            if not routes:
                raise InputError("its topic names no machine, table or game.")
            for route, names in routes:
                if topic_matches_sub(route.filter, topic) and not self._closed:
                    route.hear(_checked(message.payload, route), **names)
        except InputError as error:
            self.warn(f"A message on {one_line(topic)[:150]} was dropped: {error}")
        except Exception:
            log.exception("A message from the broker could not be handled.")


def _checked(payload: bytes | bytearray, route: _Route) -> BaseModel | None:
    if len(payload) > route.max_bytes:
        raise InputError(f"it has {len(payload):,} bytes, and the limit is {route.max_bytes:,}.")
    try:
        return route.model.model_validate_json(payload) if payload else None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:60]
        raise InputError(f"{one_line(where) or 'it is malformed'}: {first['msg'][:100]}.") from None
