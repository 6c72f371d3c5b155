"""Pairing a large field, and a desk that follows 200 simulated tables through a real Mosquitto."""

from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.hall import TABLES, SimulatedHall
from benchmarks.web import serving
from tests.dominoref.mqtt.mosquitto import Mosquitto
from tests.referee.tournaments.playing import Evening
from tests.web.conftest import BROWSER_OPTIONS, chromium_program
from tests.web.desk import Secretary, eventually, pairs

ENTRANTS = 256
ROUNDS = 9
SECONDS = 40
"""All the results come within this time."""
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
        hall = stack.enter_context(closing(SimulatedHall(broker.url, folder / "hall")))
        process, api = stack.enter_context(
            serving("serve", "--data-dir", str(folder / "desk"), "--mqtt", broker.url, "--desk")
        )
        eventually(lambda: len(api.get("/hall").json()["tables"]) > TABLES)
        secretary = Secretary(SimpleNamespace(api=api), pairs(2 * TABLES))
        began = perf_counter()
        secretary.do("start-round", round=1, tables=hall.keys)
        eventually(lambda: len(hall.games) == TABLES)
        seating = perf_counter() - began

        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=chromium_program(), args=BROWSER_OPTIONS
        )
        page = browser.new_page(bypass_csp=True)
        page.goto(str(api.base_url.join(secretary.path)))
        page.wait_for_selector("button.match")
        page.evaluate(NOTE_RESULTS)
        memory = psutil.Process(process.pid).memory_info
        sent, scores, held = zip(*((*each, memory().rss) for each in hall.play(SECONDS)), strict=True)
        page.wait_for_function(f"shown.length >= {TABLES}")
        delays = [shown - end for shown, end in zip(page.evaluate("shown"), sent, strict=True)]
        taken = {match["game"]: [side["points"] for side in match["sides"]] for match in secretary.matches()}
        if taken != dict(scores):
            raise SystemExit("The desk's results are not those of the tables.")
    name = f"A desk with {TABLES} tables"
    return [
        Figure(f"{name}: from starting the round until all have their pairings", seating, "s"),
        Figure(f"{name}: a result sent until it is on the page, median", median(delays), "s", at_most=1),
        Figure(f"{name}: the same, slowest", max(delays), "s", at_most=1),
        Figure(f"{name}: peak memory", max(held) / 2**20, "MB", at_most=300),
    ]
