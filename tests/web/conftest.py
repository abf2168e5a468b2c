"""A real `teendo serve` on a free port, and headless Chromium to visit it."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from command_line import started

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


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
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        without = pytest.fail if os.environ.get("TEENDO_REQUIRE_BROWSER") == "1" else pytest.skip
        without("there is no Chromium on PATH: on Debian, apt install chromium")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def visit(browser, client):
    """Open the page at a position. A script's error, a breach of the policy or a foreign request fails the test."""
    faults, pages, address = [], [], str(client.base_url)

    def visit(width=1280, **position):
        page = browser.new_page(
            viewport={"width": width, "height": 800}, has_touch=width < 700, reduced_motion="reduce"
        )
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Failed to load resource" in line.text or faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(f"{address}#{urlencode(position, doseq=True)}")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
