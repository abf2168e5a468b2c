"""A real `teendo serve` on a free port, and a headless browser to visit it: Chromium, or TEENDO_BROWSER=firefox.

With TEENDO_SITE=FOLDER the browser visits that static site instead.
"""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urljoin

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from command_line import started
from static_host import OFFLINE, hosting

BROWSER = os.environ.get("TEENDO_BROWSER", "chromium")
PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr", "firefox"),
}


@pytest.fixture(scope="session")
def serve():
    @contextmanager
    def serving(*flags):
        with started("serve", "--port", "0", "--threads", "1", "--table-mb", "32", *flags) as process:
            [address] = [word for word in process.stdout.readline().split() if word.startswith("http")]
            with httpx.Client(base_url=address, timeout=30, trust_env=False) as client:
                yield process, client

    return serving


@pytest.fixture(scope="session")
def client(serve):
    with serve() as (process, client):
        yield client
        process.terminate()
        assert process.stderr.read() == "", "the server logged a fault"


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    names = PROGRAMS[BROWSER]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        without = pytest.fail if os.environ.get("TEENDO_REQUIRE_BROWSER") == "1" else pytest.skip
        without(f"there is no {BROWSER} on PATH: on Debian, apt install {names[0]}")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if BROWSER == "firefox":  # This channel drives a stock Firefox, over WebDriver BiDi.
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=program, downloads_path=downloads)
        else:
            yield playwright.chromium.launch(executable_path=program, args=OFFLINE, downloads_path=downloads)


@pytest.fixture(scope="session")
def board(request):
    """The page's address."""
    if "TEENDO_SITE" in os.environ:
        with hosting(Path(os.environ["TEENDO_SITE"])) as address:
            yield address
    else:
        yield str(request.getfixturevalue("client").base_url)


@pytest.fixture
def visit(browser, board):
    """Open the page at a position. A script's error, a breach of the policy or a foreign request fails the test."""
    faults, pages = [], []

    def visit(size=(1280, 800), *, address=board, **position):
        width, height = size
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=width < 700)
        pages.append(page)
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Failed to load resource" in line.text or faults.append(line.text))
        own = address, f"blob:{urljoin(address, '/')}"
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(f"{address}#{urlencode(position, doseq=True)}")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
