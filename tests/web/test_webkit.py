"""One visit to every screen in Debian's WebKitGTK. Playwright cannot drive it, so this speaks WebDriver.

It runs only with TEENDO_BROWSER=webkit, and needs a display: `xvfb-run` gives one.
"""

import os
import shutil

import pytest

from known import DEAL

if os.environ.get("TEENDO_BROWSER") != "webkit":
    pytest.skip("set TEENDO_BROWSER=webkit", allow_module_level=True)

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait


def test_a_hand_is_typed_played_varied_and_reviewed_and_advice_is_given(client):
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
        wait = WebDriverWait(browser, 30, 0.1, [StaleElementReferenceException]).until

        def find(selector):
            return wait(lambda _: browser.find_element("css selector", selector), selector)

        def press(*keys):
            for key in keys:
                wait(lambda _, key=key: find(f'button[data-key="{key}"]').click() or True)

        def see(selector, text):
            wait(lambda _: text in find(selector).get_attribute("textContent"), f"{text} in {selector}")

        browser.get(f"{client.base_url}#by=paste")
        find("textarea").send_keys(DEAL)
        find("summary").click()
        find('[data-key="rule ten_trick_bonus"]').click()
        see("summary", "Ten trick bonus")
        browser.refresh()
        press("Lay it out", "call C", "AH", "9H", "7H", "TH", "JH", "8H", "tab review")
        see(".mistakes", "8♥ lost")
        press("try 8H")
        find('button[data-card="QH"]').click()
        see(".news", "Dealer won it")
        browser.refresh()
        press("Back to the hand as played")
        see('[data-card="8H"] .mark', "−2")
        for screen in ("place mine", "tab call"):
            press(screen, "AS", "KS", "QS", "7S", "AH")
            see(".verdict", "spades")
        press("Undo")
        see("[data-spoken]", "1 to go")
