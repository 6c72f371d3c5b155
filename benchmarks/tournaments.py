"""Pairing a large field, and a desk that follows 200 simulated tables through a real Mosquitto."""

import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.web import serving
from dominoref.mqtt.settings import Membership, broker_at
from referee.live import Table
from referee.live.view import Phase
from tests.dominoref.mqtt.mosquitto import Mosquitto
from tests.referee.live.tapping import next_tap
from tests.referee.tournaments.playing import Evening
from tests.web.conftest import BROWSER_OPTIONS, chromium_program
from tests.web.desk import Secretary, eventually, pairs
from tests.web.served import Served

ENTRANTS = 256
ROUNDS = 9
MACHINES = 10
TABLES = 200
TARGET = 10
SECONDS_A_MOVE = 2
"""At each table. People take several times as long."""
# The moment at which each result has been painted: a timer that is set in a frame runs after that frame.
NOTE_RESULTS = """() => {
  window.shown = [];
  let counted = 0;
  new MutationObserver(() => {
    const fresh = document.querySelectorAll(".has-won").length - counted;
    counted += fresh;
    const note = () => shown.push(...Array(fresh).fill(Date.now() / 1000));
    if (fresh > 0) requestAnimationFrame(() => setTimeout(note));
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
}"""


def measure() -> list[Figure]:
    return [*pairings(), *desk()]


def pairings() -> list[Figure]:
    figures = []
    for format, entering, entrants in (
        ("swiss", "pairs", ENTRANTS),
        ("swiss", "pairs", ENTRANTS - 1),
        ("swiss", "rotating", ENTRANTS),
        ("round-robin", "pairs", ENTRANTS),
        ("round-robin", "rotating", ENTRANTS),
        ("knockout", "pairs", ENTRANTS),
    ):
        evening, times = Evening(format, entrants, entering, rounds=ROUNDS), []
        while evening.goes_on:
            began = perf_counter()
            evening.play_a_round()
            times.append(perf_counter() - began)
        name = f"Pairing {entrants} entrants, {format}, {entering}: the slowest of {len(times)} rounds"
        figures.append(Figure(name, max(times), "s", at_most=2))
    return figures


def desk() -> list[Figure]:
    """The desk is a `dominoref serve` of its own, with its page open in Chromium."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        broker = Mosquitto(folder)
        stack.callback(broker.kill)
        tables = [table for number in range(MACHINES) for table in _machine(stack, folder, broker, number)]
        process, api = stack.enter_context(
            serving("serve", "--data-dir", str(folder / "desk"), "--mqtt", broker.url, "--desk")
        )

        def theirs() -> list[str]:
            hall = api.get("/hall").json()["tables"]
            return [each["key"] for each in hall if each["machine"] and each["availability"] == "free"]

        eventually(lambda: len(theirs()) == TABLES)
        secretary = Secretary(SimpleNamespace(api=api), pairs(2 * TABLES), options={"target": TARGET})
        began = perf_counter()
        secretary.do("start-round", round=1, tables=theirs())
        eventually(lambda: all(table.game_id for table in tables))
        seating = perf_counter() - began

        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=chromium_program(), args=BROWSER_OPTIONS
        )
        page = browser.new_page(bypass_csp=True)
        page.goto(str(api.base_url.join(secretary.path)))
        page.wait_for_selector("button.match")
        page.evaluate(NOTE_RESULTS)
        ended, most_bytes = _play_out(tables, psutil.Process(process.pid))
        page.wait_for_function(f"shown.length >= {TABLES}")
        delays = [shown - end for shown, end in zip(page.evaluate("shown"), ended, strict=True)]
        taken = {match["game"]: [side["points"] for side in match["sides"]] for match in secretary.matches()}
        if taken != {table.game_id: list(table.state.now.scores[:2]) for table in tables}:
            raise SystemExit("The desk's results are not those of the tables.")
    name = f"A desk with {TABLES} tables"
    return [
        Figure(f"{name}: from starting the round until all are seated", seating, "s"),
        Figure(f"{name}: a last move to its result on the page, median", median(delays), "s", at_most=1),
        Figure(f"{name}: the same, slowest", max(delays), "s", at_most=1),
        Figure(f"{name}: peak memory", most_bytes / 2**20, "MB", at_most=300),
    ]


def _machine(stack: ExitStack, folder: Path, broker: Mosquitto, number: int) -> list[Table]:
    membership = Membership(broker_at(broker.url), f"machine-{number}", takes_pairings=True)
    served = Served(folder / membership.machine, tables=TABLES // MACHINES, mqtt=membership)
    stack.callback(served.stop)
    return list(served.club.tables.values())


def _play_out(tables: list[Table], desk: psutil.Process) -> tuple[list[float], int]:
    """Whole games, by taps. Gives when each one's last move was made, and the most that the desk held."""
    random, ended, most_bytes = Random(1), [], 0
    now = time.time()
    due = deque((now + SECONDS_A_MOVE * place / len(tables), table) for place, table in enumerate(tables))
    while due:
        when, table = due.popleft()
        time.sleep(max(when - time.time(), 0))
        tap = next_tap(table, random)
        tapped = time.time()
        table.apply(tap)
        if table.view().game.phase is Phase.GAME_OVER:
            ended.append(tapped)
        else:
            due.append((when + SECONDS_A_MOVE, table))
        most_bytes = max(most_bytes, desk.memory_info().rss)
    return ended, most_bytes
