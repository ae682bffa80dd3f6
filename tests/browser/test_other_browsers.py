"""One friend game between real Firefox and real WebKit, which Selenium drives."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import programs
from tests.support.people import SHORT_GAME

NOTE_ERRORS = "window.errors = []; addEventListener('error', ({message}) => errors.push(message))"


@pytest.fixture(autouse=True)
def _offline(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.find_firefox() or pytest.fail(programs.FIREFOX_ADVICE)
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # it has no business beyond loopback
    service = webdriver.FirefoxService(
        programs.find_geckodriver() or pytest.fail(programs.FIREFOX_ADVICE)
    )
    with webdriver.Firefox(options, service) as browser:
        yield browser


@pytest.fixture
def display():
    """WebKitGTK has no headless mode."""
    xvfb = programs.find_xvfb() or pytest.fail(programs.WEBKIT_ADVICE)
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display):
    driver = programs.find_webkit_driver() or pytest.fail(programs.WEBKIT_ADVICE)
    service = webdriver.WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})
    with webdriver.WebKitGTK(service=service) as browser:
        yield browser


def until(browser, check):
    """An update may replace an element, or an animation cover it, between finding and using it."""
    return WebDriverWait(browser, 60, 0.05, [WebDriverException]).until(lambda _: check())


def load(browser, url):
    """WebKit's driver returns before the scripts have run, when a form still loads a new page."""
    browser.get(url)
    until(browser, lambda: browser.execute_script("return document.readyState") == "complete")


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def click(browser, selector):
    until(browser, lambda: find(browser, selector).click() or True)


def says(browser, text, where="#prompt"):
    until(browser, lambda: text in find(browser, where).text)


def play(browser, move):
    click(browser, f"#piece-{int(move, 16)}[name]" if len(move) == 1 else f"#{move}[name]")
    until(browser, lambda: find(browser, "#stage").get_attribute("data-moves").endswith(move))


def test_a_friend_game_and_its_rematch_between_firefox_and_webkit(site, firefox, webkit):
    load(firefox, site.url)
    click(firefox, "#friend")
    load(webkit, until(firefox, lambda: find(firefox, "#invite-link").get_attribute("value")))
    find(webkit, "[name=name]").send_keys("Wendy")
    for browser in (firefox, webkit):
        browser.execute_script(NOTE_ERRORS)
    click(webkit, "#join")

    says(firefox, "Give Wendy a piece")
    click(webkit, "#open-menu")
    for width in (500, 900):
        webkit.set_window_size(width, 850)
        assert find(webkit, "#menu").size["height"] < 450, "the sheet is taller than its items"
    click(webkit, "#offer-draw")
    click(firefox, "#decline-draw")
    says(webkit, "declined the draw", "#strip")
    mover, other = firefox, webkit
    for move in SHORT_GAME.split():
        play(mover, move)
        if len(move) == 1:
            mover, other = other, mover
    says(firefox, "Quarto! You win")
    says(webkit, "Quarto! Your friend wins")
    # A page that had to reload in order to keep up would have lost its list.
    assert [browser.execute_script("return errors") for browser in (firefox, webkit)] == [[], []]

    click(webkit, "#offer-rematch")
    click(firefox, "#accept-rematch")
    says(webkit, "a piece")
    says(firefox, "Wendy is choosing")
