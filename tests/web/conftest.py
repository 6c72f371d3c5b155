import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.web.served import REMOTE, Served

BROWSER_VARIABLE = "DOMINOREF_CHROMIUM"
# The shell comes first: it opens a page for a quarter of the whole browser's work.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER_OPTIONS = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--no-proxy-server",
]
PATIENCE_MS = 20_000


@pytest.fixture
def start_server(tmp_path):
    """Start a server, with any of `Plan`'s fields. All of one test's servers share a data folder."""
    with ExitStack() as stack:

        def start(folder=tmp_path / "data", **plan):
            served = Served(folder, **plan)
            stack.callback(served.stop)
            return served

        yield start


@pytest.fixture
def server(start_server):
    """A server with one table, "1", and no camera."""
    return start_server()


def chromium_program():
    """With None, Playwright looks for a Chromium of its own."""
    return os.environ.get(BROWSER_VARIABLE) or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=chromium_program(), args=BROWSER_OPTIONS)
        except Error as error:
            cause = error.message.splitlines()[0]
            advice = (
                f"Install Chromium (`sudo apt install chromium`) or set {BROWSER_VARIABLE} to it: {cause}"
            )
            raise pytest.fail.Exception(advice, pytrace=False) from None
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Open a URL as a new device would. `remote=True` makes it need a token; the rest go to `new_context`.

    The test fails if a page throws, breaks the content policy, or asks for anything from elsewhere.
    """
    contexts, faults = [], []

    def open_(url, remote=False, **options):
        context = browser.new_context(
            **{"locale": "en-GB"} | options, extra_http_headers=REMOTE if remote else {}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)

        def check_request(request):
            asked = urlsplit(request.url)
            if asked.scheme not in ("data", "blob") and asked.netloc != urlsplit(url).netloc:
                faults.append(f"asked for {request.url}")

        context.on("request", check_request)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack or thrown.error.message))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults
