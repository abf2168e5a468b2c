"""What only a browser can show: the address, storage, files, the focus, the layout and accessibility.

What the board does with each tap is tested without one, in model/.
"""

import os
import re
import signal
import time
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import teendo
from known import DEAL

BROWSER = os.environ.get("TEENDO_BROWSER", "chromium")
NAMES = ["Asha", "Bala", "Chitra"]
PLAYED = "AH 9H 7H TH JH 8H"
SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
SIXTEEN = "AS KS QS 7S 2S KH 9H 4H AD TD 6D 3D JC 8C 5C 2C"
PHONE, SMALL_PHONE, LAPTOP = (360, 640), (320, 640), (1280, 800)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap(page, cards, within=".seat"):
    for card in cards.split():
        page.locator(f'{within} button[data-card="{card}"]').click()


def touch(target, **where):
    """Playwright's touch makes no click in Firefox."""
    (target.tap if BROWSER == "chromium" else target.click)(**where)


def go(page, **position):
    page.evaluate("link => { location.hash = link }", urlencode(position, doseq=True))


def address(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).fragment)


def expect_marks(page, marks):
    expect(page.locator(".seat button.card")).to_have_count(len(marks))
    for card, mark in marks.items():
        expect(page.locator(f'.seat [data-card="{card}"] .mark')).to_have_text(mark)


def expect_trick(page, count):
    expect(page.locator(".trick [data-card]")).to_have_count(count)


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def expect_in_plain_view(page, selector, count):
    """Each is wholly on the screen, and nothing but a card of its own fan lies over its top or its foot."""
    expect(page.locator(selector)).to_have_count(count)
    hidden = """elements => elements.filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const isClear = (y) => element.contains(document.elementFromPoint(left + 12, y));
        return left < 0 || right > innerWidth || bottom > innerHeight || !isClear(top + 6) || !isClear(bottom - 6);
    }).map((element) => element.outerHTML)"""
    assert page.locator(selector).evaluate_all(hidden) == []


def hold_back(page, ask, having=""):
    """Keep these questions, if they have this text, from the server or the worker until `release()` is called."""
    hold = """([ask, having]) => {
        const [send, post, revoke, held] = [fetch, Worker.prototype.postMessage, URL.revokeObjectURL, []];
        const later = (go) => new Promise((resolve) => held.push(() => resolve(go())));
        const passOn = (name, body, go) => (name === ask && body.includes(having) ? later(go) : go());
        window.release = () => held.splice(0).forEach((go) => go());
        window.fetch = (address, how) => passOn(address.replace("api/", ""), how.body, () => send(address, how));
        Worker.prototype.postMessage = function (job) { passOn(job.ask, job.body, () => post.call(this, job)) };
        URL.revokeObjectURL = (ticket) => (revoke(ticket), release());  // A search is stopped.
    }"""
    page.evaluate(hold, [ask, having])


def test_type_a_deal_and_play_it_with_undo_reload_and_back(visit):
    page = visit()
    press(page, "Analyse")
    press(page, "Paste or load")
    page.get_by_label("The hand").fill(DEAL)
    page.get_by_text("Names and house rules").click()
    page.get_by_role("textbox", name="Dealer").press_sequentially("Ctra")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "h", "i"):
        page.keyboard.press(key)
    page.get_by_role("switch", name="Ten trick bonus").click()
    expect(page.locator("summary small")).to_have_text("Ten trick bonus")
    page.reload()
    press(page, "Lay it out")
    expect(page.locator('[data-trump="C"] .mark')).to_have_text(["=", "=", "−2"])
    page.locator('[data-trump="C"]').click()
    tap(page, "AH 9H 7H TH JH")
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    expect(page.locator(".news")).to_have_text("Trick 2: Chitra to play")
    expect(page.locator(".title small")).to_have_text("ten trick bonus")

    page.keyboard.press("Control+z")
    expect_trick(page, 1)
    page.reload()
    press(page, "Redo")
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    press(page, "Best card")
    expect(page.locator(".trick .winner")).to_have_attribute("data-card", "QH")
    press(page, "My cards")
    page.evaluate("history.back()")
    expect_trick(page, 3)
    press(page, "Previous card")
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    expect_marks(visit(**address(page)), {"QH": "−1", "8H": "−2"})


def test_the_keyboard_plays_a_hand_and_never_loses_the_focus(visit):
    page = visit(deal="QS 9S AH / AS 9H JC / TS 7H AD")
    page.get_by_role("button", name="clubs").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator('[data-card="QS"]')).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".trick [data-card]")).to_have_attribute("data-card", "9S")
    page.keyboard.press("Control+z")
    for left in range(9, 0, -1):
        expect(page.locator(".seat .card")).to_have_count(left)
        expect(page.locator(".best")).to_be_visible()
        page.keyboard.press("b")
    expect(page.get_by_role("button", name="Review this hand")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".seat .card")).to_have_count(1)

    go(page, deal=SAND)
    row = page.locator('[data-trump="C"] button')
    row.press("Enter")
    expect(page.locator(".best")).to_be_visible()
    expect(row).to_be_focused()


def test_late_sentences_move_nothing_and_try_again_takes_the_focus_to_the_cards(visit):
    page = visit(PHONE)
    expect(page.locator(".games")).to_be_visible()
    hold_back(page, "lessons")
    go(page, view="review", deal=DEAL, trump="C", played=PLAYED)
    mark = page.locator(".chart .slip")
    mark.focus()
    expect(page.get_by_role("progressbar")).to_be_attached()
    place = mark.bounding_box()
    page.evaluate("release()")
    expect(page.locator(".why").first).to_be_visible()
    expect(mark).to_be_focused()
    assert mark.bounding_box() == place
    page.get_by_role("button", name="See all the cards").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator('.seat [data-card="QH"]')).to_be_focused()


def test_a_record_is_loaded_from_a_file_and_saved_to_one(visit, tmp_path, downloads):
    record = tmp_path / "sunday.txt"
    page = visit(by="record")
    for encoding in ("utf-16", "cp1252"):
        record.write_text(f"players: Zoë, {encoding}, C\ndeal: {DEAL}\ntrump: C\nplayed: {PLAYED}", encoding=encoding)
        page.get_by_role("button", name="Deal", exact=True).press("Enter")
        page.get_by_label("Or a file").set_input_files(record)
        expect(page.locator(".chart b")).to_have_text(["Zoë", encoding, "C"])
    press(page, "Save as a record")
    for _ in range(200):  # Firefox does not tell Playwright of this download.
        if saved := [file for file in downloads.iterdir() if file.suffix in ("", ".txt") and file.stat().st_size]:
            break
        page.wait_for_timeout(100)
    assert [teendo.read_record(file) for file in saved] == [teendo.read_record(record)]


def double_tap(page, selector, *, until):
    """Touch twice in one place. The second comes when the page has moved on, and bears the time of a double tap."""
    if BROWSER != "chromium":
        pytest.skip("only Chromium takes a touch with its time")
    target, touches = page.locator(selector), page.context.new_cdp_session(page)
    expect(target).to_be_enabled()
    page.evaluate("window.taps = 0, addEventListener('click', window.count ??= () => taps++, true)")
    box, start = target.bounding_box(), time.time()
    for delay in (0, 0.2):
        point = {"x": box["x"] + 12, "y": box["y"] + box["height"] / 2}
        for kind, points, lasting in ("touchStart", [point], 0), ("touchEnd", [], 0.03):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + delay + lasting}
            touches.send("Input.dispatchTouchEvent", touch)
        expect(page.locator(until).first).to_be_attached()
    while page.evaluate("taps") < 2:
        assert time.time() < start + 20, "the second touch made no click"


def test_a_double_tap_does_one_thing(visit):
    page = visit(PHONE, deal="9S 8H 9H 8D / 8S TH JH 9D / AS KS QS JS", trump="C", played="9S 8S")
    double_tap(page, 'button[data-card="KS"]', until=".trick .winner")
    assert address(page)["played"] == ["9S 8S KS"]

    for position, control, until in [
        ({"deal": SAND, "trump": "C", "choosing": "discard", "choice": "9S 8C"}, "Discard these", ".best"),
        ({"deal": DEAL}, "call H", ".best"),
    ]:
        go(page, **position)
        double_tap(page, f'[data-key="{control}"]', until=until)
        assert "played" not in address(page)

    go(page, view="mine", seat=1, steps="hand AS KS JS 8S 7S JH 9H QC JC 8C.trump C.TD.8C.9D")
    double_tap(page, '[data-key="Best choice"]', until=".pack")
    assert address(page)["steps"][0].count(".") == 5
    double_tap(page, '[data-key="Take back"]', until=".felt")
    assert address(page)["steps"] == ["hand AS KS JS 8S 7S JH 9H QC JC 8C.trump C.TD.8C"]


def test_quotas_that_are_typed_on_a_phone_count_without_enter(visit):
    page = visit(PHONE, view="deal")
    touch(page.get_by_text("Names and house rules"))
    quotas = page.get_by_role("textbox", name="Quotas")
    quotas.fill("")
    quotas.press_sequentially("4,4,2")
    touch(page.get_by_role("button", name="Deal at random"))
    expect(page.locator(".plate .won")).to_have_text(["won 0, quota 4", "won 0, quota 2", "won 0, quota 4"])


def test_back_loses_nothing_and_a_second_tab_keeps_up(visit):
    page = visit(PHONE, view="deal")
    tap(page, "AS KS QS", ".pack")
    press(page, "My cards")
    tap(page, "AC KC TC 9C AH", ".pack")
    press(page, "spades")
    tap(page, "QS 9S KH TH TD", ".pack")
    tap(page, "AH")
    expect_trick(page, 1)
    page.evaluate("history.back()")
    expect(page.locator(".places small").first).to_have_text("3 of 10")
    page.evaluate("history.forward()")
    expect_trick(page, 1)

    with page.context.expect_page() as opened:
        page.evaluate("open(location.pathname, '', 'noopener')")
    tap(opened.value, "9H", ".pack")
    expect_trick(page, 2)
    press(page, "My hands")
    expect(page.locator(".hands li")).to_have_count(2)


def test_a_match_is_played_by_touch_and_outlasts_a_reload(visit):
    page = visit(SMALL_PHONE, view="match", pick="3-5-8", seed=3)
    touch(page.get_by_role("button", name="Play 3-5-8"))
    expect(page.locator(".own button.card")).to_have_count(16)
    expect_in_plain_view(page, ".own .card, .trick", 17)
    touch(page.locator('.own [data-card="AS"]'), position={"x": 12, "y": 20})
    expect(page.locator(".trick .winner")).to_have_attribute("data-card", "AS")
    page.reload()
    expect(page.locator(".own button.card")).to_have_count(15)
    assert address(page) == {"view": ["match"], "v": ["2"]}
    touch(page.get_by_role("button", name="Share"))
    expect(page.get_by_label("The link")).to_have_value(re.compile("pick=3-5-8&seed=3"))


def test_full_storage_is_announced(visit):
    page = visit(PHONE, view="call")
    fill = """() => {
        for (let size = 1 << 22, key = 0; size; ) {
            try { localStorage.setItem(key++, "x".repeat(size)) } catch { size >>= 1 }
        }
    }"""
    page.evaluate(fill)
    tap(page, "AS", ".pack")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.get_by_role("button", name="Export")).to_be_in_viewport()


def test_close_marks_on_the_chart_do_not_cover_each_other(visit):
    played = "TD JC QD 9H 7H KH TH JH 8H QC KD KC AC 8C TS 9S KS 8D 8S QH QS 9C AS AD TC JS 9D AH 7S JD"
    page = visit(PHONE, view="review", deal=DEAL, trump="C", played=played)
    marks = page.locator(".chart .slip")
    expect(marks.first).to_be_visible()
    first, second = (marks.nth(place).bounding_box() for place in (0, 1))
    assert first["x"] + first["width"] < second["x"]
    marks.first.click()
    expect(page.locator(".felt")).to_be_visible()
    assert address(page)["at"] == ["5"]


def test_a_phone_shows_sixteen_cards_the_trick_and_the_progress_at_once(visit):
    page = visit(PHONE)
    expect(page.locator(".games")).to_be_visible()
    hold_back(page, "solve")
    for deal in (
        "AKQ2.K94.AT63.J8532 J873.AQJ5.K98.AKQT9 T9654.T8763.QJ754.7",
        "AKQJ.AKQJT987.AKQJ. T9876.654.T987.AKQJ 5432.32.65432.T9876",
        "AKQJT98765432.A.A.A .KQJT9.KQJT9.KQJT98 .8765432.8765432.76",
    ):
        lead = teendo.parse_deal(deal).hands[0]
        [first, second, *_] = lead
        go(page, deal=deal, players=NAMES, trump="H", played=first, variation=f"H..{second}", line=1, at=0)
        expect(page.locator(".seat.turn .card").last).to_have_attribute("data-card", list(lead)[-1])
        expect_in_plain_view(page, ".headline .waiting", 1)
        expect_in_plain_view(page, ".seat.turn .card", 16)
        expect_in_plain_view(page, ".trick, .variation", 2)
        expect_no_sideways_scroll(page)

    go(page, deal=teendo.random_deal("3-5-8", 1))
    expect_in_plain_view(page, ".trump-buttons button", 4)
    expect_in_plain_view(page, ".waiting", 1)

    hold_back(page, "trump")
    go(page, view="call", pick="3-5-8", cards=SIXTEEN[3:])
    tap(page, "AS", ".pack")
    expect_in_plain_view(page, ".waiting", 1)

    hold_back(page, "advise")
    go(page, view="mine", pick="3-5-8", seat=1, steps=f"hand {SIXTEEN}.trump S")
    expect_in_plain_view(page, ".pack button", 36)
    tap(page, "AH", ".pack")
    expect_in_plain_view(page, ".controls .waiting", 1)
    expect_in_plain_view(page, ".seat.turn .card, .trick", 17)


def test_large_text_leaves_every_tab_on_the_screen(visit):
    page = visit(SMALL_PHONE)
    expect(page.locator(".games")).to_be_visible()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect_in_plain_view(page, "header button", 9)


@pytest.mark.skipif("TEENDO_SITE" in os.environ, reason="the static site has no server")
@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="a process cannot be paused here")
def test_the_hand_outlasts_a_server_that_is_slowed_and_then_stopped(visit, serve):
    with serve() as (process, server):
        page = visit(PHONE, address=str(server.base_url), deal=DEAL, trump="C")
        expect(page.locator(".best")).to_be_visible()
        process.send_signal(signal.SIGSTOP)
        tap(page, "AH")
        expect(page.get_by_role("progressbar", name="Waiting for the solver")).to_be_in_viewport()
        process.send_signal(signal.SIGCONT)
        expect_marks(page, {"JH": "=", "9H": "="})
    tap(page, "9H")
    expect(page.locator(".controls").get_by_role("alert")).to_contain_text("does not answer")
    expect_trick(page, 1)
    with serve("--port", str(server.base_url.port)):
        page.locator(".controls").get_by_role("button", name="Try again").click()
        expect_trick(page, 2)


def test_a_player_named_script_is_only_a_name(visit):
    name = "<script>alert(1)</script>"
    page = visit(SMALL_PHONE, deal=DEAL, trump="C", played=PLAYED, players=["<img src=x onerror=alert(1)>", "B", name])
    expect(page.locator('.seat[data-seat="2"] h2')).to_have_text(name)
    expect_no_sideways_scroll(page)
    press(page, "Review")
    expect(page.locator(".mistakes").first).to_contain_text(f"{name}'s 8♥")
    expect(page.locator("main script, main img")).to_have_count(0)


#: Each screen, and what shows that it has all its answers.
SCREENS = [
    ({"view": "deal", "pick": "7-8", "draft": "AS/- KS"}, ".house-rules li"),
    ({"view": "deal", "pick": "3-2-5", "by": "record"}, "[role=switch]"),
    ({"deal": SAND, "trump": "C", "choosing": "discard"}, ".chooser"),
    ({"deal": DEAL, "trump": "C", "played": PLAYED, "variation": "C..AH JH", "line": 1}, ".best"),
    ({"view": "review", "deal": DEAL, "trump": "C", "played": PLAYED}, ".why"),
    ({"view": "mine", "seat": 1, "steps": "hand AS KS JS 8S 7S JH 9H QC JC 8C.trump C.AH"}, ".verdict"),
    ({"view": "call", "cards": "AS KS 7S AH 9C"}, ".outcome .verdict"),
    ({"view": "match"}, ".house-rules li"),
    ({"view": "puzzle", "seed": 1}, ".seat button"),
    ({"told": "Qx.AKT.T.AKTx AKJxx.Jx..QJx T.Qxx.AKQJxx."}, ".ranges"),
    ({"view": "practice"}, ".games"),
    ({"view": "hands"}, ".hands li"),
    ({"view": "help"}, ".help"),
]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_every_screen_passes_the_accessibility_checker(visit, size):
    page, axe = visit(size), Axe()
    for position, complete in SCREENS:
        go(page, **position)
        expect(page.locator(complete).first).to_be_attached()
        if position.get("view") in ("deal", "call"):
            page.locator("details").evaluate_all("panels => panels.forEach((panel) => { panel.open = true })")
        results = axe.run(page)
        assert not results.violations_count, f"{position}\n{results.generate_report()}"
        expect_no_sideways_scroll(page)
    go(page, view="match", seed=5)
    press(page, "Play 3-2-5")
    press(page, "Why?")
    expect(page.locator(".controls .why")).to_be_visible()
    results = axe.run(page)
    assert not results.violations_count, results.generate_report()
