"""The page in headless Chromium, used as a player would use it."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import teendo
from known import DEAL

NAMES = ["Asha", "Bala", "Chitra"]
PLAYED = "AH 9H 7H TH JH 8H"
PHONE = 320


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def tap(page, cards, within=".seat"):
    for card in cards.split() if isinstance(cards, str) else cards:
        page.locator(f'{within} button[data-card="{card}"]').click()


def address(page):
    return {
        name: " ".join(values) for name, values in parse_qs(urlsplit(page.evaluate("location.href")).fragment).items()
    }


def expect_marks(page, marks):
    expect(page.locator(".seat button.card")).to_have_count(len(marks))
    for card, mark in marks.items():
        expect(page.locator(f'.seat [data-card="{card}"] .mark')).to_have_text(mark)


def expect_trick(page, count):
    expect(page.locator(".trick [data-card]")).to_have_count(count)


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_paste_a_deal_pick_a_trump_and_play_with_undo_redo_reload_and_back(visit):
    page = visit()
    press(page, "Paste")
    page.get_by_label("The deal").fill("Asha: Q9.AKT.T.AKT9\nBala: AKJ87.J9..QJ8\nChitra: T.Q87.AKQJ98.")
    press(page, "Analyse")
    expect(page.locator('[data-trump="C"] .mark')).to_have_text(["=", "=", "−2"])
    page.locator('[data-trump="C"]').click()
    tap(page, "AH 9H 7H TH JH")
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    expect(page.locator(".news")).to_have_text("Trick 2: Chitra to play")

    press(page, "Undo")
    expect_trick(page, 1)
    page.reload()
    press(page, "Redo")
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    press(page, "Best card")
    expect(page.locator(".trick .winner")).to_have_attribute("data-card", "QH")
    page.go_back()
    expect_trick(page, 2)
    expect_marks(visit(**parse_qs(urlsplit(page.url).fragment)), {"QH": "−1", "8H": "−2"})


def test_an_ending_played_out_by_keyboard(visit):
    page = visit(deal="QS 9S AH / AS 9H JC / TS 7H AD")
    page.get_by_role("button", name="clubs").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator('[data-card="QS"]')).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".trick [data-card]")).to_have_attribute("data-card", "9S")
    page.keyboard.press("ArrowLeft")
    for left in range(9, 0, -1):
        page.wait_for_function(
            "n => document.querySelectorAll('.seat .card').length === n && document.querySelector('.best')", arg=left
        )
        page.keyboard.press("b")
    expect(page.locator(".news")).to_have_text("The hand is over.")
    press(page, "Review this hand")
    expect(page.get_by_text("nobody gave up a sure trick")).to_be_visible()


def test_the_switch_shows_each_for_themselves(visit):
    page = visit(deal=DEAL, trump="C")
    press(page, "Each for themselves")
    values = teendo.selfish_card_values(DEAL, "C")
    expect_marks(
        page, {card: f"{r.tricks[0] - 5:+}".replace("+0", "=").replace("-", "−") for card, r in values.items()}
    )
    expect(page.locator('[data-trump="C"] .mark')).to_have_text(["+2", "=", "−2"])


@pytest.mark.parametrize("game", teendo.GAMES)
def test_each_game_can_be_dealt_at_random_on_a_phone(visit, game):
    page = visit(PHONE)
    page.locator(f'[data-key="game {game}"]').tap()
    expect_no_sideways_scroll(page)
    press(page, "Deal at random")
    expect(page.locator(".felt [data-card]")).to_have_count(len(teendo.Rules(game).pack))
    assert address(page)["game"] == game
    expect_no_sideways_scroll(page)


def test_tapping_in_a_deal_with_piles_and_playing_from_them(visit):
    page = visit(PHONE, pick="7-8")
    for place, cards in {"Caller, face up": "KS", "Caller, face down": "QD 9D QD", "Dealer": "AS 8D"}.items():
        page.locator(f'[data-key="place {place}"]').click()
        tap(page, cards, ".pack")
    page.reload()
    press(page, "Analyse")
    page.locator('[data-trump="C"]').click()
    assert teendo.parse_deal(address(page)["deal"]) == teendo.parse_deal("KS(9D) / AS 8D")
    tap(page, "KS")
    expect(page.get_by_label("9 of diamonds, face down")).to_be_visible()
    tap(page, "AS 8D")
    expect_marks(page, {"9D": "1"})


def test_tapping_moves_on_to_the_next_hand_and_a_slip_is_explained(visit):
    page, hands = visit(), teendo.parse_deal(DEAL).hands
    tap(page, [*hands[0], "AS"], ".pack")
    press(page, "Analyse")
    expect(page.get_by_role("alert")).to_contain_text("10, 1 and 0 cards")
    press(page, "Deal the rest")
    press(page, "Analyse")
    press(page, "Change the cards")
    expect(page.locator(".places small")).to_have_text(["10 of 10"] * 3)
    dealt = teendo.parse_deal(address(page)["deal"])
    assert (dealt.hands[0], "AS" in dealt.hands[1]) == (hands[0], True)


def test_the_best_discard_is_made_and_can_be_changed(visit):
    deal = teendo.random_deal("532", 2)
    page = visit(deal=str(deal), trump="H")
    best = teendo.best_discard(deal, "H").cards
    expect(page.locator(".kitty")).to_contain_text("Discarded")
    assert page.locator(".kitty .card").evaluate_all("cards => cards.map(card => card.dataset.card)") == list(best)
    press(page, "Change the discard")
    tap(page, [*best, "KH", "AD"], ".chooser")
    press(page, "Discard these")
    mine = teendo.best_discard(deal, "H", discard="KH AD")
    expect(page.locator('.seat[data-seat="0"] .outlook')).to_contain_text(f"sure of {mine.guarantee}")
    tap(page, "7C")
    expect_trick(page, 1)
    assert (address(page)["discard"], address(page)["played"]) == ("KH AD", "7C")


def test_load_a_record_review_it_and_try_the_mistake_again(visit, tmp_path):
    record = tmp_path / "sunday.txt"
    record.write_text(f"players: {', '.join(NAMES)}\ndeal: {DEAL}\ntrump: ♣\nplayed: {PLAYED}", encoding="utf-16")
    page = visit(PHONE)
    press(page, "Load a record")
    page.get_by_label("File").set_input_files(record)
    expect(page.locator(".chart")).to_have_count(3)
    expect(page.locator(".mistakes li")).to_contain_text(["Chitra's 8♥ cost a trick"])
    expect(page.locator(".mistakes li")).to_contain_text(["Wrong on what they knew"])
    expect_no_sideways_scroll(page)
    page.locator(".chart").nth(2).locator(".slip").tap()
    expect_marks(page, {"QH": "−1", "8H": "−2"})
    tap(page, "QH")
    press(page, "Review")
    expect(page.get_by_text("nobody gave up a sure trick")).to_be_visible()


def test_a_full_caught_is_measured_against_all_ten_tricks(visit):
    page = visit(by="record")
    page.get_by_label("The record").fill(
        f"players: A, B, C\ndeal: {teendo.random_deal('532', 2)}\ntrump: S\nB: caught H\npass"
    )
    press(page, "Review it")
    expect(page.locator(".seat.turn .plate")).to_contain_text("won 0, quota 10")


def test_a_record_of_several_hands_asks_which(visit, tmp_path):
    record = tmp_path / "match.txt"
    hands = f"deal: {DEAL}\ntrump: C\nplayed: AH\ntricks: 5 3 2\ndeal: {DEAL}\ntrump: D"
    record.write_text(f"players: Zoë, Bala, Chitra\n{hands}", encoding="cp1252")
    page = visit(by="record")
    page.get_by_label("File").set_input_files(record)
    page.get_by_label("Which one?").select_option("Hand 1")
    press(page, "Review it")
    expect(page.get_by_role("heading").filter(has_text="The hand in")).to_contain_text("clubs")
    expect(page.locator(".chart").first).to_contain_text("Zoë")


def test_what_should_i_call(visit):
    page = visit(PHONE)
    press(page, "What should I call?")
    tap(page, "AS KS QS 7S AH", ".pack")
    expect(page.locator(".verdict")).to_contain_text("spades")
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator(".bars .interval")).to_have_count(5)
    expect(page.locator(".bars small").first).to_have_text(re.compile(r"\d\.\d\d to \d\.\d\d"))
    expect_no_sideways_scroll(page)


def test_a_slow_solve_shows_progress_while_play_goes_on_and_can_be_stopped(visit):
    deal = replace(teendo.random_deal("3-5-8", 2), kitty=teendo.Hand())
    page = visit(deal=str(deal), trump="H", values="selfish")
    expect(page.get_by_role("progressbar", name="Solving all four trumps")).to_be_visible()
    tap(page, "9S")
    expect_trick(page, 1)
    page.locator("aside").get_by_role("button", name="Stop").click()
    expect(page.locator("aside").get_by_role("alert")).to_contain_text("You stopped the search.")


def test_a_player_named_script_is_only_a_name(visit):
    name = "<script>alert(1)</script>"
    page = visit(PHONE, deal=DEAL, trump="C", played=PLAYED, players=["<img src=x onerror=alert(1)>", "B", name])
    expect(page.locator('.seat[data-seat="2"] h3')).to_have_text(name)
    expect_no_sideways_scroll(page)
    press(page, "Review")
    expect(page.locator(".mistakes")).to_contain_text(f"{name}'s 8♥")
    expect(page.locator("main script, main img")).to_have_count(0)


def test_typed_names_and_house_rules_reach_the_table(visit):
    page = visit()
    page.get_by_text("Names and house rules").click()
    page.get_by_label("Caller, needs 5").fill("Asha")
    page.get_by_label("House rules").fill("quotas=4,4,2")
    press(page, "Deal at random")
    expect(page.locator(".trumps thead th")).to_have_text(["Ashaneeds 4", "Secondneeds 4", "Dealerneeds 2"])
    page.reload()
    press(page, "New deal")
    page.locator('[data-key="game 7-8"]').click()
    expect(page.locator(".places b")).to_contain_text(["Asha", "Dealer"])  # Not "Second", its role in the last game.


def test_a_spoiled_link_says_what_is_wrong(visit):
    page = visit()
    for link, words in {
        "deal=AS": "one hand",
        f"deal={DEAL}&trump=C&played=AH+AS": "A♠ is a revoke",
        f"deal={DEAL}&trump=X&view=review&played=AH": "Unknown trump",
        f"deal={DEAL}&played=AH&view=review": "no trump",
        f"deal={teendo.random_deal('532', 2)}&trump=H&discard=2C": "cannot discard 2♣",
    }.items():
        page.evaluate("link => { location.hash = link }", link)
        expect(page.get_by_role("alert")).to_contain_text(words)
    page.evaluate("location.hash = 'view=constructor&by=__proto__&pick=9&draft=XX/%3Cb%3E&at=-1'")
    expect(page.locator(".places small")).to_have_text(["0 of 10"] * 3)
