"""What only the static site does. TEENDO_SITE names the folder that packaging/build_site.py made.

With it set, test_page.py runs against the site too.
"""

import gzip
import json
import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import teendo
from known import DEAL
from static_host import Files, hosting
from teendo_cli.service.asks import ASKS, reply_to

SITE = Path(os.environ.get("TEENDO_SITE", ""))
REFERENCE = Path(__file__).parents[1] / "reference"
ENDLESS = {"deal": "Q963.Q963.Q963.Q963 KT74.KT74.KT74.KT74 AJ85.AJ85.AJ85.AJ85", "trump": "S", "selfish": True}
PHONE = (360, 640)
#: Gives the page `ask`, with a worker of its own, and `heard`, all that its workers have said.
CONNECT = """async () => {
    window.heard = [];
    window.Worker = class extends Worker {
        constructor(...how) { super(...how); this.addEventListener("message", ({ data }) => heard.push(data)); }
    };
    const main = document.querySelector("script").src;
    window.ask = (await import(new URL("service.js", main))).default();
}"""

pytestmark = pytest.mark.skipif("TEENDO_SITE" not in os.environ, reason="TEENDO_SITE does not name a built site")


@pytest.fixture
def engine(visit):
    page = visit(view="call")
    page.evaluate(CONNECT)
    return page


def asked(page, name, questions):
    each = "([name, bodies]) => Promise.all(bodies.map((body) => ask(name, body).catch((e) => ({ error: e.message }))))"
    return page.evaluate(each, [name, questions])


def sample(name, count):
    rows = [json.loads(line) for line in (REFERENCE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]
    return rows[:: len(rows) // count]


def wait_until_kept(page):
    page.evaluate("""() => new Promise((done) => {
        navigator.serviceWorker.controller ? done() : navigator.serviceWorker.oncontrollerchange = done;
    })""")


def test_the_download_is_small():
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in SITE.rglob("*") if file.is_file()) < 8_000_000


def test_the_reference_answers_within_a_phones_memory(engine):
    for name, count, key, more in [
        ("guaranteed", 200, "guaranteed", {}),
        ("sevens-high", 40, "guaranteed", {"options": {"sevens_high": True}}),
        ("cards", 60, "cards", {"cards": True}),
        ("selfish", 60, "tricks", {}),
        ("seven-eight", 20, "guaranteed", {}),
        ("discards", 10, "guarantee", {}),
        ("sixteen", 20, "guaranteed", {}),
    ]:
        rows = sample(name, count)
        answers = asked(engine, "solve", [row | more for row in rows])
        assert [answer.get(key, answer) for answer in answers] == [row[key] for row in rows], name
    assert 0 < engine.evaluate("Math.max(...heard.map(({ memory = 0 }) => memory))") < 200 << 20


def test_every_question_gets_the_native_answer(engine):
    seat = {"hand": "AKJ87.J9..QJ8", "trump": "C", "played": "AD", "seed": 1}
    questions = [
        ("advise", seat | {"samples": 500}),
        ("advise", {"hand": "AKQ72.K94.AT63.J852", "trump": "S", "seat": 2, "samples": 20, "seed": 1}),
        ("trump", {"cards": "AS KS 7S AH 9C", "samples": 300, "seed": 1}),
        ("bot", seat),
        ("referee", {"game": "7-8", "seed": 1, "action": "trump S"}),
        ("review", {"deal": "K7.AKT8.AT8.8", "seat": 0, "trump": "H", "played": "KS xS AS"}),
        ("simulate", {"deal": "? K7.AKT8.AT8.8 ?", "trump": "S", "where": "0: 4+ S", "samples": 50, "seed": 1}),
        ("discard", {"deal": "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J.", "trump": "C"}),
        ("deal", {"game": "9-5-2", "seed": 1, "where": "0: 6+ S"}),
        ("rules", {"game": "532"}),
        ("position", {"deal": DEAL, "trump": "S", "played": "AH"}),
        ("record", {"deal": DEAL, "trump": "S", "played": "AH"}),
        ("view", {"steps": ["hand AS KS 7S AH 9C"]}),
        ("tell", {"deal": f"9-5-2 on Sunday\n{DEAL}"}),
        ("table", {"game": "3-5-8", "seed": 1, "bot": "expert"}),
        ("lessons", {"deal": DEAL, "trump": "C", "played": "AH 9H 7H TH JH 8H", "blind": True}),
        ("claim", {"hand": "AKQJ.AK.AK.AK", "trump": "S", "seat": 0, "played": "AS 7S 8S"}),
        ("why", {"hand": "K7.AKT8.AT8.8", "trump": "H", "choice": "KS"}),
        *(("puzzle", {"game": game, "date": "2027-01-31"}) for game in teendo.GAMES),
        ("solve", {"deal": "AS AS / KS QS / JS TS"}),
    ]
    assert {name for name, _ in questions} == set(ASKS)
    for name, body in questions:
        native = reply_to(name, body, teendo.Limits(), for_page=True).body
        assert asked(engine, name, [body]) == [json.loads(json.dumps(native))], name


def test_a_search_makes_way_for_a_quick_question_and_stops_when_told(engine):
    story = """async ([endless, deal]) => {
        const stopper = new AbortController();
        let search;
        await new Promise((onProgress) => (search = ask("solve", endless, { signal: stopper.signal, onProgress })));
        const outcome = search.catch((error) => error.message);
        const { hands } = await ask("position", { deal });
        stopper.abort();
        const { guaranteed } = await ask("solve", { deal, trump: "S" });
        return [hands.length, await outcome, guaranteed, heard.filter(({ ready }) => ready).length];
    }"""
    assert engine.evaluate(story, [ENDLESS, DEAL]) == [3, "the search was stopped", [4, 5, 0], 1]


def test_cards_can_be_picked_while_the_engine_loads_and_after_it_fails_to(visit):
    arrives, fails = threading.Event(), [True]

    class Slow(Files):
        def do_GET(self):
            if self.path.endswith(".wasm") and arrives.wait(30) and fails:
                return self.send_error(503)
            super().do_GET()

    with hosting(SITE, Slow) as address:
        page = visit(PHONE, address=address, view="call")
        for card in ["AS", "KS", "7S", "AH", "9C"]:
            page.locator(f'.pack button[data-card="{card}"]').click()
        expect(page.get_by_role("progressbar", name="Loading the solver")).to_be_in_viewport()
        arrives.set()
        expect(page.get_by_role("alert").first).to_contain_text("did not load")
        fails.clear()
        page.get_by_role("button", name="Try again").first.click()
        expect(page.locator(".outcome .verdict")).to_contain_text("spades")
        expect(page.locator(".banner:visible")).to_have_count(0)


def test_it_works_offline_after_one_visit(visit):
    with hosting(SITE) as address:
        page = visit(PHONE, address=address, deal=DEAL, trump="C")
        wait_until_kept(page)
    page.reload()
    expect(page.locator(".best")).to_be_visible()
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Play 3-2-5").click()
    expect(page.get_by_role("button", name="Hint")).to_be_enabled()
    manifest = page.evaluate("fetch('manifest.json').then((response) => response.json())")
    sizes = "icons => Promise.all(icons.map(async ({ src }) => (await createImageBitmap(await (await fetch(src)).blob())).width))"  # noqa: E501
    assert page.evaluate(sizes, manifest["icons"]) == [192, 512]


def test_a_browser_offers_to_install_it(visit, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be asked")
    page = visit(view="call")
    wait_until_kept(page)
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [fault for fault in faults if fault["errorId"] != "in-incognito"] == []


def test_a_new_version_is_offered_and_keeps_the_hand(visit, tmp_path):
    site = Path(shutil.copytree(SITE, tmp_path / "site"))
    with hosting(site) as address:
        page = visit(PHONE, address=address, deal=DEAL, trump="C")
        page.locator('.seat button[data-card="AH"]').click()
        wait_until_kept(page)
        [old] = site.glob("static-*")
        old.rename(site / "static-new")
        for file in site / "index.html", site / "offline.js":
            file.write_text(re.sub('VERSION = "', 'VERSION = "new', file.read_text().replace(old.name, "static-new")))
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.get_by_role("button", name="Use it").click()
        expect(page.locator('script[src^="static-new"]')).to_be_attached()
        expect(page.locator(".trick [data-card]")).to_have_attribute("data-card", "AH")
        expect(page.locator(".best")).to_be_visible()
        assert len(page.evaluate("caches.keys()")) == 1
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".trick [data-card]")).to_have_count(0)
