"""A real Mosquitto on a free loopback port, and a client that keeps all that it hears."""

import json
import os
import shutil
import socket
import subprocess
import threading

from paho.mqtt.client import Client, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion

from tests.web.desk import eventually
from tests.web.served import PATIENCE_SECONDS


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert found, f"The tests need {name}: sudo apt-get install mosquitto mosquitto-clients"
    return found


class Mosquitto:
    """It keeps nothing on disk, so a restart loses every retained message."""

    def __init__(self, folder, settings="allow_anonymous true"):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._configuration = folder / "mosquitto.conf"
        # As root it would turn into a user who cannot read this folder.
        self._configuration.write_text(f"user root\nlistener {self.port} 127.0.0.1\n{settings}\n")
        self.start()

    def start(self):
        self._process = subprocess.Popen(
            [program("mosquitto"), "-c", self._configuration], stderr=subprocess.DEVNULL
        )
        eventually(self._is_listening)

    def _is_listening(self):
        assert self._process.poll() is None, "Mosquitto did not start."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()


class Listener:
    def __init__(self, broker, topics="dominoref/#"):
        self._heard, subscribed = [], threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda *_: client.subscribe(topics)
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda client, _, message: self._heard.append(message)
        client.connect("127.0.0.1", broker.port)
        client.loop_start()
        assert subscribed.wait(PATIENCE_SECONDS)

    def payloads(self, topics="#"):
        return [each.payload for each in list(self._heard) if topic_matches_sub(topics, each.topic)]

    def heard(self, topics):
        return [json.loads(payload) for payload in self.payloads(topics) if payload]

    def publish(self, topic, message, retain=False):
        payload = message if isinstance(message, bytes) else json.dumps(message)
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(PATIENCE_SECONDS)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
