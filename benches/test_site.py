"""The static site in Chromium, beside the native service. Build it first, and name it:

TEENDO_SITE=dist/site pytest benches/test_site.py
"""

import os
import shutil
import time
from pathlib import Path
from statistics import median

import pytest

import teendo
from against_commit import listed, sixteen_tricks
from static_host import OFFLINE, hosting
from teendo_cli.service.asks import find_ask

SITE = os.environ.get("TEENDO_SITE")
DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
CONNECT = "async () => { window.ask = (await import(new URL('service.js', document.scripts[0].src))).default() }"
TIMED = "async ([name, body]) => { const t = performance.now(); await ask(name, body); return performance.now() - t }"
pytestmark = pytest.mark.skipif(not SITE, reason="set TEENDO_SITE to a built site")


@pytest.fixture(scope="module")
def open_page():
    playwright = pytest.importorskip("playwright.sync_api")
    with hosting(Path(SITE)) as address, playwright.sync_playwright() as browsers:
        browser = browsers.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)

        def opened(link):
            page = browser.new_page(viewport={"width": 360, "height": 640})
            page.goto(f"{address}#{link}")
            return page

        yield opened


def seconds_until(page, selector):
    page.locator(selector).first.wait_for()
    return page.evaluate("performance.now()") / 1e3


def long_question(number):
    deal, trump = sixteen_tricks(2026, number)
    return {"deal": deal, "trump": trump}


def test_the_first_visit(open_page, capsys):
    times = {"cards to tap": [], "the first answer": []}
    for _ in range(5):
        for name, link, selector in zip(times, ["view=call", f"deal={DEAL}&trump=C"], [".pack", ".best"], strict=True):
            with open_page(link) as page:
                times[name].append(seconds_until(page, selector))
    with capsys.disabled():
        print("", *(f"{name}: {median(seconds):.2f} s" for name, seconds in times.items()), sep="\n")


def test_searches_beside_the_native_ones(open_page, capsys):
    hands = [str(teendo.random_deal("3-5-8", 2026, number).hands[0]) for number in range(6)]
    work = {
        "sixteen tricks": ("solve", list(map(long_question, range(80)))),
        "selfish": (
            "solve",
            [{"deal": str(teendo.random_deal(seed=n)), "trump": "S", "selfish": True} for n in range(40)],
        ),
        "advice on a sixteen-card lead": ("advise", [{"hand": hand, "trump": "S", "seed": 1} for hand in hands]),
    }
    with open_page("view=call") as page, capsys.disabled():
        page.evaluate(CONNECT)
        for title, (name, questions) in work.items():
            site = native = 0.0
            for number, question in enumerate(questions):
                start = time.perf_counter()
                find_ask(name).read(question).reply(teendo.Limits(threads=1, table_mb=64))
                seconds = time.perf_counter() - start, page.evaluate(TIMED, [name, question]) / 1e3
                if number:  # The first pays for loading.
                    native, site = native + seconds[0], site + seconds[1]
            print(f"\n{title}: {site / (len(questions) - 1) * 1e3:.0f} ms, {site / native:.2f} times native")


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads Linux's peak memory")
def test_memory_with_the_slowest_deals(open_page, capsys):
    for deal, trump in listed("regular_deals.txt")[:3]:
        with open_page(f"deal={deal}&trump={trump}") as page:
            page.locator(".best").first.wait_for(timeout=120_000)
            processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
            texts = [Path(f"/proc/{one['id']}/status").read_text() for one in processes if one["type"] == "renderer"]
            rows = [dict(line.split(":", 1) for line in text.splitlines()) for text in texts]
            own, peak = (max(int(row[name].split()[0]) for row in rows) >> 10 for name in ("RssAnon", "VmHWM"))
        with capsys.disabled():
            print(f"\nthe tab's own memory {own} MB; its peak with the browser's code {peak} MB")
