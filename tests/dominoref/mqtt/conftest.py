from contextlib import ExitStack, closing

import pytest

from dominoref.mqtt.settings import Membership, broker_at
from tests.dominoref.mqtt.mosquitto import Listener, Mosquitto
from tests.web.served import Served


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def broker(tmp_path, stack):
    started = Mosquitto(tmp_path)
    stack.callback(started.kill)
    return started


@pytest.fixture
def listen(broker, stack):
    return lambda: stack.enter_context(closing(Listener(broker)))


@pytest.fixture
def join(broker, stack, tmp_path):
    """Start a server at the broker. What it tells its owner is in `notices`."""

    def start(name, tables=1, **roles):
        notices, membership = [], Membership(broker_at(broker.url), name, **roles)
        server = Served(tmp_path / name, tables=tables, mqtt=membership, on_notice=notices.append)
        server.notices = notices
        stack.callback(server.stop)
        return server

    return start
